"""A glossary as a SKOS concept scheme in Turtle."""

import json

from cernita.glossary.concepts import Concept, Glossary

_PREAMBLE = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dcterms: <http://purl.org/dc/terms/> .
@prefix : <urn:cernita:> .

:glossary a skos:ConceptScheme ;
    dcterms:title "Glossary"@en .
"""


def to_skos(glossary: Glossary) -> bytes:
    concepts = (_concept(concept, glossary.language) for concept in glossary.concepts)
    return "\n".join([_PREAMBLE, *concepts]).encode(errors="replace")


def _literal(text: str) -> str:
    """Every escape that JSON writes means the same in Turtle."""
    return json.dumps(text, ensure_ascii=False)


def _concept(concept: Concept, language: str) -> str:
    definitions = [concept.definition] if concept.definition else []
    texts = [
        ("prefLabel", concept.preferred),
        *(("altLabel", variant.written) for variant in concept.variants[1:]),
        *(("definition", definition.text) for definition in definitions),
        *(("example", context.text) for context in concept.contexts),
    ]
    sources = dict.fromkeys(passage.source for passage in (*definitions, *concept.contexts))
    statements = [
        f":{concept.id} a skos:Concept",
        "skos:inScheme :glossary",
        *(f"skos:{name} {_literal(text)}@{language}" for name, text in texts),
        *(f"dcterms:source {_literal(source)}" for source in sources if source),
        *([f"skos:editorialNote {_literal(concept.status)}@en"] if concept.status else []),
    ]
    return " ;\n    ".join(statements) + " .\n"
