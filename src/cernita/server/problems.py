"""How a server says no: a status, and one line that names the cause."""

import asyncio
import json
from contextlib import suppress

from pydantic import BaseModel
from starlette.responses import Response
from starlette.types import Receive, Send

_SECONDS_TO_LINGER = 10


class Problem(BaseModel):
    """A refused request. `detail` names the cause."""

    detail: str


async def refuse(
    status: int, cause: str, receive: Receive, send: Send, *, more_body: bool = True
) -> None:
    """Answer a request whose body may still be on its way."""
    reply = Response(json.dumps({"detail": cause}), status, media_type="application/json")
    await send({"type": "http.response.start", "status": status, "headers": reply.raw_headers})
    await send({"type": "http.response.body", "body": reply.body, "more_body": True})
    # Most clients read only once they have sent everything. If the connection closed now, they
    # would report a broken pipe in place of the cause.
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_LINGER):
            while more_body:
                more_body = (await receive()).get("more_body", False)
    await send({"type": "http.response.body"})
