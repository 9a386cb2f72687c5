"""Evaluates outcomes for many rows of parameters, in the library's threads."""
from __future__ import annotations

from collections.abc import Sequence
from ctypes import byref
from typing import Any, NamedTuple

import numpy as np

from . import _library
from ._library import Numbers, Pointer, _, call, call_interruptibly, check, words
from ._options import to_numbers
from .errors import UsageError


class Question(NamedTuple):
    """Calls that ask the same question share the code that was compiled for it."""

    parameters: tuple[str, ...]
    outcomes: tuple[str, ...]
    times: bytes  # These are rising doubles, or none for the last step.
    words: tuple[str, ...]

    def compile(self, model: Pointer) -> Pointer:
        experiment = Pointer(_library.experiment_free)
        check(call(_library.experiment_new, model, words(self.parameters), words(self.outcomes), self.times, len(self.times) // 8,
                   words(self.words), byref(experiment)))
        return experiment


def to_names(names: str | Sequence[str]) -> tuple[str, ...]:
    listed = (names,) if isinstance(names, str) else tuple(names)
    for name in listed:
        if not isinstance(name, str):
            raise UsageError(_("a name must be a text, not {name!r}").format(name=name))
    return listed


def read_rows(rows: Any, parameters: str | Sequence[str]) -> Numbers:
    """The last axis has the parameters. Titled columns are taken by their titles, since their order may be another."""
    names = to_names(parameters)
    titles = list(rows.keys()) if hasattr(rows, "keys") and not isinstance(parameters, str) else []
    if any(isinstance(title, str) for title in titles):
        if missing := [name for name in names if name not in titles]:
            raise UsageError(_("the rows have no column {name}").format(name=missing[0]))
        return np.stack(np.broadcast_arrays(*(to_numbers(rows[name], name) for name in names)), axis=-1)
    values = to_numbers(rows, "rows")
    if isinstance(parameters, str):
        return values[..., np.newaxis]
    if values.shape[-1:] != (len(names),):
        raise UsageError(_("each row needs a value for each parameter, so the shape must end with {count}, but it is {shape}").format(
            count=len(names), shape=values.shape))
    return values


def read_times(at: object) -> tuple[Numbers, Any]:
    """Returns the distinct times in order, and an index that leads from those back to the shape and order that were asked for."""
    if at is None:
        return np.empty(0), 0
    times = to_numbers(at, "at")
    if not times.size:
        raise UsageError(_("at has no times"))
    if times.ndim == 1 and (times[1:] > times[:-1]).all():
        return times, slice(None)
    distinct, places = np.unique(times, return_inverse=True)
    return distinct, places.reshape(times.shape)


def evaluate(experiment: Pointer, rows: Numbers, shape: tuple[int, int, int]) -> Numbers:
    """`shape` counts the runs, the times and the outcomes of one row."""
    results = np.empty((*rows.shape[:-1], *shape))
    count = results.size // (shape[0] * shape[1] * shape[2])
    check(call_interruptibly(_library.evaluate, experiment, rows.ctypes.data, count, results.ctypes.data))
    return results
