"""PDF files, as sentences that know their page."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from pathlib import Path

from cernita.errors import InputError
from cernita.readers.accents import restore_accents
from cernita.readers.blocks import CELL_SEPARATOR, as_item
from cernita.readers.hyphenation import Hyphenation
from cernita.readers.pdf_layout import Block, blocks_of
from cernita.readers.pdf_margins import body_lines
from cernita.readers.pdf_pages import Line, pages_of
from cernita.records import Sentence
from cernita.text.cleaning import clean
from cernita.text.languages import Language
from cernita.text.sentences import sentences_in

_LEADER_AND_PAGE = re.compile(r"(?<![.…])(?:(?:[.…] ?){4,}+|…[.… ]*+)\d{1,4}$")
_RULE = re.compile(r"[-_=*—. ]{3,}")
# Normattiva, the source of Italian law, puts amended text in double brackets, and cites the change.
_AMENDMENT = re.compile(
    r"(?sm)\(\(\d+\)\)|(?:^|(?<=[.;)] ))\(\d+\)(?=$| \(+\d+\))"
    r"|\(\( ?(?:((?:[^(]|\((?!\())+?) ?\)\)(?!\)))?"
)


def read_pdf(path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
    """Pages that cannot be read are named in an error, after the sentences of all the others."""
    pages = pages_of(path)
    bodies = body_lines(pages)
    mended = _mended(bodies, language)
    hyphenation = Hyphenation([line.text for page in mended for line in page])
    for paragraph_id, block in enumerate(blocks_of(mended, language), 1):
        pieces = list(_pieces(block, hyphenation))
        text = "".join(piece for piece, _ in pieces)
        ends = list(accumulate(len(piece) for piece, _ in pieces))
        for sentence_id, (start, end) in enumerate(sentences_in(text, language), 1):
            _, page = pieces[bisect_right(ends, start)]
            yield Sentence(document_id, paragraph_id, sentence_id, text[start:end], page)

    causes = []
    if scans := [p.number for p in pages if p.is_picture and not bodies[p.number - 1]]:
        causes.append(f"no text on {_listed(scans)}: scanned? Run OCR on the file first")
    if corrupt := [page.number for page in pages if page.is_corrupt]:
        causes.append(f"corrupt on {_listed(corrupt)}")
    if not causes and not any(bodies):
        causes.append(f"no text on {_listed([page.number for page in pages])}")
    if causes:
        raise InputError(f"{path}: {'; '.join(causes)}")


def _mended(pages: list[list[Line]], language: Language) -> list[list[Line]]:
    """The lines as they read. They are mended as one text, since brackets and quotes span them."""
    text = restore_accents("\n".join(line.text for page in pages for line in page), language)
    if "\n((" in text:
        text = _AMENDMENT.sub(r"\1", text)
    texts = map(_tidy, text.split("\n"))
    return [[line._replace(text=tidy) for line in page if (tidy := next(texts))] for page in pages]


def _tidy(line: str) -> str:
    if _RULE.fullmatch(line):
        return ""
    text = as_item(clean(_LEADER_AND_PAGE.sub("", line)))
    return text + "\xad" if text and line.endswith("\xad") else text


def _pieces(block: Block, hyphenation: Hyphenation) -> Iterator[tuple[str, int]]:
    """Each line's text up to the next line's, with its page."""
    for cell in block:
        for line, following in pairwise(cell):
            yield hyphenation.continued(line.text, following.text), line.page
        text = cell[-1].text.removesuffix("\xad")
        yield text if cell is block[-1] else text.rstrip(";") + CELL_SEPARATOR, cell[-1].page


def _listed(numbers: list[int]) -> str:
    """`page 2`, or `pages 1-3, 7`."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {listed}"
