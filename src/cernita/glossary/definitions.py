"""The definitions in a document, each followed over its sentences and the list that it opens."""

import re
from dataclasses import dataclass

from cernita.glossary.acronyms import is_acronym
from cernita.glossary.concepts import Passage
from cernita.glossary.definition_patterns import ANNOUNCEMENT, MARKER, NEXT_ITEM, opening_of
from cernita.records import Sentence, Span
from cernita.text.cleaning import as_term, clean, is_damaged
from cernita.text.languages import Language

_LONGEST = 3000
_ANNOUNCEMENT_LENGTH = 240
_STRAY_PARAGRAPHS = 2
"""A list of definitions is over after this many paragraphs in a row that are not its items."""
_ARTICLE_HEADING = re.compile(r"art(?:\.|icolo)\s?\d", re.IGNORECASE)
_FOOTNOTES = re.compile(r"(?<=[.;:])(?: ?\(\d{1,3}\))+")
_MAY_DEFINE = re.compile(r"[:\"“«–]| - |ntend|efini|EFINI|lossario|LOSSARIO|si indica")


@dataclass(frozen=True, slots=True)
class Definition:
    terms: tuple[str, ...]
    """The term, then any other names for it."""
    passage: Passage
    in_list: bool


@dataclass
class _Draft:
    terms: tuple[str, ...]
    sentence: Sentence
    text: str
    marker: str
    in_list: bool
    inner_marker: str = ""


class DefinitionReader:
    """Takes one document's sentences in order, and adds what they define to `finished`."""

    def __init__(self, language: Language) -> None:
        self.finished: list[Definition] = []
        self._language = language
        self._draft: _Draft | None = None
        self._paragraph: int | str | None = None
        self._patience = 0
        self._list_marker: str | None = None

    def read(self, sentence: Sentence) -> list[Span]:
        """Where the terms stand whose definition starts in this sentence."""
        text = sentence.text
        starts_paragraph = sentence.paragraph_id != self._paragraph
        self._paragraph = sentence.paragraph_id
        if not (self._draft or self._patience or _MAY_DEFINE.search(text)):
            return []
        names = []
        gaps = [gap.span() for gap in NEXT_ITEM.finditer(text)]
        starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
        for start, end in zip(starts, ends, strict=True):
            found = self._read_item(text[start:end], sentence, starts_paragraph and not start)
            names += [(start + first, start + last) for first, last in found]
        return names

    def close(self) -> None:
        """End the definition that is being read."""
        draft, self._draft = self._draft, None
        if draft is None:
            return
        text = _FOOTNOTES.sub("", clean(draft.text)).rstrip(" ;,")
        if len(text) > _LONGEST:
            text = text[:_LONGEST].rpartition(" ")[0] + " …"
        if " " in text and not is_damaged(text):
            passage = Passage(draft.sentence.document_id, draft.sentence.page, text)
            self.finished.append(Definition(draft.terms, passage, draft.in_list))

    def _read_item(self, text: str, sentence: Sentence, starts_paragraph: bool) -> list[Span]:
        marked = MARKER.match(text)
        marker, start = (_kind_of(marked[0]), marked.end()) if marked else ("", 0)
        if starts_paragraph and _ARTICLE_HEADING.match(text):
            self._patience = 0
        in_list = (
            self._patience > 0
            and self._list_marker in (None, marker)
            and bool(marker or starts_paragraph)
        )
        announces = ANNOUNCEMENT.search(text, max(0, len(text) - _ANNOUNCEMENT_LENGTH))
        opening = opening_of(text, start, in_list, self._language)
        is_entry = bool(opening) and in_list
        if not is_entry and self._continues(text, marker, starts_paragraph, bool(opening)):
            return []
        self.close()
        if opening:
            names = _true_names(text, opening.names)
            terms = tuple(as_term(text[slice(*name)]) for name in names)
            self._draft = _Draft(terms, sentence, text[opening.meaning_start :], marker, in_list)
            if in_list:
                self._patience, self._list_marker = _STRAY_PARAGRAPHS, marker
            return names
        if announces:
            self._patience, self._list_marker = _STRAY_PARAGRAPHS, None
        elif starts_paragraph and not (marker and marker == self._list_marker):
            self._patience = max(0, self._patience - 1)
        return []

    def _continues(self, text: str, marker: str, starts_paragraph: bool, defines: bool) -> bool:
        """Add `text` to the open definition, if it belongs there."""
        draft = self._draft
        if draft is None:
            return False
        last = draft.text.rstrip()[-1:]
        if last in ("", ":") and marker != draft.marker and not draft.inner_marker:
            draft.inner_marker = marker
        if marker and marker == draft.inner_marker:
            # After `1. uno; 2. due.` comes the article's next paragraph: `3. Il ...`.
            is_over = last == "." and ";" in draft.text
            belongs = not (is_over and MARKER.sub("", text, count=1)[:1].isupper())
        elif defines or (marker and marker != "(1)"):
            belongs = False
        elif starts_paragraph:
            belongs = last in ("", ":") or (last not in ".;" and text[:1].islower())
        else:
            belongs = draft.in_list or bool(draft.marker)
        if belongs and len(draft.text) <= _LONGEST:
            draft.text += " " + text
        return belongs


def _kind_of(marker: str) -> str:
    """What the markers of one list share: `a)` for `b-bis)`, and `(1)` for a footnote."""
    marker = marker.rstrip().rstrip(":")
    if len(marker) == 1:
        return "-"
    if marker[1:-1].isdigit() and marker[0] == "(":
        return "(1)"
    return ("1" if marker.lstrip("(")[0] in "123456789" else "a") + marker[-1]


def _true_names(text: str, names: tuple[Span, ...]) -> list[Span]:
    """Brackets hold a name only if it, or the name before them, is an acronym."""
    after_acronym = is_acronym(text[slice(*names[0])])
    return [
        (start, end)
        for start, end in names
        if text[start - 1 : start] != "(" or after_acronym or is_acronym(text[start:end])
    ]
