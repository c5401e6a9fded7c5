"""Why a model marked what it marked in a sentence."""

from dataclasses import dataclass
from functools import cache

from cernita.records import Mention
from cernita.tagging.decoding import Found, SpanDecoder, span_probability
from cernita.tagging.mentions import mentions_of
from cernita.tagging.model import Model
from cernita.tagging.tags import TAG_COLUMNS, TAG_NAMES
from cernita.text.words import Words, split_words

LONGEST_SENTENCE = 5_000
"""In characters. A sentence is read again for each of its words."""
_LOWEST_NEAR_MISS = 0.1
_CONTEXT_WORDS = 12
_INFLUENCES_SHOWN = 3
_SMALLEST_INFLUENCE = 0.01


@dataclass(frozen=True)
class WordTags:
    word: str
    start: int
    end: int
    probabilities: dict[str, float]


@dataclass(frozen=True)
class Influence:
    word: str
    start: int
    effect: float
    """How much higher the span's probability is with this word than without it."""


@dataclass(frozen=True)
class Decision:
    mention: Mention
    won: bool
    influences: list[Influence]


@dataclass(frozen=True)
class Explanation:
    text: str
    words: list[WordTags]
    decisions: list[Decision]


def explain(model: Model, sentence: str) -> Explanation:
    """Each word's tags, the spans that won and nearly won, and the words that moved each."""
    words = split_words([sentence])
    probabilities = model.tagger.probabilities(words)
    winners = model.decoder.decode(words, probabilities)
    places = {(span.first, span.end, span.gap) for span in winners}
    runners_up = SpanDecoder(model.language, _LOWEST_NEAR_MISS).candidates(words, probabilities)
    spans = winners + [span for span in runners_up if (span.first, span.end, None) not in places]
    spans.sort(key=lambda span: (span.first, -span.score))
    without = _Omissions(model, words)
    decisions = [
        Decision(
            mention,
            span in winners,
            without.influences(span, span_probability(probabilities, span)),
        )
        for span, mention in zip(spans, mentions_of(words, spans)[0], strict=True)
    ]
    rows = probabilities[:, TAG_COLUMNS].tolist()
    tags = [
        WordTags(form, int(start), int(end), dict(zip(TAG_NAMES, row, strict=True)))
        for form, start, end, row in zip(words.forms, words.starts, words.ends, rows, strict=True)
    ]
    return Explanation(sentence, tags, decisions)


class _Omissions:
    """Reads the sentence again with one word left out at a time."""

    def __init__(self, model: Model, words: Words) -> None:
        self._words = words
        self._without = cache(lambda word: model.tagger.probabilities(words.without(word)))

    def influences(self, span: Found, probability: float) -> list[Influence]:
        before = range(max(0, span.first - _CONTEXT_WORDS), span.first)
        after = range(span.end, min(len(self._words.forms), span.end + _CONTEXT_WORDS))
        influences = []
        for word in [*before, *after]:
            moved = span.shifted(-1) if word in before else span
            effect = round(probability - span_probability(self._without(word), moved), 4)
            if abs(effect) >= _SMALLEST_INFLUENCE:
                start = int(self._words.starts[word])
                influences.append(Influence(self._words.forms[word], start, effect))
        return sorted(influences, key=lambda each: -abs(each.effect))[:_INFLUENCES_SHOWN]
