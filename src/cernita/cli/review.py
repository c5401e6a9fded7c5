import logging
import os
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from cernita.cli.server_options import LOOPBACK, AllowedHosts, Host, Port
from cernita.errors import needs_extra

log = logging.getLogger(__name__)
_LARGEST_REQUEST = 20_000_000


def review(
    glossary: Annotated[
        Path, typer.Argument(metavar="GLOSSARY.json", help="From `cernita glossary`.")
    ],
    port: Port = 8001,
    decisions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Default: GLOSSARY.decisions.jsonl, beside it."),
    ] = None,
    browser: Annotated[
        bool, typer.Option(help="Open the page, if this runs in a desktop's terminal.")
    ] = True,
    host: Host = LOOPBACK,
    allowed_hosts: AllowedHosts = None,
) -> None:
    """Accept, reject and regroup a glossary's concepts in a local page."""
    with needs_extra("serve"):
        from cernita.server.review import create_review_app
        from cernita.server.running import run
    from cernita.glossary.review.decisions import decisions_beside
    from cernita.server.desk import Desk

    desk = Desk(glossary, decisions or decisions_beside(glossary))
    run(
        create_review_app(desk),
        host=host,
        port=port,
        allowed_hosts=allowed_hosts or [],
        largest_request=_LARGEST_REQUEST,
        on_ready=lambda url: _announce(url, desk.decisions_path, browser),
    )


def _announce(url: str, decisions: Path, browser: bool) -> None:
    import webbrowser

    log.info("decisions are saved in %s", decisions)
    # Without a desktop, Python would start a text browser in this terminal.
    has_desktop = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    if browser and has_desktop and sys.stderr.isatty():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
