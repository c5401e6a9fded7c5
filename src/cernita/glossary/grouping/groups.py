"""The steps from terms to groups: spelling, the text's own acronyms, then the model."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from cernita.glossary.grouping.linkage import link
from cernita.glossary.grouping.similarity import Similarity, embedded_similarity
from cernita.glossary.grouping.stems import Stems, letters_of, stems_of
from cernita.text.languages import ITALIAN, Language


def group_terms(
    terms: Iterable[str],
    language: Language,
    same: Iterable[tuple[str, str]] = (),
    model: Similarity | None = None,
) -> list[list[str]]:
    """Sort lower-cased terms into concepts. The result is sorted, whatever the order of the input.

    `same` holds the (acronym, full form) pairs that the text gives, as often as it gives them.
    Without a `model`, Italian gets the embedded one and other languages get none.
    """
    if model is None and language.code == ITALIAN.code:
        model = embedded_similarity()
    known = model.words if model else frozenset()

    def read(term: str) -> Stems:
        stems = stems_of(term, language)
        return tuple(map(model.respelt, stems)) if model else stems

    full_forms = _commonest((read(acronym), read(full_form)) for acronym, full_form in same)
    spacings = defaultdict(list)
    for term in set(terms):
        spacings[letters_of(term)].append(term)
    variants: dict[Stems, list[str]] = defaultdict(list)
    for spellings in spacings.values():
        stems = min(map(read, spellings), key=lambda own: (len(set(own) - known), own))
        variants[_spelt_out(stems, full_forms, known)] += spellings
    groups = _similar(sorted(variants), model) if model else ([stems] for stems in variants)
    return sorted(sorted(term for stems in group for term in variants[stems]) for group in groups)


def _commonest(pairs: Iterable[tuple[Stems, Stems]]) -> dict[Stems, Stems]:
    """An acronym with two meanings keeps one, so that it does not join them."""
    counts = Counter(pairs)
    return dict(sorted(counts, key=lambda pair: (counts[pair], pair)))


def _spelt_out(stems: Stems, full_forms: dict[Stems, Stems], known: Collection[str]) -> Stems:
    """Inside a longer term, the model does better with an acronym that it knows."""
    return full_forms.get(stems) or tuple(
        part
        for stem in stems
        for part in ((stem,) if stem in known else full_forms.get((stem,), (stem,)))
    )


def _similar(terms: list[Stems], model: Similarity) -> Iterator[list[Stems]]:
    """The model judges the words that it knows. The others must be the same, in the same order."""
    comparable = defaultdict(list)
    for stems in terms:
        unknown = tuple(stem for stem in stems if stem not in model.words)
        comparable[stems[0] in model.words, unknown == stems, unknown].append(stems)
    for block in comparable.values():
        if len(block) == 1:
            yield block
            continue
        known = [tuple(stem for stem in stems if stem in model.words) for stems in block]
        for members in link(block, model.embed(known), model.threshold, model.attests):
            yield [block[member] for member in members]
