"""A glossary as TBX-Basic: version 2 (ISO 30042:2008) or version 3 (ISO 30042:2019)."""

import re
from dataclasses import dataclass

from lxml import etree

from cernita.errors import OutputError
from cernita.glossary.concepts import Concept, Glossary, Passage, Variant
from cernita.readers.xml import Element

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class _Names:
    root: str
    attributes: dict[str, str]
    header: str
    concept: str
    language: str
    term: str


_VERSIONS = {
    2: _Names("martif", {"type": "TBX-Basic"}, "martifHeader", "termEntry", "langSet", "tig"),
    3: _Names(
        "tbx",
        {"xmlns": "urn:iso:std:iso:30042:ed-2", "type": "TBX-Basic", "style": "dca"},
        "tbxHeader",
        "conceptEntry",
        "langSec",
        "termSec",
    ),
}


def to_tbx(glossary: Glossary, version: int = 2) -> bytes:
    if not glossary.concepts:
        raise OutputError("there are no concepts, and TBX needs at least one")
    names = _VERSIONS[version]
    root = etree.Element(names.root, {**names.attributes, _LANGUAGE: "en"})
    header = _add(root, names.header)
    _add(_add(_add(header, "fileDesc"), "sourceDesc"), "p", "Terms extracted by Cernita.")
    if version == 2:
        _add(_add(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body = _add(_add(root, "text"), "body")
    for concept in glossary.concepts:
        entry = _add(body, names.concept, id=concept.id)
        status = f" {concept.status.capitalize()}." if concept.status else ""
        _add(entry, "note", f"Rank {concept.rank}. {_counted(concept)}{status}")
        section = _add(entry, names.language, **{_LANGUAGE: glossary.language})
        if concept.definition:
            _add_passage(section, "definition", concept.definition)
        for variant in concept.variants:
            _add_term(_add(section, names.term), variant, concept)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add(parent: Element, name: str, text: str | None = None, **attributes: str) -> Element:
    element = etree.SubElement(parent, name, attributes)
    element.text = text and _ILLEGAL_IN_XML.sub(" ", text)
    return element


def _counted(item: Concept | Variant) -> str:
    return f"Frequency {item.frequency}. Documents {item.documents}."


def _add_term(section: Element, variant: Variant, concept: Concept) -> None:
    _add(section, "term", variant.written)
    is_preferred = variant is concept.variants[0]
    status = "preferredTerm-admn-sts" if is_preferred else "admittedTerm-admn-sts"
    _add(section, "termNote", status, type="administrativeStatus")
    if variant.is_acronym:
        _add(section, "termNote", "acronym", type="termType")
    elif is_preferred and any(other.is_acronym for other in concept.variants):
        _add(section, "termNote", "fullForm", type="termType")
    for context in concept.contexts:
        if concept.variant_in(context) is variant:
            _add_passage(section, "context", context)
    _add(section, "note", _counted(variant))


def _add_passage(parent: Element, kind: str, passage: Passage) -> None:
    group = _add(parent, "descripGrp")
    _add(group, "descrip", passage.text, type=kind)
    if passage.source:
        _add(group, "admin", passage.source, type="source")
