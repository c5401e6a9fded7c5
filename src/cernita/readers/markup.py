"""From HTML elements to paragraphs, list items and table rows."""

import re
from pathlib import Path

from lxml import etree

from cernita.errors import InputError
from cernita.readers.blocks import Blocks
from cernita.readers.xml import Element
from cernita.text.languages import Language

_BLOCKS = re.compile(
    "p|div|h[1-6]|[uod]l|li|d[td]|table|caption|blockquote|pre|hr|section|article|main|header"
    "|footer|aside|nav|address|figure|figcaption|details|summary|form|fieldset|legend|center"
)
_NOT_TEXT = (
    *("title", "script", "style", "template", "noscript", "svg", "iframe", "select", "textarea"),
    *("del", "s", "strike"),
)
_NOTE_MARK = re.compile(r"[\[(]?\d{1,3}[\])]?")
_UNIT = re.compile(r"(?:\b[ckdN]?m|\d)$")
_SPACING = re.compile(r"\s+")


def parse_html(html: str, path: Path) -> Element:
    """The page, less what a reader never sees or sees struck out, and less its note marks."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root: Element | None = etree.fromstring(html.encode(), parser)
    if root is None:
        raise InputError(f"{path}: is empty")
    for error in parser.error_log:
        if error.level_name == "FATAL":  # The parser has dropped the rest of the page.
            raise InputError(f"{path}: not valid HTML: {error.message.strip()}")
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    for raised in list(root.iter("sup")):
        if _NOTE_MARK.fullmatch(text_of(raised)) and not _follows_unit(raised):
            drop(raised)
    return root


def _follows_unit(raised: Element) -> bool:
    previous, parent = raised.getprevious(), raised.getparent()
    before = parent.text if previous is None and parent is not None else None
    return bool(_UNIT.search((before or getattr(previous, "tail", None) or "")[-4:]))


def text_of(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


def drop(element: Element) -> None:
    element.clear(keep_tail=True)  # type: ignore[call-arg]


def blocks_of(root: Element, language: Language) -> list[str]:
    blocks = Blocks(language)
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag, starts = element.tag, event == "start"
        if tag == "tr":
            (blocks.start_row if starts else blocks.end_row)()
        elif tag in ("td", "th"):
            (blocks.end_paragraph if starts else blocks.end_cell)()
        elif tag == "br" and starts:
            blocks.add("\n")
        elif _BLOCKS.fullmatch(tag):
            blocks.end_paragraph()
            if tag == "li":
                blocks.mark_item(starts)
            elif tag == "pre":
                preformatted += 1 if starts else -1
        if text := element.text if starts else element.tail:
            blocks.add(text if preformatted else _SPACING.sub(" ", text))
    return blocks.finish()
