"""The terms of a TBX termbase, version 2 (`tig` and `ntig`) or 3."""

from pathlib import Path

from cernita.errors import InputError
from cernita.files import reading
from cernita.readers.xml import parse_xml

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read_tbx_terms(path: Path, language: str) -> list[str]:
    """The terms in `language`, of any region: `it` takes `it-IT` and `it-CH` too."""
    with reading(path), path.open("rb") as file:
        root = parse_xml(file, path)
    terms: dict[str, list[str]] = {}
    for section in root.iter("{*}langSet", "{*}langSec"):
        code = _without_region(section.get(_LANGUAGE) or section.get("lang") or "")
        found = ("".join(map(str, term.itertext())) for term in section.iter("{*}term"))
        terms.setdefault(code, []).extend(found)
    if not terms:
        raise InputError(f"{path}: has no TBX entries")
    if (wanted := _without_region(language)) not in terms:
        raise InputError(f"{path}: has no terms in '{wanted}', only in: {', '.join(sorted(terms))}")
    return terms[wanted]


def _without_region(code: str) -> str:
    return code.strip().lower().replace("_", "-").partition("-")[0]
