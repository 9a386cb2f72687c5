"""A run that is stepped and steered from Python."""
from __future__ import annotations

import math
import operator
import threading
from collections.abc import Iterator
from ctypes import POINTER, byref, c_double, c_size_t
from typing import Any

import numpy as np

from . import _library
from ._compiled import Compiled
from ._library import FINISHED, OK, Context, Handles, MeasureStruct, Numbers, Pointer, Reply, StartStruct, _, call, call_interruptibly
from ._settings import read_setting
from .errors import RunError, UsageError

_ALL_STEPS = 2**64 - 1
_FIRST_BUFFER_VALUES = 4096


class Run:
    """`Model.start` makes one, at step 0. `run[name]` reads a variable, and `run[name] = value` changes it for the later steps.

    Iterating over it gives the time at this step and at each later one.
    """

    def __init__(self, model: Compiled, start: StartStruct, warns: bool = True) -> None:
        self._model, self._warns = model, warns
        self._lock = threading.RLock()  # Two threads in one run at once would corrupt the memory.
        self._state: Pointer | None = Pointer(_library.run_free)
        self._check(call_interruptibly(_library.begin, model.pointer, byref(start), byref(self._state)))

    def _check(self, reply: Reply) -> int:
        return reply.check(RunError, self._warns)

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the run's memory now, and not when Python collects it."""
        self._state = None

    def _open(self) -> Pointer:
        if self._state is None:
            raise UsageError(_("the run is closed"))
        return self._state

    def _advance(self, steps: int, until: float) -> bool:
        with self._lock:
            return self._check(call_interruptibly(_library.advance, self._open(), steps, until)) != FINISHED

    def step(self, count: int = 1) -> bool:
        """Takes so many steps, or as many as are left. Returns False if the run was over already."""
        if count < 0:
            raise UsageError(_("a run cannot step backwards"))
        return self._advance(min(operator.index(count), _ALL_STEPS), math.inf)

    def advance(self, until: float = math.inf) -> bool:
        """Goes on to the last step that does not pass a time, or to the end. Returns False if the run was over already."""
        return self._advance(_ALL_STEPS, float(until))

    def __iter__(self) -> Iterator[float]:
        yield self.time
        while self.step():
            yield self.time

    @property
    def time(self) -> float:
        return float(self["TIME"])

    @property
    def finished(self) -> bool:
        """Tells whether the present step is the last."""
        return not self._advance(0, math.inf)

    def __contains__(self, name: str) -> bool:
        return self._model.find(name) is not None

    def __getitem__(self, name: str) -> Any:
        """Returns a float, or a copy of an array."""
        place = self._model.place(name)
        values = (c_double * place.size)()
        with self._lock:
            if _library.read(self._open(), place.handle, values, place.size) != OK:
                self._advance(0, math.inf)  # This raises the run's fault, with its message.
        return np.ctypeslib.as_array(values).reshape(place.variable.shape) if place.variable.shape else values[0]

    def __setitem__(self, name: str, value: object) -> None:
        settings = [(self._model.place(setting.name), setting) for setting in read_setting(name, value)]
        for place, setting in settings:
            if isinstance(setting.value, str):
                raise UsageError(_("{name} must be a number, or a regular array of numbers").format(name=setting.name))
            setting.check_shape(place)
        for place, setting in settings:
            values = np.empty(place.size)
            values[:] = np.ravel(setting.value)
            with self._lock:
                self._check(call(_library.write, self._open(), place.handle, values.ctypes.data, values.size))

    @property
    def summary(self) -> dict[str, float]:
        """This is the time, and what a scheme has measured so far, by names such as "QWAIT(DESK)". It is empty with no scheme."""
        measures, count = POINTER(MeasureStruct)(), c_size_t()
        with self._lock, Context() as context:
            self._check(context.call(_library.summary, self._open(), byref(measures), byref(count)))
            return {_library.decode(measures[i].name): measures[i].value for i in range(count.value)}


class Recorder(Run):
    """This run is taken to its end in one go, for a Result."""

    def record(self, handles: Handles) -> tuple[Numbers, RunError | None]:
        """Returns its rows, with any fault that cut it short."""
        rows = np.empty((1 + _FIRST_BUFFER_VALUES // len(handles), len(handles)))
        filled, count, status, fault = 0, c_size_t(), OK, None
        while status == OK:
            if filled == len(rows):
                rows.resize((2 * filled, len(handles)), refcheck=False)
            reply = call_interruptibly(_library.record, self._open(), handles.ctypes.data, len(handles),
                                       rows.ctypes.data + filled * rows.strides[0], len(rows) - filled, byref(count))
            filled, status = filled + count.value, reply.status
            try:
                self._check(reply)
            except RunError as error:
                fault = error
        rows.resize((filled, len(handles)), refcheck=False)
        return rows, fault

    def record_end(self, handles: Handles) -> Numbers:
        """Returns one row, for its last step."""
        self.advance()
        row = np.empty((1, len(handles)))
        for place, handle in enumerate(handles.tolist()):
            _library.read(self._open(), handle, row[0, place:].ctypes.data, 1)
        return row
