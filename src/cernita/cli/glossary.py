import logging
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cernita.cli.options import InputPaths, ModelFolder, TextColumn, format_of
from cernita.errors import InputError, OutputError

if TYPE_CHECKING:
    from cernita.glossary.concepts import Glossary
    from cernita.readers.inputs import Inputs

log = logging.getLogger(__name__)


def glossary(
    paths: InputPaths,
    outputs: Annotated[
        list[Path],
        typer.Option(
            "-o",
            "--output",
            metavar="OUT",
            help="A .html, .json, .xlsx, .csv, .tbx or .ttl (SKOS) file. May be repeated.",
        ),
    ],
    model: ModelFolder = None,
    exclude: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Terms already known: a list, a table, TBX or a .json glossary. May be repeated.",
        ),
    ] = None,
    tbx_version: Annotated[
        int,
        typer.Option(metavar="N", min=2, max=3, help="OmegaT and translate-toolkit read only 2."),
    ] = 2,
    text_column: TextColumn = None,
) -> None:
    """Make a glossary: concepts with their variants, contexts and definitions.

    If INPUT is a .json glossary, it is converted.
    """
    from cernita.export.glossaries import glossary_formats
    from cernita.files import refuse_overwriting, replacing, writing
    from cernita.readers.inputs import Inputs

    formats = glossary_formats(tbx_version)
    exports = {path: formats[format_of(path, formats)] for path in _distinct(outputs)}
    inputs = Inputs(paths, text_column)
    for path in exports:
        refuse_overwriting(path, [*inputs.paths, *(exclude or [])])
    # Every output is claimed before the work, and none is replaced unless all are ready.
    with ExitStack() as stack:
        drafts = {path: stack.enter_context(replacing(path)) for path in exports}
        for path, draft in drafts.items():
            with writing(path):
                draft.write_bytes(b"")
        made = _make(paths, inputs, model, exclude or [])
        if inputs.failures and not made.documents:
            raise typer.Exit(1)
        for path, export in exports.items():
            try:
                content = export(made)
            except OutputError as error:
                raise OutputError(f"{path}: cannot be written: {error}") from error
            with writing(path):
                drafts[path].write_bytes(content)
    log.info("%s: %s", ", ".join(map(str, exports)), _summary(made))
    raise typer.Exit(1 if inputs.failures else 0)


def _distinct(paths: Sequence[Path]) -> list[Path]:
    return list({path.resolve(): path for path in paths}.values())


def _make(
    paths: Sequence[Path], inputs: "Inputs", model: Path | None, exclude: Sequence[Path]
) -> "Glossary":
    from cernita.export.glossary_json import is_glossary, read_glossary
    from cernita.glossary.building import build_glossary, without_known
    from cernita.glossary.counts import Counts

    if saved := next(filter(is_glossary, paths), None):
        if len(paths) > 1:
            raise InputError(f"{saved}: is a glossary; convert it alone, without other inputs")
        made = read_glossary(saved)
        return without_known(made, _known_terms(exclude, made.language))

    from cernita.extractor import Extractor

    extractor = Extractor.load(model)
    counts = Counts(extractor.model.language)
    known = _known_terms(exclude, counts.language.code)
    counts.add(extractor.tag_sentences(inputs.sentences(counts.language)))
    return without_known(build_glossary(counts), known)


def _known_terms(paths: Sequence[Path], language: str) -> set[str]:
    from cernita.export.glossary_json import is_glossary, read_glossary
    from cernita.readers.term_lists import read_term_list

    known: set[str] = set()
    for path in paths:
        if is_glossary(path):
            concepts = read_glossary(path).concepts
            known.update(variant.term for concept in concepts for variant in concept.variants)
        else:
            known.update(read_term_list(path, language))
    return known


def _summary(made: "Glossary") -> str:
    figures = {
        "concept": len(made.concepts),
        "definition": sum(concept.definition is not None for concept in made.concepts),
        "document": len(made.documents),
    }
    return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in figures.items())
