"""A web page's own text, without its menus and banners."""

import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

from lxml import etree

from cernita.files import read_text
from cernita.readers.accents import restore_accents
from cernita.readers.blocks import CELL_SEPARATOR, ITEM
from cernita.readers.markup import blocks_of, drop, parse_html, text_of
from cernita.readers.plain import numbered_sentences
from cernita.readers.xml import Element
from cernita.records import Sentence
from cernita.text.cleaning import clean
from cernita.text.languages import Language

_FRAME_ROLES = ("navigation", "banner", "contentinfo", "search", "dialog")
_FRAME_NAME = re.compile(
    r"(?i)cookie|breadcrumb|navbar|skip-?link|(?<![\w-])(?:menu|footer)\b(?!-)"
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_WORD = re.compile(r"\w+")
_SHORT_PAGE = 1000
_MENU_LINK_SHARE = 0.9


def read_html(path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
    page = parse_html(read_text(path), path)
    content = deepcopy(page)
    _drop_frame(content)
    blocks = blocks_of(content, language) or blocks_of(page, language)
    if sum(map(len, blocks)) > _SHORT_PAGE:
        blocks = _main_blocks(blocks, content, language)
    return numbered_sentences(blocks, document_id, language)


def _drop_frame(page: Element) -> None:
    """Drop what the page itself marks as standing around its content."""
    mains = [*page.iter("main", "article"), *page.iterfind(".//*[@role='main']")]
    inside = {element for main in mains for element in main.iter()}
    around = {element for main in mains for element in main.iterancestors()}
    half = len(text_of(page)) / 2
    for element in page.findall("*//*"):
        names = f"{element.get('id', '')} {element.get('class', '')}"
        if element not in around and (
            element.tag == "nav"
            or element.get("role") in _FRAME_ROLES
            # A wrapper of the whole page may have a class such as `cookies-accepted`.
            or (_FRAME_NAME.search(names) and len(text_of(element)) < half)
            or (element not in inside and _is_frame(element, has_main=bool(mains)))
        ):
            drop(element)


def _is_frame(element: Element, has_main: bool) -> bool:
    if element.tag in ("ul", "ol"):
        linked = sum(len(text_of(link)) + 1 for link in element.iter("a"))
        return linked > _MENU_LINK_SHARE * len(text_of(element))
    return element.tag == "footer" or (has_main and element.tag in ("header", "aside"))


def _main_blocks(blocks: list[str], page: Element, language: Language) -> list[str]:
    """trafilatura chooses among the paragraphs. It loses lists and tables, so those all stay."""
    with warnings.catch_warnings(action="ignore"):  # About proxies for downloads; we make none.
        from trafilatura import extract

    html = etree.tostring(page, encoding="unicode", method="html")
    main = extract(html, fast=True, favor_recall=True, include_comments=False) or ""
    headings = [text_of(heading) for heading in page.iter(*_HEADINGS)]
    words = _WORD.findall(clean(restore_accents(" ".join([main, *headings]), language)))
    known = {*words, *pairwise(words)}

    def is_main(block: str) -> bool:
        own = _WORD.findall(block)
        pairs = list(pairwise(own)) or own
        return 2 * sum(pair in known for pair in pairs) > len(pairs)

    kept = [
        text for text in blocks if text.startswith(ITEM) or CELL_SEPARATOR in text or is_main(text)
    ]
    # When most of the page would go, trafilatura has missed its content.
    return kept if 2 * sum(map(len, kept)) > sum(map(len, blocks)) else blocks
