"""The app of `cernita review`."""

import json
from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import FastAPI, HTTPException, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from cernita.errors import CernitaError
from cernita.export.glossaries import TRAINING_DATA, glossary_formats
from cernita.glossary.review import actions
from cernita.glossary.review.decisions import ACCEPTED, REJECTED, Changes
from cernita.server import review_views as views
from cernita.server.bodies import Text, documented, read_body
from cernita.server.desk import Desk
from cernita.server.pages import app_with_page

_VERDICTS = {"accept": ACCEPTED, "reject": REJECTED, "reset": None}
_LONGEST_TEXT = 20_000


class Seen(BaseModel):
    """How much a page knows, as the last reply gave it."""

    edition: str = ""
    revision: int = Field(0, ge=0)


class Action(Seen):
    action: Literal[
        "accept", "reject", "reset", "merge", "split", "drop", "prefer", "define", "add", "undo"
    ]
    terms: list[Text] = Field([], description="A term of each concept, or the variants to part.")
    text: Text = Field("", max_length=_LONGEST_TEXT, description="For prefer, define and add.")
    step: int = Field(0, description="For undo.")


class Term(BaseModel):
    term: Text


class Export(BaseModel):
    format: Literal[".tbx", ".xlsx", ".csv", ".html", ".ttl", ".json", ".jsonl"]
    tbx_version: Literal[2, 3] = 2
    accepted_only: bool = False


def create_review_app(desk: Desk) -> FastAPI:
    app = app_with_page("review.html", "Reviews a glossary.")

    @app.exception_handler(CernitaError)
    async def refusal(request: Request, error: CernitaError) -> Response:
        status = 409 if isinstance(error, actions.ConflictError) else 422
        return _json({"detail": str(error)}, status)

    async def answer(make: Callable[[], views.View]) -> Response:
        def work() -> Response:
            with desk.up_to_date():
                return _json(make())

        return await run_in_threadpool(work)

    @app.post("/concepts", openapi_extra=documented(Seen))
    async def concepts(request: Request) -> Response:
        """The list's rows, or those that changed."""
        seen = await read_body(request, Seen)
        return await answer(partial(views.news, desk, seen.edition, seen.revision))

    @app.post("/passages", openapi_extra=documented(Term))
    async def passages(request: Request) -> Response:
        """The definition and contexts of a term's concept."""
        return await answer(partial(_passages, desk, (await read_body(request, Term)).term))

    @app.post("/decide", openapi_extra=documented(Action))
    async def decide(request: Request) -> Response:
        """Answers once the decision is on disk, with the rows that changed."""
        return await answer(partial(_decide, desk, await read_body(request, Action)))

    @app.post("/export", openapi_extra=documented(Export))
    async def export(request: Request) -> Response:
        """The glossary with its decisions applied."""
        content = await run_in_threadpool(_export, desk, await read_body(request, Export))
        return Response(content, media_type="application/octet-stream")

    return app


def _json(view: views.View, status: int = 200) -> Response:
    return Response(json.dumps(view, separators=(",", ":")), status, media_type="application/json")


def _passages(desk: Desk, term: str) -> views.View:
    if term not in desk.review.entry_of:
        raise HTTPException(404, f"no concept has the term '{term}'")
    return views.passages(desk.review.entry_of[term])


def _decide(desk: Desk, body: Action) -> views.View:
    undoes = body.step if body.action == "undo" else None
    number = desk.decide(body.action, partial(_changes, desk, body), undoes)
    step = views.summary(desk.review.decisions.steps[number - 1])
    return views.news(desk, body.edition, body.revision) | {"step": step}


def _changes(desk: Desk, body: Action) -> Changes:
    entries = desk.entries_seen(body.terms, body.edition, body.revision)
    match body.action, entries:
        case "undo", _:
            return actions.undo(desk.review.decisions, body.step)
        case "add", _:
            return actions.add(desk.review, body.text)
        case "merge", _:
            return actions.merge(entries)
        case "split", [entry]:
            return actions.split(entry, body.terms)
        case "drop", [entry]:
            return actions.split(entry, body.terms, REJECTED)
        case "prefer", [entry]:
            return actions.prefer(desk.review, entry, body.text)
        case "define", [entry]:
            return actions.define(entry, body.text)
        case action, [_, *_] if action in _VERDICTS:
            return actions.judge(entries, _VERDICTS[action])
    raise actions.ActionError(f"terms: cannot {body.action} {len(entries)} concepts")


def _export(desk: Desk, body: Export) -> bytes:
    with desk.up_to_date():
        narrowed = body.accepted_only and body.format != TRAINING_DATA
        glossary = desk.review.glossary(accepted_only=narrowed)
    return glossary_formats(body.tbx_version)[body.format](glossary)
