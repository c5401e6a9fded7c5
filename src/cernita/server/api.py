"""The app of `cernita serve`."""

import json
from dataclasses import asdict, dataclass
from functools import partial
from typing import Literal

from fastapi import FastAPI, HTTPException, Request, Response
from pydantic import BaseModel, Field

from cernita import __version__, explanation
from cernita.extractor import Extractor, in_batches
from cernita.records import Mention, Span
from cernita.server.bodies import Text, documented, read_body
from cernita.server.lanes import Lanes
from cernita.server.pages import app_with_page
from cernita.text.languages import Language
from cernita.text.sentences import split_sentences
from cernita.text.words import words_of

_MOST_TEXTS = 50_000
_EXAMPLE = "Porta l'umido all'isola ecologica."
_CLIENT_LEFT = 499


class ExtractRequest(BaseModel):
    texts: list[Text] = Field(max_length=_MOST_TEXTS, fail_fast=True, examples=[[_EXAMPLE]])


class Result(BaseModel):
    mentions: list[Mention]


class Results(BaseModel):
    """A result for each text, in the order of the request."""

    results: list[Result]


class ExplainRequest(BaseModel):
    text: Text = Field(description="A sentence or, with `at`, any text.", examples=[_EXAMPLE])
    at: int | None = Field(None, ge=0, description="Explain the sentence that has this offset.")


@dataclass(frozen=True)
class PlacedExplanation(explanation.Explanation):
    """Offsets count from the sentence, which begins at `start` in the request's text."""

    start: int


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    language: str


def create_app(extractor: Extractor) -> FastAPI:
    app = app_with_page("extract.html", "Finds the terms in specialised text.")
    lanes = Lanes()
    language = extractor.model.language

    @app.get("/health")
    async def health() -> Health:
        """Answers at once, whatever else is running."""
        return Health(status="ok", version=__version__, language=language.code)

    @app.post("/extract", response_model=Results, openapi_extra=documented(ExtractRequest))
    async def extract(request: Request) -> Response:
        """The terms of each text. Offsets count code points."""
        body = await read_body(request, ExtractRequest)
        results = []
        # Each batch queues anew, so that long requests take turns.
        for texts in in_batches(body.texts, len):
            if await request.is_disconnected():
                return Response(status_code=_CLIENT_LEFT)
            size = sum(map(len, texts)) + len(texts)
            results += await lanes.run(size, partial(_results_as_json, extractor, texts))
        return Response(f'{{"results":[{",".join(results)}]}}', media_type="application/json")

    @app.post(
        "/explain", response_model=PlacedExplanation, openapi_extra=documented(ExplainRequest)
    )
    async def explain(request: Request) -> Response:
        """Each word's tags, the spans that won or nearly won, and the words that moved each."""
        body = await read_body(request, ExplainRequest)
        start, end = await lanes.run(len(body.text), partial(_sentence_of, body, language))
        sentence = body.text[start:end]
        size = len(sentence) * len(words_of(sentence))  # It is read again without each word.
        reply = await lanes.run(size, partial(_explanation_as_json, extractor, sentence, start))
        return Response(reply, media_type="application/json")

    return app


def _results_as_json(extractor: Extractor, texts: list[str]) -> list[str]:
    return [
        _as_json({"mentions": [mention.to_json() for mention in mentions]})
        for mentions in extractor.extract_many(texts)
    ]


def _explanation_as_json(extractor: Extractor, sentence: str, start: int) -> str:
    return _as_json({**asdict(explanation.explain(extractor.model, sentence)), "start": start})


_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _sentence_of(body: ExplainRequest, language: Language) -> Span:
    start, end = 0, len(body.text)
    if body.at is not None:
        around = [(a, b) for a, b in split_sentences(body.text, language) if a <= body.at < b]
        if not around:
            raise HTTPException(422, f"at: offset {body.at} is in no sentence of the text")
        start, end = around[0]
    if end - start > explanation.LONGEST_SENTENCE:
        raise HTTPException(
            422,
            f"the sentence has {end - start:,} characters; "
            f"at most {explanation.LONGEST_SENTENCE:,} can be explained",
        )
    if not words_of(body.text[start:end]):
        raise HTTPException(422, "text: has no words to explain")
    return start, end
