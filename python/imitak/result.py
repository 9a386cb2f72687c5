"""The table of one whole run."""
from __future__ import annotations

import os
from collections.abc import Iterator
from ctypes import byref, c_char_p
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _library
from ._library import FAILED, Handles, Numbers, StartStruct, call_interruptibly
from ._options import to_words
from ._settings import Setting
from .errors import ModelError, UnknownName
from .report import table_text
from .run import Run

if TYPE_CHECKING:
    from .model import Model


class Scenario(NamedTuple):
    """This is all that a run is made from, so that it can be made again with the same numbers."""

    model: Model
    words: tuple[str, ...]
    settings: list[Setting]
    seed: int | None
    replication: int | None

    def prepare(self) -> tuple[Model, StartStruct]:
        return self.model._prepare(self.words, self.settings, self.seed, self.replication)


def make_result(scenario: Scenario) -> Result:
    """A scheme that prints nothing gives one row with its summary, as it does in CSV."""
    model, start = scenario.prepare()
    run = Run(model, start)
    titles, handles = model._columns
    if len(titles) == 1 and run.summary:
        run.advance()
        summary = run.summary
        return Result(scenario, tuple(summary), np.array([list(summary.values())]), summary, has_only_end=True)
    rows, fault = run._record(handles)
    result = Result(scenario, titles, rows, run.summary, has_only_end=False)
    if fault:
        fault.result = result
        raise fault
    return result


class Result:
    """`Model.run` gives one. `result[name]` is an array with a value for each time.

    It keeps the columns that the model prints. Any other variable or expression is got by making the same run again.
    """

    def __init__(self, scenario: Scenario, titles: tuple[str, ...], rows: Numbers, summary: dict[str, float], has_only_end: bool) -> None:
        self._scenario, self._titles, self._rows, self._has_only_end = scenario, titles, rows, has_only_end
        self.summary = summary  # This is as Run.summary is at the end.

    @property
    def time(self) -> Numbers:
        return self._rows[:, 0].copy()

    @property
    def columns(self) -> tuple[str, ...]:
        """These are the titles of the printed columns, apart from the time."""
        return self._titles[1:]

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __contains__(self, name: str) -> bool:
        return name in self._titles or name in self._scenario.prepare()[0]

    def __getitem__(self, name: str) -> Numbers:
        """An array's own dimensions come after that of time."""
        if name in self._titles:
            return self._rows[:, self._titles.index(name)].copy()
        model, start = self._scenario.prepare()
        if name not in model:
            return self._expression(name)
        variable = model.variable(name)
        wanted, printed = variable._handles(), model._columns[1]
        order = np.argsort(printed)
        places = order[np.searchsorted(printed, wanted, sorter=order) % len(printed)]
        rows = self._rows[:, places] if np.array_equal(printed[places], wanted) else self._repeat(model, start, wanted)
        return rows.reshape(len(rows), *variable.shape)

    def _repeat(self, model: Model, start: StartStruct, handles: Handles) -> Numbers:
        """The run's warnings, and any fault that ended it, have been reported already."""
        run = Run(model, start, warns=False)
        rows, fault = (run._record_end(handles), None) if self._has_only_end else run._record(handles)
        if fault and len(rows) < len(self._rows):
            raise fault
        return rows

    def _expression(self, text: str) -> Numbers:
        scenario = self._scenario
        words = tuple(word for word in scenario.words if not word.startswith(("--print=", "--constants")))
        try:
            model, start = scenario._replace(words=words + to_words({"print": text})).prepare()
        except ModelError as error:
            raise UnknownName(str(error)) from None
        handles = model._columns[1][1:]
        rows = self._repeat(model, start, handles)
        return rows[:, 0] if len(handles) == 1 else rows

    def to_pandas(self) -> Any:
        """Returns a DataFrame of the printed columns, whose index is the time."""
        import pandas  # type: ignore[import]

        return pandas.DataFrame(self._rows[:, 1:], pandas.Index(self.time, name=self._titles[0]), list(self.columns), copy=True)

    def _report(self, words: tuple[str, ...], form: bytes | None) -> tuple[int, str]:
        model, start = self._scenario.prepare()
        text = c_char_p()
        status = call_interruptibly(_library.report, model._pointer, byref(start), _library.words(words), form, byref(text))
        return status, _library.decode(text.value or b"")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the report of `imitak run -o`: a .txt, .csv, .json, .xlsx, .svg or .html file."""
        _library.check(self._report(to_words({"output": path}), None)[0], warns=False)

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the plain table if there is nothing to draw."""
        status, text = self._report((), b"svg")
        if status != FAILED:
            _library.conclude(status, [])
        return text[text.index("<svg"):] if "<svg" in text else None

    def __repr__(self) -> str:
        return table_text(self._titles, self._rows)
