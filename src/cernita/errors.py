"""The errors that users see. Each message is one line that names the thing and the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class CernitaError(Exception):
    """A fault in what the user gave, not in the program."""


class InputError(CernitaError):
    """A file that cannot be read as what it should be."""


class ModelError(CernitaError):
    """A model folder or an encoder that cannot be loaded."""


class OutputError(CernitaError):
    """A result that cannot be written."""


class MissingExtraError(CernitaError):
    """An optional dependency that is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into the command that mends it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name} is not installed: this needs the '{extra}' extra. "
            f"In Cernita's folder, run: pip install '.[{extra}]'"
        ) from error


def first_line(error: BaseException) -> str:
    """A library's message, cut down to fit in one of ours."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
