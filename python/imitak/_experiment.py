"""Evaluates outcomes for many rows of parameters, in the library's threads."""
from __future__ import annotations

import math
from collections.abc import Mapping
from ctypes import byref
from typing import Any, NamedTuple

import numpy as np

from . import _library
from ._compiled import Compiled
from ._library import Numbers, Pointer, _, call, call_interruptibly, words
from ._options import Names, Words, to_name, to_numbers
from .errors import UsageError


class Question(NamedTuple):
    """Calls that ask the same question share the code that was compiled for it."""

    parameters: tuple[str, ...]
    outcomes: tuple[str, ...]
    times: bytes  # These are rising doubles, or none for the last step.
    words: Words
    runs: int

    def _compile(self, model: Compiled) -> Pointer:
        experiment = Pointer(_library.experiment_free)
        parameters, outcomes = (words(map(model.respell, names)) for names in (self.parameters, self.outcomes))
        call(_library.experiment_new, model.pointer, parameters, outcomes, self.times, len(self.times) // 8, words(self.words),
             byref(experiment)).check()
        return experiment

    def evaluate(self, model: Compiled, rows: Numbers) -> Numbers:
        """The last axis of the rows gives way to three, for the runs, the times and the outcomes."""
        experiment = model.experiments.take(self) or self._compile(model)
        results = np.empty((*rows.shape[:-1], self.runs, len(self.times) // 8 or 1, len(self.outcomes)))
        call_interruptibly(_library.evaluate, experiment, rows.ctypes.data, math.prod(rows.shape[:-1]), results.ctypes.data).check()
        model.experiments.put(self, experiment)
        return results


def to_names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(to_name, names))


def read_runs(runs: object) -> int:
    count = to_numbers(runs, "runs")
    if count.ndim or isinstance(runs, bool) or not (count >= 1 and count % 1 == 0):
        raise UsageError(_("{name} takes a whole number from {least} to 2^64-1, not {value!r}").format(name="runs", least=1, value=runs))
    return int(count)


def read_rows(rows: Any, parameters: Names) -> Numbers:
    """The last axis has the parameters. Titled columns are taken by their titles, since their order may be another."""
    names = to_names(parameters)
    has_titles = isinstance(rows, Mapping) or hasattr(rows, "columns") or (hasattr(rows, "keys") and not isinstance(parameters, str))
    titles = list(rows.keys()) if has_titles else []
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
