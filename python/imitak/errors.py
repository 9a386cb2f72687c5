"""The exceptions and the warning. Each carries the message that the program would print."""
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .result import Result


class Error(Exception):
    """Every exception that is particular to imitak is one of these."""


class ModelError(Error):
    """The model, a change to it or its data has a fault, or an analysis has found no answer."""


class RunError(ModelError):
    """A run has stopped at a fault. If `Model.run` made it, `result` has the rows that came before."""

    result: Result | None = None


class UsageError(Error, ValueError):
    """An argument is wrong."""


class UnknownName(Error, KeyError):
    """The model has no such variable or element."""

    def __str__(self) -> str:
        return Exception.__str__(self)


class ModelWarning(UserWarning):
    """The work was done, but there is reason to doubt it."""
