"""Word documents as they read with all changes accepted: body, tables, text boxes and notes."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from cernita.errors import InputError
from cernita.readers.blocks import Blocks
from cernita.readers.office import open_archive
from cernita.readers.plain import numbered_sentences
from cernita.readers.xml import Element, parse_xml
from cernita.records import Sentence
from cernita.text.languages import Language

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
# `Fallback` repeats a text box for older versions of Word.
_SKIPPED = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "tcPr", "rt"})


def read_docx(path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
    with open_archive(path) as archive:
        main = _related_parts(archive, "").get("officeDocument", "word/document.xml")
        document = _parse(archive, main)
        if document.find("{*}body") is None:
            raise InputError(f"{path}: not a valid DOCX file: it holds no Word document")
        parts = _related_parts(archive, main)
        styles = _list_styles(_parse(archive, parts["styles"])) if "styles" in parts else {}
        walker = _Walker(Blocks(language), styles)
        walker.walk(document)
        for notes in ("footnotes", "endnotes"):
            if notes in parts:
                walker.walk(_parse(archive, parts[notes]))
    return numbered_sentences(walker.blocks.finish(), document_id, language)


def _parse(archive: ZipFile, part: str) -> Element:
    with archive.open(part) as file:
        return parse_xml(file, f"{archive.filename}: {part}")


def _related_parts(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that `part` refers to, by kind. Most writers name them after their kind."""
    folder, name = posixpath.split(part)
    names = set(archive.namelist())
    parts = {kind: f"{folder}/{kind}.xml" for kind in ("styles", "footnotes", "endnotes")}
    if (links := posixpath.join(folder, "_rels", f"{name}.rels")) in names:
        for link in _parse(archive, links):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
            parts[posixpath.basename(link.get("Type", ""))] = target.lstrip("/")
    return {kind: target for kind, target in parts.items() if target in names}


def _attribute(element: Element, name: str) -> str:
    # Transitional and strict documents differ in their namespace.
    return element.get(f"{element.tag.partition('}')[0]}}}{name}", "")


def _setting(element: Element, path: str) -> str | None:
    found = element.find("/".join("{*}" + step for step in path.split("/")))
    return None if found is None else _attribute(found, "val")


def _list_styles(styles: Element) -> dict[str, bool]:
    """Whether each style that numbers its paragraphs makes list items, and not headings."""
    return {
        _attribute(style, "styleId"): _setting(style, "pPr/outlineLvl") is None
        for style in styles.iterfind("{*}style")
        if _setting(style, "pPr/numPr") is not None or _setting(style, "pPr/outlineLvl")
    }


class _Walker:
    def __init__(self, blocks: Blocks, list_styles: dict[str, bool]) -> None:
        self.blocks = blocks
        self._list_styles = list_styles
        self._text_boxes: list[Element] = []

    def walk(self, parent: Element) -> None:
        for element in parent.iterchildren("*"):
            name = element.tag.rpartition("}")[2]
            if name == "t":
                self.blocks.add((element.text or "").replace("\n", " "))
            elif name in _CHARACTERS:
                self.blocks.add(_CHARACTERS[name])
            elif name == "p":
                self._paragraph(element)
            elif name == "txbxContent":
                self._text_boxes.append(element)
            elif name == "tr":
                self.blocks.start_row()
                self.walk(element)
                self.blocks.end_row()
            elif name == "tc":
                self.walk(element)
                self.blocks.end_cell()
            elif name not in _SKIPPED and not (name == "r" and _is_hidden(element)):
                self.walk(element)

    def _paragraph(self, paragraph: Element) -> None:
        self.blocks.mark_item(self._is_item(paragraph))
        self.walk(paragraph)
        if _setting(paragraph, "pPr/rPr/del") is None:  # A deleted mark joins two paragraphs.
            self.blocks.end_paragraph()
        # A box is anchored in the middle of a sentence, so it waits for the paragraph's end.
        boxes, self._text_boxes = self._text_boxes, []
        for box in boxes:
            self.blocks.end_paragraph()
            self.walk(box)

    def _is_item(self, paragraph: Element) -> bool:
        by_style = self._list_styles.get(_setting(paragraph, "pPr/pStyle") or "")
        numbering = _setting(paragraph, "pPr/numPr/numId")
        if numbering is None:
            return bool(by_style)
        return numbering != "0" and by_style is not False


def _is_hidden(run: Element) -> bool:
    if next(run.iter("{*}vanish"), None) is None:  # Far quicker than the path below.
        return False
    return _setting(run, "rPr/vanish") in ("", "1", "true", "on")
