"""A glossary's formats, by extension."""

from collections.abc import Callable
from functools import partial

from cernita.export.glossary_json import to_json
from cernita.export.report import to_html
from cernita.export.skos import to_skos
from cernita.export.spreadsheets import to_csv, to_xlsx
from cernita.export.tbx import to_tbx
from cernita.export.training_data import to_training_data
from cernita.glossary.concepts import Glossary

TRAINING_DATA = ".jsonl"
"""It takes the whole reviewed glossary: a term that was left out would be taught as no term."""


def glossary_formats(tbx_version: int = 2) -> dict[str, Callable[[Glossary], bytes]]:
    return {
        ".html": to_html,
        ".json": to_json,
        ".xlsx": to_xlsx,
        ".csv": to_csv,
        ".tbx": partial(to_tbx, version=tbx_version),
        ".ttl": to_skos,
        TRAINING_DATA: to_training_data,
    }
