"""Options that several commands share."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from cernita.recipes import EncoderRecipe, StudentRecipe

InputPaths = Annotated[
    list[Path], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")
]
ModelFolder = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A model folder, in place of the embedded model."),
]
TextColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column with the text, in CSV, XLSX and JSON Lines."),
]
Workers = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="The most processes to use. By default, one a core."),
]
RayAddress = Annotated[
    str | None,
    typer.Option("--ray", metavar="ADDRESS", help="Run on Ray: HOST:PORT, auto, or local."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]

NewModelFolder = Annotated[
    Path, typer.Option("-o", "--output", metavar="DIR", help="The model folder to write.")
]
ModelLabelled = Annotated[
    list[Path] | None,
    typer.Option(metavar="DATA", help="Labelled data that counts for less. May be repeated."),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a model that is in DIR.")]
Rate = Annotated[float | None, typer.Option(min=0, help="The peak learning rate.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed repeats a run.")]
CheckpointSeconds = Annotated[
    float | None, typer.Option(min=0, help="The time between two checkpoints.")
]

Recipe = TypeVar("Recipe", EncoderRecipe, StudentRecipe)


def with_given(recipe: Recipe, **options: Any) -> Recipe:
    return replace(recipe, **{name: value for name, value in options.items() if value is not None})


def format_of(path: Path, suffixes: Collection[str], option: str = "--output") -> str:
    """The extension that chooses an output's format."""
    if path.suffix.lower() not in suffixes:
        raise typer.BadParameter(f"{path} must end in {', '.join(suffixes)}", param_hint=option)
    return path.suffix.lower()
