import logging
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cernita.cli.options import InputPaths, ModelFolder, RayAddress, TextColumn, Workers, format_of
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
            help="A .html, .json, .xlsx, .csv, .tbx or .ttl (SKOS) file, or .jsonl for reviewed "
            "training data. May be repeated.",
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
    decisions_file: Annotated[
        Path | None,
        typer.Option(
            "--decisions",
            metavar="FILE",
            help="A review's decisions. Default: NAME.decisions.jsonl beside the glossary or OUT.",
        ),
    ] = None,
    no_decisions: Annotated[
        bool, typer.Option("--no-decisions", help="Export as if nothing had been reviewed.")
    ] = False,
    accepted_only: Annotated[
        bool, typer.Option("--accepted-only", help="Leave out what has not been reviewed too.")
    ] = False,
    text_column: TextColumn = None,
    workers: Workers = None,
    ray: RayAddress = None,
) -> None:
    """Make a glossary: concepts with their variants, contexts and definitions.

    If INPUT is a .json glossary, it is converted. The decisions of `cernita review` are applied.
    """
    from cernita.cli.glossary_decisions import describe, find_decisions
    from cernita.export.glossaries import TRAINING_DATA, glossary_formats
    from cernita.export.glossary_json import is_glossary
    from cernita.files import refuse_overwriting, replacing, writing
    from cernita.glossary.building import without_known
    from cernita.glossary.review.decisions import SUFFIX, Decisions
    from cernita.glossary.review.reviewed import Review

    formats = glossary_formats(tbx_version)
    suffixes = {path: format_of(path, formats) for path in _distinct(outputs)}
    if no_decisions and (decisions_file or accepted_only):
        raise typer.BadParameter("--no-decisions rules out --decisions and --accepted-only")
    saved = next(filter(is_glossary, paths), None)
    if saved and len(paths) > 1:
        raise InputError(f"{saved}: is a glossary; convert it alone, without other inputs")
    inputs = _inputs(paths, text_column)
    found = None if no_decisions else find_decisions(decisions_file, saved, list(suffixes))
    if accepted_only and not found:
        raise InputError("--accepted-only: there are no decisions; make some with: cernita review")
    for path in suffixes:
        refuse_overwriting(path, [*inputs.paths, *(exclude or []), *filter(None, [found])])
        if path.name.lower().endswith(SUFFIX):
            raise OutputError(f"{path}: that name is for a review's decisions; choose another")
    decisions = Decisions(found) if found else None
    # Every output is claimed before the work, and none is replaced unless all are ready.
    with ExitStack() as stack:
        drafts = {path: stack.enter_context(replacing(path)) for path in suffixes}
        for path, draft in drafts.items():
            with writing(path):
                draft.write_bytes(b"")
        sought = decisions.accepted_terms() if decisions else frozenset()
        made, known = _make(saved, inputs, model, exclude or [], sought, workers, ray)
        if inputs.failures and not made.documents:
            raise typer.Exit(1)
        review = Review(made, decisions) if decisions else None
        shown = review.glossary(accepted_only=accepted_only) if review else made
        shown = without_known(shown, known)
        written: dict[str, list[str]] = {}
        for path, suffix in suffixes.items():
            chosen, note = shown, ""
            if review and suffix == ".json" and not saved:
                chosen = without_known(made, known)
                note = " (as generated: review and conversion apply the decisions)"
            elif suffix == TRAINING_DATA:
                chosen = review.glossary() if review else made
            try:
                content = formats[suffix](chosen)
            except OutputError as error:
                raise OutputError(f"{path}: cannot be written: {error}") from error
            with writing(path):
                drafts[path].write_bytes(content)
            summary = _summary(chosen) + note
            if suffix == TRAINING_DATA:
                summary = _counted(len(content.splitlines()), "sentence") + " for cernita train"
            written.setdefault(summary, []).append(str(path))
    if review:
        log.info("applied %s: %s", found, describe(review))
    for summary, names in written.items():
        log.info("%s: %s", ", ".join(names), summary)
    raise typer.Exit(1 if inputs.failures else 0)


def _distinct(paths: Sequence[Path]) -> list[Path]:
    return list({path.resolve(): path for path in paths}.values())


def _inputs(paths: Sequence[Path], text_column: str | None) -> "Inputs":
    """A glossary and its decisions may be kept in the folder of their documents."""
    from cernita.export.glossary_json import is_glossary
    from cernita.glossary.review.decisions import SUFFIX
    from cernita.readers.inputs import Inputs

    inputs = Inputs(paths, text_column)
    documents = [
        each
        for each in inputs.documents
        if not (each.path.name.endswith(SUFFIX) or is_glossary(each.path)) or each.path in paths
    ]
    # With nothing else in the folder they stay, and fail: an empty glossary must not be written.
    inputs.documents = documents or inputs.documents
    return inputs


def _make(
    saved: Path | None,
    inputs: "Inputs",
    model: Path | None,
    exclude: Sequence[Path],
    sought: frozenset[str],
    workers: int | None,
    ray: str | None,
) -> tuple["Glossary", set[str]]:
    """The whole glossary, and the terms to exclude from it."""
    from cernita.export.glossary_json import read_glossary
    from cernita.glossary.building import build_glossary

    if saved:
        made = read_glossary(saved)
        return made, _known_terms(exclude, made.language)

    from cernita.batch.counting import count_terms
    from cernita.batch.runner import Runner

    runner = Runner(model, workers, ray)
    known = _known_terms(exclude, runner.language.code)
    return build_glossary(count_terms(inputs, runner, sought)), known


def _known_terms(paths: Sequence[Path], language: str) -> set[str]:
    from cernita.export.glossary_json import is_glossary, read_glossary
    from cernita.glossary.review.decisions import Decisions, decisions_beside
    from cernita.readers.term_lists import read_term_list

    known: set[str] = set()
    for path in paths:
        if is_glossary(path):
            concepts = read_glossary(path).concepts
            known.update(variant.term for concept in concepts for variant in concept.variants)
            known.update(Decisions(decisions_beside(path)).of_term)
        else:
            known.update(read_term_list(path, language))
    return known


def _summary(made: "Glossary") -> str:
    figures = {
        "concept": len(made.concepts),
        "definition": sum(concept.definition is not None for concept in made.concepts),
        "document": len(made.documents),
    }
    return ", ".join(_counted(count, noun) for noun, count in figures.items())


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
