"""Options of the commands that start a server."""

from typing import Annotated

import typer

LOOPBACK = "127.0.0.1"


def _without_urls(names: list[str] | None) -> list[str] | None:
    for name in names or []:
        if not name or "/" in name or "*" in name:
            raise typer.BadParameter(f"'{name}' is not a name such as terms.lan or localhost:9000")
    return names


Port = Annotated[
    int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 takes a free one.")
]
Host = Annotated[
    str,
    typer.Option(
        metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets other machines in, with no password."
    ),
]
AllowedHosts = Annotated[
    list[str] | None,
    typer.Option(
        "--allow-host",
        metavar="NAME[:PORT]",
        callback=_without_urls,
        help="Another name for this server, as behind a proxy or a tunnel. May be repeated.",
    ),
]
