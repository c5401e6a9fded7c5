import logging
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from cernita.cli.options import format_of
from cernita.errors import InputError, ModelError
from cernita.text.cleaning import as_term
from cernita.text.languages import ITALIAN, Language, language_for

log = logging.getLogger(__name__)


def cluster(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="TERMS", help="The output of extract, or a list with a term a line."
        ),
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", help="An ATE-IT Subtask B .csv or .json file.")
    ],
    model: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A similarity model, in place of the embedded one."),
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The terms' language. Only Italian has a model.")
    ] = ITALIAN.code,
) -> None:
    """Group inflections, acronyms and synonyms into concepts."""
    from cernita.export.clusters import WRITERS
    from cernita.files import refuse_overwriting, write_text
    from cernita.glossary.grouping import group_terms
    from cernita.glossary.grouping.similarity import WEIGHTS, Similarity

    write = WRITERS[format_of(output, WRITERS)]
    refuse_overwriting(output, [path, model / WEIGHTS] if model else [path])
    rules = language_for(language.lower().partition("-")[0])
    similarity = Similarity.load(model) if model else None
    if similarity and similarity.language != rules.code:
        raise ModelError(f"{model}: is for the language '{similarity.language}', not '{language}'")
    terms, acronyms = _read(path, rules)
    spellings = defaultdict(list)
    for term in sorted(set(terms)):
        spellings[as_term(term)].append(term)
    with write_text(output) as file:
        groups = group_terms(spellings, rules, acronyms, similarity)
        write([[given for term in group for given in spellings[term]] for group in groups], file)
    log.info("%d terms in %d concepts", len(set(terms)), len(groups))


def _read(path: Path, language: Language) -> tuple[list[str], list[tuple[str, str]]]:
    """The terms, and the acronyms that their sentences spell out.

    The terms of a Subtask A file stay as they are, since the task's scores compare strings.
    """
    from cernita.glossary.acronyms import acronym_pairs
    from cernita.readers.ate_it import ID_COLUMNS, read_task_table, sentences_of
    from cernita.readers.tables import SUFFIXES
    from cernita.readers.term_lists import read_term_list

    listed = read_term_list(path, language.code)
    try:
        table = read_task_table(path) if path.suffix.lower() in SUFFIXES else None
    except InputError:  # It has been read, so it only lacks the task's columns.
        table = None
    if table is None or not table.columns.issuperset(ID_COLUMNS):
        return listed, []
    sentences = sentences_of(table, need_text=False, need_terms=True)
    terms = [term for labelled in sentences for term in labelled.terms]
    texts = (labelled.sentence.text for labelled in sentences)
    return terms, [pair for text in texts for pair in acronym_pairs(text, language)]
