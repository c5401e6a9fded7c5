"""Fills the page. The glossary goes in as data, and the script shows it only as text."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from cernita.glossary.concepts import Concept, Glossary, Passage


def to_html(glossary: Glossary) -> bytes:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script = _asset("report.js")
    page = environment.from_string(_asset("report.html")).render(
        glossary=glossary,
        concepts=[_concept(concept) for concept in glossary.concepts],
        style=colours() + _asset("report.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace")


def colours() -> str:
    """The style sheet that the servers' pages share with the report."""
    return _asset("colours.css")


def _asset(name: str) -> str:
    return files("cernita.export.report").joinpath(name).read_text(encoding="utf-8")


def _concept(concept: Concept) -> dict[str, object]:
    return {
        "id": concept.id,
        "rank": concept.rank,
        "term": concept.preferred,
        "frequency": concept.frequency,
        "documents": concept.documents,
        "status": concept.status,
        "variants": [
            (variant.written, variant.frequency, variant.documents, variant.is_acronym)
            for variant in concept.variants
        ],
        "definition": concept.definition and _passage(concept.definition),
        "contexts": [_passage(context) for context in concept.contexts],
    }


def _passage(passage: Passage) -> tuple[str, list[str]]:
    # Cut here, since JavaScript counts UTF-16 units and the highlights count code points.
    return passage.source, passage.stretches()
