"""Where a system's score comes from: terms seen in training or not, and kinds of error."""

from collections import Counter
from collections.abc import Set

from cernita.evaluation.scores import TermSets, share
from cernita.text.languages import Language
from cernita.text.words import words_of


def recall_by_novelty(
    gold: TermSets, predicted: TermSets, trained: Set[str]
) -> dict[str, dict[str, float]]:
    """Micro recall, and the number of gold mentions, for seen and for unseen terms."""
    outcomes = Counter(
        (term in trained, term in found)
        for wanted, found in zip(gold, predicted, strict=True)
        for term in wanted
    )
    totals = {seen: outcomes[seen, True] + outcomes[seen, False] for seen in (True, False)}
    return {
        name: {"recall": share(outcomes[seen, True], totals[seen]), "mentions": totals[seen]}
        for name, seen in (("seen", True), ("unseen", False))
    }


def sort_errors(gold: TermSets, predicted: TermSets, language: Language) -> dict[str, Counter[str]]:
    """Count each error under its kind.

    A missed term is a boundary error if a wrong term of its sentence shares a content word with it.
    """

    def content(term: str) -> set[str]:
        return set(filter(str.isalnum, words_of(term))) - language.function_words

    errors: dict[str, Counter[str]] = {
        kind: Counter() for kind in ("boundary", "missed", "spurious")
    }
    for wanted, found in zip(gold, predicted, strict=True):
        wrong = sorted(found - wanted)
        explained = set()
        for term in sorted(wanted - found):
            if near := [other for other in wrong if content(other) & content(term)]:
                errors["boundary"][f"{' + '.join(near)} → {term}"] += 1
                explained.update(near)
            else:
                errors["missed"][term] += 1
        errors["spurious"].update(term for term in wrong if term not in explained)
    return errors
