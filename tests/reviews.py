"""Reviews for tests, made through the desk that the server uses."""

from glossaries import counts_of

from cernita.export.glossary_json import to_json
from cernita.glossary.building import build_glossary
from cernita.glossary.concepts import Concept, Glossary, Passage, Variant, concept_id
from cernita.glossary.review import actions
from cernita.glossary.review.decisions import decisions_beside
from cernita.server.desk import Desk


def grouped(*groups):
    """A glossary with the grouping that a test dictates: `"vetro|vetri"` is one concept."""
    concepts = []
    for rank, group in enumerate(groups, 1):
        terms = group.split("|")
        variants = tuple(Variant(t.lower(), t, 1, 1, t.isupper()) for t in terms)
        contexts = tuple(Passage("doc", 1, f"Ecco {t}.", ((5, 5 + len(t)),)) for t in terms)
        name = concept_id(variants[0].term)
        concepts.append(Concept(name, rank, terms[0], len(terms), 1, variants, contexts))
    return Glossary("it", ("doc",), tuple(concepts))


def save(path, glossary):
    path.write_bytes(to_json(glossary))
    return path


class Reviewer:
    def __init__(self, folder, glossary=None):
        self.path = folder / "glossary.json"
        self.decisions = decisions_beside(self.path)
        self.open(glossary)

    def open(self, glossary=None):
        """Start again, as after a rebuild."""
        if glossary:
            save(self.path, glossary)
        self.desk = Desk(self.path, self.decisions)

    def rebuild(self, documents, *terms):
        counts = counts_of(documents, *terms, sought=self.review.decisions.accepted_terms())
        self.open(build_glossary(counts))

    @property
    def review(self):
        return self.desk.review

    def __getitem__(self, term):
        return self.review.entry_of[term]

    def do(self, action, make, undoes=None):
        return self.desk.decide(action, make, undoes)

    def accept(self, *terms):
        return self.do("accept", lambda: actions.judge([self[t] for t in terms], "accepted"))

    def reject(self, *terms):
        return self.do("reject", lambda: actions.judge([self[t] for t in terms], "rejected"))

    def merge(self, *terms):
        return self.do("merge", lambda: actions.merge([self[t] for t in terms]))

    def split(self, *terms):
        return self.do("split", lambda: actions.split(self[terms[0]], terms))

    def prefer(self, term, text):
        return self.do("prefer", lambda: actions.prefer(self.review, self[term], text))

    def define(self, term, text):
        return self.do("define", lambda: actions.define(self[term], text))

    def add(self, text):
        return self.do("add", lambda: actions.add(self.review, text))

    def undo(self, step):
        return self.do("undo", lambda: actions.undo(self.review.decisions, step), step)

    def listing(self):
        """Each concept as `+accepted`, `-rejected` or `undecided`, with `*` after new terms."""
        return [
            {"accepted": "+", "rejected": "-", None: ""}[entry.verdict]
            + "|".join(
                v.written + "*" * (v.term in entry.new_terms) for v in entry.concept.variants
            )
            for entry in self.review.entries()
        ]
