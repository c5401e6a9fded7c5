from typing import Annotated

import typer

from cernita.cli.options import ModelFolder
from cernita.cli.server_options import LOOPBACK, AllowedHosts, Host, Port
from cernita.errors import needs_extra

_MEGABYTE = 1_000_000


def serve(
    port: Port = 8000,
    model: ModelFolder = None,
    host: Host = LOOPBACK,
    allowed_hosts: AllowedHosts = None,
    max_request_mb: Annotated[
        int, typer.Option(min=1, metavar="N", help="The largest request, in megabytes.")
    ] = 5,
) -> None:
    """Serve an HTTP API, and a page that highlights and explains terms."""
    with needs_extra("serve"):
        from cernita.server.api import create_app
        from cernita.server.running import run
    from cernita.extractor import Extractor

    run(
        create_app(Extractor.load(model)),
        host=host,
        port=port,
        allowed_hosts=allowed_hosts or [],
        largest_request=max_request_mb * _MEGABYTE,
    )
