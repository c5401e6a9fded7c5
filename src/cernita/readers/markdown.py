"""Markdown as it reads when rendered, less its code."""

import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from cernita.files import open_text
from cernita.readers.markup import blocks_of, drop, parse_html, text_of
from cernita.readers.plain import numbered_sentences
from cernita.records import Sentence
from cernita.text.languages import Language

# Common extensions that the parser would take for text or for link targets.
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[\w-]+ *[:=]).*?\n(?:\1|\.\.\.) *$", re.S | re.M)
_NOTE_MARK = re.compile(r"(^)?\[\^[\w-]{1,40}\](?(1):? *)", re.M)
_CHECKBOX = re.compile(r"(?<=[-*+] )\[[ xX]\] ")


def read_markdown(path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
    with open_text(path) as file:
        source = _CHECKBOX.sub("", _FRONT_MATTER.sub("", file.read()))
    source = _NOTE_MARK.sub(lambda mark: "" if mark[1] is None else "\n", source)
    page = parse_html(MarkdownIt("js-default", {"html": True}).render(source), path)
    for element in list(page.iter("code", "pre", "a")):
        if element.tag != "a" or element.get("href", "").removeprefix("mailto:") == text_of(
            element
        ):
            drop(element)
    return numbered_sentences(blocks_of(page, language), document_id, language)
