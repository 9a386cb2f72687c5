"""Time series that are given as Python objects. The library reads data from files, so each is lent to it as one."""
from __future__ import annotations

import csv
import os
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from ._library import _
from ._options import to_items, to_numbers
from .errors import UsageError


class Series(NamedTuple):
    title: str
    points: tuple[tuple[float, float], ...]  # Each has a time and a value.


def read_series(title: str, data: Any) -> Series:
    """NaN is a gap, and is left out."""
    if isinstance(data, Mapping):
        data = (list(data.keys()), list(data.values()))
    elif hasattr(data, "axes"):
        if hasattr(data.index, "step") and data.index.name is None:
            raise UsageError(_("the index of {name} only numbers the rows; make the time its index, as set_index does").format(name=title))
        data = (data.index, data)
    if not isinstance(data, tuple) or len(data) != 2:
        raise UsageError(_("the data for {name} must be a file, a pandas Series, or a tuple of times and values").format(name=title))
    times, values = to_numbers(data[0], _("the times of {name}").format(name=title)), to_numbers(data[1], title)
    if times.ndim != 1 or times.shape != values.shape or not np.isfinite(times).all() or np.isinf(values).any():
        raise UsageError(_("the data for {name} must have one finite time for each value, and no infinite value").format(name=title))
    known = ~np.isnan(values)
    return Series(title, tuple(sorted(zip(times[known].tolist(), values[known].tolist()), key=lambda point: point[0])))


def read_supplied(data: Any) -> tuple[Series, ...]:
    """A series with no values is passed over, as it is in a file."""
    items = to_items({data.name: data} if getattr(data, "ndim", 2) == 1 else data, "data")
    supplied = tuple(series for title, each in items if (series := read_series(title, each)).points)
    titles = Counter(title.casefold() for title, points in supplied)
    for title, points in supplied:
        if titles[title.casefold()] > 1 or len(dict(points)) < len(points):
            raise UsageError(_("the data have two values of {name} for one time").format(name=title))
    return supplied


@contextmanager
def as_files(series: Sequence[Series], encoding: str = "utf-8") -> Iterator[tuple[list[str], str]]:
    """Gives the paths, and the part of them that means nothing to the user."""
    if not series:
        yield [], ""
        return
    with tempfile.TemporaryDirectory() as folder:
        paths = [os.path.join(folder, f"series{number}.csv") for number in range(1, len(series) + 1)]
        for path, (title, points) in zip(paths, series):
            with open(path, "w", encoding=encoding, newline="") as file:
                # With an exponent, no number can be taken for a date or for one with a separator of thousands.
                rows = ((f"{time:.17e}", f"{value:.17e}") for time, value in points)
                csv.writer(file).writerows([("t" if title.casefold() == "time" else "time", title), *rows])
        yield paths, folder + os.sep
