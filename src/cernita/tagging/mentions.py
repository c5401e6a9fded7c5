"""From spans of words to mentions in the text."""

from collections.abc import Sequence

from cernita.records import Mention
from cernita.tagging.decoding import Found
from cernita.text.cleaning import as_term
from cernita.text.words import Words

_SCORE_DIGITS = 4


def mentions_of(words: Words, found: Sequence[Found]) -> list[list[Mention]]:
    """A list for each sentence."""
    mentions: list[list[Mention]] = [[] for _ in words.texts]
    firsts = [span.first for span in found]
    sentences = (words.bounds.searchsorted(firsts, "right") - 1).tolist()
    starts = words.starts.take(firsts).tolist()
    ends = words.ends.take([span.end - 1 for span in found]).tolist()
    for span, sentence, start, end in zip(found, sentences, starts, ends, strict=True):
        text, score = words.texts[sentence], round(span.score, _SCORE_DIGITS)
        if span.gap is None:
            mention = Mention(as_term(text[start:end]), start, end, score)
        else:
            parts = (start, int(words.ends[span.gap[0] - 1])), (int(words.starts[span.gap[1]]), end)
            head, tail = (text[slice(*part)] for part in parts)
            space = "" if head[-1] in "'’" and words.attached[span.gap[0]] else " "
            mention = Mention(as_term(head + space + tail), start, end, score, parts)
        mentions[sentence].append(mention)
    return mentions
