"""A model folder, loaded."""

from dataclasses import dataclass
from pathlib import Path

from cernita.errors import ModelError, first_line
from cernita.tagging.decoding import SpanDecoder, TagDecoder
from cernita.tagging.encoder import EncoderTagger
from cernita.tagging.folder import MANIFEST, read_manifest
from cernita.tagging.student import StudentTagger
from cernita.tagging.tags import Tagger
from cernita.text.languages import Language, language_for
from cernita.text.words import split_words


@dataclass(frozen=True)
class Model:
    tagger: Tagger
    decoder: SpanDecoder | TagDecoder
    language: Language


def load_model(folder: Path, threads: int) -> Model:
    manifest = read_manifest(folder)
    tagger_type = StudentTagger if manifest.kind == "student" else EncoderTagger
    try:
        language = language_for(manifest.language)
        tagger = tagger_type(folder, manifest, threads)
        tagger.probabilities(split_words(["a"]))
    except ModelError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ModelError(f"{folder / MANIFEST}: damaged: {first_line(error)}") from error
    if manifest.decoding == "tags":
        return Model(tagger, TagDecoder(), language)
    return Model(tagger, SpanDecoder(language, manifest.threshold), language)
