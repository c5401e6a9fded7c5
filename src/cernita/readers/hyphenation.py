"""Whether a hyphen at a line's end breaks a word or joins two."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from cernita.text.cleaning import clean

_BROKEN = re.compile(r"\b(\w++)-\n(\w+)")
_WORD = re.compile(r"\w+")
_COMPOUND = re.compile(r"\b(?=(\w++-\w+))")
_HEAD = re.compile(r"\w+(?=-\Z)")
_LONGEST_HEAD = 40
_SHORTEST_HALF = 5
_LINES_A_RARE_HYPHEN = 100


def ends_in_hyphen(line: str) -> bool:
    return line[-1:] == "\xad" or (line[-1:] == "-" and line[-2:-1].isalnum())


class Hyphenation:
    """Goes by how the document spells the word elsewhere, and else by the rule for all text."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    @cached_property
    def _spellings(self) -> Counter[str]:
        text = _BROKEN.sub(" ", "\n".join(self._lines).lower())
        return Counter(_WORD.findall(text) + _COMPOUND.findall(text))

    @cached_property
    def _breaks_words(self) -> bool:
        """Most word processors never do, and then every hyphen is the author's."""
        broken = _BROKEN.findall("\n".join(self._lines).lower())
        is_common = len(broken) * _LINES_A_RARE_HYPHEN > len(self._lines)
        return is_common or any(head + tail in self._spellings for head, tail in broken)

    def continued(self, line: str, following: str) -> str:
        """`line` as it is written when `following` comes straight after it."""
        if not ends_in_hyphen(line):
            return line + " "
        head, tail = _HEAD.search(line[-_LONGEST_HEAD:]), _WORD.match(following)
        if not (head and tail):
            return line.removesuffix("\xad")
        if tail[0] in ("e", "ed", "o") and following != tail[0]:  # `pre- e post-trattamento`
            return line + " "
        return line if self._is_compound(head[0], tail[0]) else line[:-1]

    def _is_compound(self, head: str, tail: str) -> bool:
        first, second, seen = head.lower(), tail.lower(), self._spellings
        if seen[f"{first}-{second}"] != seen[first + second]:
            return seen[f"{first}-{second}"] > seen[first + second]
        if len(first) >= _SHORTEST_HALF and seen[first]:
            is_word = len(second) >= _SHORTEST_HALF and seen[second]
            if is_word or not self._breaks_words:
                return True
        return "-" in clean(f"{head}-\n{tail}")
