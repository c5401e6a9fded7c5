"""The `cernita` command: its subcommands, its messages and its exit status."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

from cernita import __version__
from cernita.cli import cluster, distil, evaluate, explain, extract, glossary, review, serve, train
from cernita.errors import CernitaError

log = logging.getLogger("cernita")
_INTERRUPTED = 130

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    extract.extract,
    glossary.glossary,
    review.review,
    cluster.cluster,
    explain.explain,
    evaluate.evaluate,
    train.train,
    distil.distil,
    serve.serve,
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"cernita {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find the terms in specialised text, offline."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("cernita: %(message)s"))
    log.handlers = [handler]
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        try:
            app(prog_name="cernita")
        finally:
            sys.stdout.flush()
    except CernitaError as error:
        log.error("%s", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            log.error("%s: %s", error.filename or "standard output", error.strerror or error)
        # Python would try to flush once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
