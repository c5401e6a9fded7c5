"""Joining a Ray cluster, or starting a private one on this machine."""

import logging
import os
import secrets
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from cernita.batch.cores import allowed_cores
from cernita.batch.worker import WorkerError
from cernita.errors import first_line, needs_extra

log = logging.getLogger(__name__)
LOCAL = "local"
_CONNECT_SECONDS = 10
_LOCAL_STORE_BYTES_A_WORKER = 200_000_000
_QUIET: dict[str, Any] = {"logging_level": logging.CRITICAL, "log_to_driver": False}


@contextmanager
def ray_session(address: str, workers: int | None) -> Iterator[int]:
    """Yield the number of actors to use. Ray reads its settings on import, so this comes first."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Its core writes to standard error about things that do not apply. Failures are raised.
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    if address == LOCAL:
        # On every system, this is the switch that keeps Ray on loopback.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        # Ray runs any code that it is sent, and other users of the machine can reach loopback.
        os.environ |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex()}
    elif address != "auto":
        _check_reachable(address)
    with needs_extra("ray"), _muted():
        import pandas  # noqa: F401  # Without it, Ray Data raises an error of its own.
        import pyarrow  # noqa: F401
        import ray.data

    with ExitStack() as stack:
        # Ray's sockets lie in this folder, and their paths must be short.
        base = os.environ.get("RAY_TMPDIR", "/tmp" if os.name == "posix" else None)
        folder = stack.enter_context(tempfile.TemporaryDirectory(None, "cernita-", base, True))
        # Ray prints its notices on standard output, where they would land among the results.
        stack.enter_context(patch("ray._private.worker.print_to_stdstream", _relay))
        stack.callback(ray.shutdown, wait_for_processes=True)
        try:
            with _muted():
                if address == LOCAL:
                    _start(workers or allowed_cores(), folder)
                else:
                    ray.init(address, **_QUIET)
        except Exception as error:  # Ray's errors share no narrower base.
            raise WorkerError(f"--ray {address}: {first_line(error)}") from error
        for name in "ray", "ray.data":
            logging.getLogger(name).setLevel(logging.CRITICAL)
        cores = int(ray.cluster_resources().get("CPU", 0))
        if not (actors := workers or cores):
            raise WorkerError(f"--ray {address}: has no CPUs; if it scales up, give --workers")
        yield actors


def _start(cores: int, folder: str) -> None:
    import ray

    # Even with the dashboard and usage statistics off, Ray starts the dashboard's process, which
    # asks the cloud providers' metadata addresses where it runs. No setting prevents that.
    with patch("ray._private.node.Node.start_api_server"):
        ray.init(
            LOCAL,
            num_cpus=cores,
            num_gpus=0,
            resources={"TPU": 0},  # Finding one also asks a metadata address.
            object_store_memory=cores * _LOCAL_STORE_BYTES_A_WORKER,
            include_dashboard=False,
            _temp_dir=folder,
            **_QUIET,
        )


def _relay(notice: dict[str, Any], ignore_prefix: bool) -> None:
    for line in notice["lines"]:
        if "will be retried" not in line:  # Its cause has a notice of its own.
            log.warning(
                "Ray: %s", line.strip().partition("\n")[0].partition(". To troubleshoot")[0]
            )


@contextmanager
def _muted() -> Iterator[None]:
    """As it starts, Ray's core announces on standard error that it was told to be quiet."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _check_reachable(address: str) -> None:
    """Ray itself would go on trying for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError(address)
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except ValueError as error:
        raise WorkerError(
            f"--ray {address}: expected local, auto, or the HOST:PORT of the cluster's head"
        ) from error
    except OSError as error:
        raise WorkerError(f"--ray {address}: no answer: {error.strerror or error}") from error
