"""Calls one of the program's commands on a model."""
from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from . import _library
from ._library import ERROR, FAILED, OK, WARNING, Messages, Numbers, Pointer, _, call_interruptibly
from ._options import Named, is_named, to_numbers
from .errors import UsageError
from .report import Report

AnyReport = TypeVar("AnyReport", bound=Report)


def _read_series(name: str, series: Any) -> str | Numbers:
    """Returns FILE:TITLE as it is, or else a row of a time and a value for each observation."""
    if isinstance(series, (str, os.PathLike)):
        return os.fsdecode(series)
    if is_named(series):
        points = list(series.items())
        series = ([time for time, value in points], [value for time, value in points])
    if not isinstance(series, tuple) or len(series) != 2:
        raise UsageError(_("the data for {name} must be a file, a pandas Series, or a tuple of times and values").format(name=name))
    times, values = to_numbers(series[0], _("the times of {name}").format(name=name)), to_numbers(series[1], name)
    if times.ndim != 1 or times.shape != values.shape or not np.isfinite(times).all() or np.isinf(values).any():
        raise UsageError(_("the data for {name} must have one finite time for each value, and no infinite value").format(name=name))
    return np.column_stack([times, values])[~np.isnan(values)]


def read_matches(match: Named) -> dict[str, str | Numbers]:
    if not is_named(match):
        raise UsageError(_("{name} takes a dict").format(name="match"))
    return {name: _read_series(name, series) for name, series in match.items()}


@contextmanager
def _as_files(matches: dict[str, str | Numbers]) -> Iterator[tuple[list[str], str]]:
    """A fit reads its data from files. Gives the words that name those, and the folder of the ones that were made for it."""
    if all(isinstance(series, str) for series in matches.values()):
        yield [f"--match={name}={series!s}" for name, series in matches.items()], ""
        return
    with tempfile.TemporaryDirectory() as folder:
        words = []
        for number, (name, series) in enumerate(matches.items(), 1):
            if not isinstance(series, str):
                path = Path(folder, f"match{number}.csv")
                np.savetxt(path, series, "%.17e", ",", header="TIME,VALUE", comments="")
                series = f"{path}:VALUE"
            words.append(f"--match={name}={series}")
        yield words, folder + os.sep


class Command(NamedTuple):
    model: Pointer
    name: str
    words: tuple[str, ...]
    matches: dict[str, str | Numbers]

    def _call(self, form: str) -> tuple[int, Messages, str]:
        text = c_char_p()
        with _as_files(self.matches) as (words, folder):
            status = call_interruptibly(_library.command, self.model, self.name.encode(), _library.words([*self.words, *words]),
                                        form.encode(), byref(text))
            said = [(severity, message.replace(folder, "")) for severity, message in _library.messages()]
            return status, said, _library.decode(text.value or b"")

    def text(self, form: str) -> str:
        status, said, text = self._call(form)
        _library.conclude(status, said)
        return text

    def _repeat(self, form: str) -> str:
        """The first call has written the files and given the warnings."""
        words = tuple(word for word in self.words if not word.startswith(("--output=", "--save=")))
        status, said, text = self._replace(words=words)._call(form)
        _library.conclude(status, said, warns=False)
        return text

    def report(self, kind: type[AnyReport]) -> AnyReport:
        """A study of which only some runs fail is still an answer, so their errors become one warning."""
        status, said, text = self._call("json")
        document = json.loads(text) if status == OK and text else {}
        if status == OK and (not document or document["runs"][0]["status"] != "finished"):
            status = FAILED
        errors = "\n".join(message for severity, message in said if severity == ERROR)
        if status == OK and errors:
            said = [(severity, message) for severity, message in said if severity != ERROR] + [(WARNING, errors)]
        _library.conclude(status, said)
        return kind(document, self._repeat)
