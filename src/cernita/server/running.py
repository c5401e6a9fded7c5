"""Running an app until Ctrl-C."""

import errno
import logging
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from cernita.errors import CernitaError, first_line
from cernita.server.guard import OwnHosts, SameOriginGuard, authority
from cernita.server.headers import SECURITY_HEADERS
from cernita.server.size_limit import SizeLimit

log = logging.getLogger(__name__)
_SECONDS_TO_FINISH = 2


def run(
    app: ASGIApp,
    *,
    host: str,
    port: int,
    allowed_hosts: Sequence[str],
    largest_request: int,
    on_ready: Callable[[str], None] | None = None,
) -> None:
    """Serve `app` behind the guard, the size limit in bytes and the security headers."""
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        address, port = listener.getsockname()[:2]
        bound = ip_address(address)
        hosts = OwnHosts(host, port, allowed_hosts, on_network=not bound.is_loopback)
        config = uvicorn.Config(
            SameOriginGuard(SizeLimit(app, largest_request), hosts),
            headers=SECURITY_HEADERS,
            server_header=False,
            proxy_headers=False,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        if hosts.on_network:
            log.warning("there is no password: anyone who can reach port %d can use it", port)
        shown = "localhost" if bound.is_unspecified else host
        url = f"http://{authority(shown, port)}"
        log.info("serving on %s (Ctrl-C stops it)", url)
        if on_ready:
            on_ready(url)
        _Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    place = authority(host, port)
    try:
        # `localhost` has an address of each family, and not every machine can bind IPv6.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise CernitaError(f"cannot listen on {place}: unknown host") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CernitaError(f"{place} is in use; choose another --port") from error
        cause = os.strerror(error.errno) if error.errno else first_line(error)
        raise CernitaError(f"cannot listen on {place}: {cause}") from error
    # asyncio leaves this unset on such a socket, and each small reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if self.server_state.tasks:
            # A thread cannot be interrupted, and Python would wait for it on the way out.
            os._exit(0)
