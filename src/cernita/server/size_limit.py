"""The limit on a request's size, whether the body declares its length or comes in chunks."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cernita.server.problems import refuse


class SizeLimit:
    """Reads the whole body first, so that the app never sees part of a request."""

    def __init__(self, app: ASGIApp, largest: int) -> None:
        self._app = app
        self._largest = largest
        self._cause = f"the request is larger than the limit of {largest:,} bytes; send it in parts"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if int(Headers(scope=scope).get("content-length", 0)) > self._largest:
            return await refuse(413, self._cause, receive, send)
        body = bytearray()
        more_body = True
        while more_body:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more_body = message.get("more_body", False)
            if len(body) > self._largest:
                return await refuse(413, self._cause, receive, send, more_body=more_body)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]
        body.clear()

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)
