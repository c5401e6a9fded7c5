"""Sentences of administrative prose, with its abbreviations, lists, headings and wrapped lines."""

import re
from collections.abc import Iterable, Iterator

from cernita.records import Span
from cernita.text.cleaning import INVISIBLE
from cernita.text.languages import Language

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_BLANK = " \t\r\n\f\v\xa0" + INVISIBLE.replace("\xad", "")
_CLOSERS = "\"'”’»)]"
_STOP = re.compile(r"[.!?…][\"”’»)\]]*+\s++(?=[\"“«(]?+(\w{1,12}))")
_ITEM = re.compile(
    r"[-–—•·▪●○■□✓➢>*#|\uf000-\uf8ff]"
    r"|\(?(?:([a-zA-Z])\1?|[ivx]{1,4}|\d{1,3})(?:-\w{3,12})?\)"
    r"|(?:[a-z](?!\.\s\d)|\d{1,3}(?:\.\d{1,2}){0,4}(?:-\w{3,12})?)\.\s"
)
_NUMBERING = re.compile(r"(?:^|[)\]:;] |^(?i:art\w*)\.? ?)\d{1,3}(?:\.\d+|-[a-z]+)*$|^[IVX]+$")
_DOTTED = re.compile(r"[^\W\d]{1,2}(?:\.[^\W\d]{1,3})+")
_LAST_WORD = re.compile(r"[\w.]*$")
_SENTENCE_END = re.compile(r"[.;:!?](?:\s|$)")
_LOOK_BACK = 24
_SHORTEST_WRAPPED_LINE = 30
_SURELY_FULL_LINE = 45
_WIDEST_PAGE = 140


def split_sentences(text: str, language: Language) -> list[Span]:
    """The sentences of `text`, as offsets. Together they cover all of its words."""
    spans = []
    offset = 0
    for paragraph in paragraphs(_LINE.findall(text), language):
        spans += [(offset + a, offset + b) for a, b in sentences_in(paragraph, language)]
        offset += len(paragraph)
    return spans


def paragraphs(lines: Iterable[str], language: Language) -> Iterator[str]:
    """Join lines that were only wrapped. Lines keep their endings, and no character is dropped."""
    held: list[str] = []
    previous = ""
    width = 0
    for line in lines:
        content = line.strip(_BLANK)
        if held and not (previous and content and _is_wrapped(previous, content, width, language)):
            yield "".join(held)
            held, width = [], 0
        elif held:
            width = len(previous)
        held.append(line)
        previous = content
    if held:
        yield "".join(held)


def sentences_in(paragraph: str, language: Language) -> list[Span]:
    end = len(paragraph.rstrip(_BLANK).rstrip())
    start = len(paragraph) - len(paragraph.lstrip(_BLANK).lstrip())
    spans = []
    for stop in _STOP.finditer(paragraph, start):
        if _ends_sentence(paragraph, start, stop, language):
            spans.append((start, stop.start() + len(stop[0].rstrip())))
            start = stop.end()
    return [*spans, (start, end)] if start < end else spans


def _last_word(text: str) -> str:
    match = _LAST_WORD.search(text[-_LOOK_BACK:])
    return match[0].lower() if match else ""


def _is_abbreviation(word: str, language: Language) -> bool:
    """`word` comes without its last full stop."""
    if word in language.abbreviations:
        return True
    last_part = word.rpartition(".")[2]
    return len(last_part) > 1 and last_part in language.abbreviations


def _ends_sentence(text: str, start: int, stop: re.Match[str], language: Language) -> bool:
    following = stop[1]
    if following[0].islower():
        return False
    if stop[0][0] != ".":
        return True
    before = text[max(start, stop.start() - _LOOK_BACK) : stop.start()]
    word = _last_word(before)
    opens_sentence = following.istitle() and following.lower() in language.function_words
    if _NUMBERING.search(before):
        return False
    if len(word) == 1 and word.isalpha():  # `allegato B. Il gestore`, or a list's `b. Il gestore`.
        return opens_sentence and len(before) > 1 and len(following) > 1
    if _is_abbreviation(word, language):
        return False
    if _DOTTED.fullmatch(word):  # `s.m.i. Tutti` has two sentences, `A.M.A. Roma` one.
        return opens_sentence or (before[-1].islower() and following.istitle())
    return not following[0].isdigit() or word not in language.closing_abbreviations


def _is_wrapped(line: str, following: str, width: int, language: Language) -> bool:
    """Whether `following` goes on with `line`. `width` is that of the wrapped line before."""
    if line[-1] == "\xad" or following[0] == "\xad":
        return True
    if line[-1] == "-" and line[-2:-1].isalpha() and following[0].isalpha():
        return True
    word = _last_word(line)
    if word.endswith(".") and word[:-1] in language.abbreviations:
        return len(word) > len("l.") or not _ITEM.match(following)
    if _ITEM.match(following) or "\t" in line or line[0] in "#|":
        return False
    if line[-1] in "'’" and _last_word(line[:-1]) in language.function_words:
        return True
    if word in language.function_words and len(line) > len(word):
        # `ZONA A` is a heading, though `a` is a preposition.
        return len(word) > 1 or line[-1].islower() or len(line) >= _SHORTEST_WRAPPED_LINE
    if line.rstrip(_CLOSERS)[-1:] in ".!?;:":
        is_dotted = "." in word[:-1] or word[:-1] in language.closing_abbreviations
        return is_dotted and not following[0].isupper()
    if line[-1] == ",":
        return True
    return _reads_as_wrapped_prose(line, following, width, language)


def _reads_as_wrapped_prose(line: str, following: str, width: int, language: Language) -> bool:
    """With no mark to go by, tell prose from the lines of a list by length and by what follows."""
    is_prose = len(following) >= _SHORTEST_WRAPPED_LINE or _SENTENCE_END.search(following)
    is_function_word = following.split(maxsplit=1)[0].lower() in language.function_words
    if following.lstrip('("“«')[:1].islower():
        is_full = len(line) >= (_SHORTEST_WRAPPED_LINE if is_prose else _SURELY_FULL_LINE)
        return is_function_word or is_full or following[-1] in ".;"
    if _SHORTEST_WRAPPED_LINE <= 0.9 * width <= len(line) <= _WIDEST_PAGE:
        return True
    # A name in capitals is cut: `presso il Centro`, then `Comunale di Raccolta.`
    *_, before, last = ["", *line[-2 * _LOOK_BACK :].split()]
    is_name = before in language.function_words and last.istitle() and following[0].isupper()
    is_full = _SURELY_FULL_LINE <= len(line) <= _WIDEST_PAGE and ";" not in line
    return bool(is_name and is_full and is_prose and not is_function_word)
