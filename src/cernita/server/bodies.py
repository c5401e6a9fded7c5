"""Reading a JSON request.

FastAPI's own reader names no cause for deep nesting or a bad encoding, and it quotes the input back
in its errors, which fails on a lone surrogate.
"""

import json
import re
from typing import Annotated, Any, TypeVar

from fastapi import HTTPException, Request
from pydantic import AfterValidator, BaseModel, ValidationError

from cernita.errors import first_line

_SURROGATE = re.compile("[\ud800-\udfff]")

Body = TypeVar("Body", bound=BaseModel)


def _without_surrogates(text: str) -> str:
    if found := _SURROGATE.search(text):
        raise ValueError(
            f"has a lone surrogate, U+{ord(found[0]):X}, at offset {found.start()}; "
            "the text was probably cut inside a character"
        )
    return text


Text = Annotated[str, AfterValidator(_without_surrogates)]
"""A string that can be written as UTF-8."""


async def read_body(request: Request, shape: type[Body]) -> Body:
    """The body as `shape`, whatever its Content-Type: `curl -d` calls everything a form."""
    fields = _parse(await request.body())
    if not isinstance(fields, dict):
        names = ", ".join(f"'{name}'" for name in shape.model_fields)
        raise HTTPException(422, f"the body must be a JSON object with {names}")
    try:
        return shape.model_validate(fields, strict=True)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ").replace(" after validation", "")
        raise HTTPException(422, f"{place[1:] or 'body'}: {cause[0].lower()}{cause[1:]}") from error


def _parse(body: bytes) -> object:
    if not body:
        raise HTTPException(400, "the body is empty; send JSON")
    try:
        return json.loads(body)
    except RecursionError as error:
        raise HTTPException(400, "the body's JSON is nested too deeply") from error
    except UnicodeError as error:
        raise HTTPException(400, "the body is not text in UTF-8") from error
    except ValueError as error:
        raise HTTPException(400, f"the body is not valid JSON: {first_line(error)}") from error


def documented(shape: type[BaseModel]) -> dict[str, Any]:
    """The `openapi_extra` of a route that calls `read_body`. `shape` holds no other model."""
    content = {"application/json": {"schema": shape.model_json_schema()}}
    return {"requestBody": {"required": True, "content": content}}
