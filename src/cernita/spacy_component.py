"""The spaCy component: `nlp.add_pipe("cernita")` fills `doc.spans["terms"]`.

spaCy imports this module whenever it makes a pipeline, with Cernita in it or not, so the model and
its libraries are imported only on use.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from cernita.files import reading, replacing
from cernita.records import Mention

if TYPE_CHECKING:
    from cernita.extractor import Extractor

_LABEL = "TERM"
_NAME = "cernita"


@Language.factory(
    _NAME, default_config={"model": None, "spans_key": "terms"}, assigns=["doc.spans"]
)
def make_component(nlp: Language, name: str, model: str | None, spans_key: str) -> "TermFinder":
    return TermFinder(None if model is None else Path(model).absolute(), spans_key)


def mention_of(span: Span) -> Mention | None:
    """The term, score and exact offsets behind a span of ours. Also `span._.cernita`."""
    key = _key(span)
    for group in span.doc.spans.values():
        if found := group.attrs.get(_NAME, {}).get(key):
            start, end, score, parts = found
            return Mention(span.id_, start, end, score, tuple((a, b) for a, b in parts))
    return None


def _key(span: Span) -> str:
    # Two terms inside one token have the same span, so its place alone is not enough.
    return f"{span.start_char} {span.end_char} {span.id}"


class TermFinder:
    """Marks each term with the tokens that it touches. It never changes the tokens."""

    def __init__(self, folder: Path | None, spans_key: str) -> None:
        self.spans_key = spans_key
        self._folder = folder
        self._unpacked: dict[str, bytes] = {}
        Span.set_extension(_NAME, getter=mention_of, force=True)

    @cached_property
    def extractor(self) -> "Extractor":
        # Not at once: `spacy.load` first passes the folder in the config, which may be gone.
        from cernita.extractor import Extractor

        return Extractor.load(self._folder)

    def __call__(self, doc: Doc) -> Doc:
        return self._mark(doc, self.extractor.extract(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        unread = iter(docs)
        while batch := list(islice(unread, batch_size)):
            yield from map(self._mark, batch, self.extractor.extract_many(d.text for d in batch))

    def _mark(self, doc: Doc, mentions: list[Mention]) -> Doc:
        spans, details = [], {}
        for mention in mentions:
            span = doc.char_span(
                mention.start, mention.end, _LABEL, span_id=mention.term, alignment_mode="expand"
            )
            assert span is not None  # Only offsets outside the text have no span.
            if (key := _key(span)) not in details:
                spans.append(span)
                details[key] = mention.start, mention.end, mention.score, mention.parts
        # A group's attributes outlive a DocBin, which drops `span._` values by default.
        doc.spans[self.spans_key] = SpanGroup(
            doc, name=self.spans_key, spans=spans, attrs={_NAME: details}
        )
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy the model, so that the saved pipeline needs no other folder and never changes."""
        _write_files(Path(path), self._model_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        from cernita.extractor import Extractor

        self.extractor = Extractor.load(path)
        self._folder, self._unpacked = Path(path).absolute(), {}
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        packed: bytes = srsly.msgpack_dumps(self._model_files())
        return packed

    def from_bytes(self, packed: bytes, *, exclude: Iterable[str] = ()) -> Self:
        files = srsly.msgpack_loads(packed)
        with TemporaryDirectory() as folder:
            _write_files(Path(folder), files)
            self.from_disk(folder)
        self._unpacked = files  # To save the model again, now that its folder is gone.
        return self

    def __reduce__(self) -> tuple[object, ...]:
        # A loaded network cannot be pickled, and another machine does not have our folder.
        return _unpickle, (self.spans_key, self.to_bytes())

    def _model_files(self) -> dict[str, bytes]:
        from cernita.tagging.folder import EMBEDDED_MODEL, read_manifest

        if self._unpacked:
            return self._unpacked
        folder = self._folder or EMBEDDED_MODEL
        read_manifest(folder)  # Refuses a folder that is not a whole model.
        with reading(folder):
            return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def _write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        with replacing(folder / Path(name).name) as temporary:
            temporary.write_bytes(content)


def _unpickle(spans_key: str, packed: bytes) -> TermFinder:
    return TermFinder(None, spans_key).from_bytes(packed)
