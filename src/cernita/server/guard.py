"""Keeps other sites out, though the user's browser lets them send requests to this machine.

A site that calls our address gives itself away in `Origin`. One that points its own name at our
address (DNS rebinding) gives itself away in `Host`.
"""

from collections.abc import Sequence
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from cernita.server.problems import refuse

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HTTP_PORT = 80


def authority(host: str, port: int) -> str:
    """A host and port as a URL has them."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class OwnHosts:
    """The values of `Host` that mean this server."""

    def __init__(self, host: str, port: int, allowed: Sequence[str], *, on_network: bool) -> None:
        self.allowed = {name.lower() for name in allowed}
        self.on_network = on_network
        self._port = str(port)
        self._authorities = {authority(name.lower(), port) for name in (host, *_LOOPBACK)}
        self._authorities |= {f"{name}:{port}" for name in self.allowed}

    def __contains__(self, host: str) -> bool:
        if host in self.allowed:
            return True
        if ":" not in host.rpartition("]")[2]:
            host = f"{host}:{_HTTP_PORT}"
        name, _, port = host.rpartition(":")
        # Rebinding needs a name, so any of the addresses that lead here is safe.
        is_own_address = self.on_network and port == self._port and _is_address(name.strip("[]"))
        return is_own_address or host in self._authorities


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


class SameOriginGuard:
    def __init__(self, app: ASGIApp, hosts: OwnHosts) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if cause := self._objection(Headers(scope=scope)):
            await refuse(403, cause, receive, send)
        else:
            await self._app(scope, receive, send)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return f"Host '{host}' is not this server; if it is, start it with --allow-host"
        own = [f"http://{host}"]
        if host in self._hosts.allowed:  # A proxy in front may add TLS.
            own.append(f"https://{host}")
        for origin in headers.getlist("origin"):
            if origin.lower() not in own:
                return f"Origin '{origin}' is another site; only this server's own page may call it"
        return None
