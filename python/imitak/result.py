"""The table of one whole run."""
from __future__ import annotations

import os
import re
from collections.abc import Iterator
from ctypes import byref
from typing import Any

import numpy as np

from . import _library
from ._compiled import Compiled
from ._library import FAILED, Handles, Numbers, Reply, StartStruct
from ._options import Words, to_words
from ._scenario import Scenario
from ._text import table_text
from .errors import ModelError, UnknownName
from .picture import Picture
from .run import Recorder


def make_result(scenario: Scenario) -> Result:
    """A scheme that prints nothing gives one row with its summary, as it does in CSV."""
    model, start = scenario.prepare()
    run = Recorder(model, start)
    titles, handles = model.columns
    if len(titles) == 1 and run.summary:
        run.advance()
        summary = run.summary
        return Result(scenario, tuple(summary), np.array([list(summary.values())]), summary, has_only_end=True)
    rows, fault = run.record(handles)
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
        return name in self._titles or self._scenario.prepare()[0].find(name) is not None

    def __getitem__(self, name: str) -> Numbers:
        """An array's own dimensions come after that of time."""
        if name in self._titles:
            return self._rows[:, self._titles.index(name)].copy()
        model, start = self._scenario.prepare()
        place = model.find(name)
        if place is None:
            return self._expression(name, model)
        wanted, printed = place.handles(), model.columns[1]
        order = np.argsort(printed)
        columns = order[np.searchsorted(printed, wanted, sorter=order) % len(printed)]
        rows = self._rows[:, columns] if np.array_equal(printed[columns], wanted) else self._repeat(model, start, wanted)
        return rows.reshape(len(rows), *place.variable.shape)

    def _repeat(self, model: Compiled, start: StartStruct, handles: Handles) -> Numbers:
        """The run's warnings, and any fault that ended it, have been reported already."""
        run = Recorder(model, start, warns=False)
        rows, fault = (run.record_end(handles), None) if self._has_only_end else run.record(handles)
        if fault and len(rows) < len(self._rows):
            raise fault
        return rows

    def _expression(self, text: str, own: Compiled) -> Numbers:
        """A text of words alone was meant for a name, so its error is that of one."""
        variant = self._scenario.variant.amend(to_words({"print": text}))
        try:
            model, start = self._scenario._replace(variant=variant).prepare()
        except ModelError as error:
            failure = UnknownName(str(error))
        else:
            handles = model.columns[1][1:]
            rows = self._repeat(model, start, handles) if len(handles) else self._rows[:, :1].copy()
            return rows[:, 0] if len(handles) <= 1 else rows
        if re.fullmatch(r"[\w ]+", text):
            own.place(text)
        raise failure

    def to_pandas(self) -> Any:
        """Returns a DataFrame of the printed columns, whose index is the time."""
        import pandas  # type: ignore[import]

        return pandas.DataFrame(self._rows[:, 1:], pandas.Index(self.time, name=self._titles[0]), list(self.columns), copy=True)

    def _report(self, words: Words, form: bytes | None) -> tuple[Reply, str]:
        model, start = self._scenario.prepare()
        return _library.call_for_text(_library.report, model.pointer, byref(start), _library.words(words), form)

    def save(self, *paths: str | os.PathLike[str], **options: object) -> None:
        """Writes the reports of `imitak run -o`, each in the format of its extension. It takes `split` and `digits`."""
        self._report(to_words({"output": paths}) + to_words(options), None)[0].check(warns=False)

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the plain table if there is nothing to draw, or the model can no longer be read."""
        try:
            reply, text = self._report((), b"svg")
        except ModelError:
            return None
        if reply.status != FAILED:
            reply.check(warns=False)
        return Picture(text).svg if text else None

    def __repr__(self) -> str:
        return table_text(self._titles, self._rows)
