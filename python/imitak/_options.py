"""Turns keyword arguments into the words of the command line, which the library parses and checks."""
from __future__ import annotations

import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeGuard

import numpy as np

from ._library import Numbers, _
from .errors import UsageError


class Named(Protocol):
    """This is a dict, a pandas Series or anything else that pairs names with values."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


def is_named(value: object) -> TypeGuard[Named]:
    return hasattr(value, "items")


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes)) and getattr(value, "ndim", 1) > 0


def to_numbers(value: object, name: str) -> Numbers:
    """Returns a copy. NumPy by itself would also take None, dates, complex numbers and texts for real numbers."""
    try:
        array = np.where(value.mask, np.nan, value.data) if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
        if array.dtype.kind in "biuf" or (array.dtype.kind == "O" and all(isinstance(each, numbers.Number) for each in array.flat)):
            return np.array(array, np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        pass
    raise UsageError(_("{name} must be a number, or a regular array of numbers").format(name=name))


def spell(value: object, name: str) -> str:
    """A whole number gets no point, so that `runs=1e4` is a count."""
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, numbers.Integral):
        return str(int(value))
    number = to_numbers(value, name)
    if number.ndim:
        raise UsageError(_("{name} must be a single number").format(name=name))
    return repr(float(number)).removesuffix(".0")


def assignment(name: str, value: object, separator: str = "/") -> str:
    values = value if is_list(value) else [value]
    return f"{name}={separator.join(spell(each, name) for each in values)}"


def _values(keyword: str, value: object) -> Iterator[str]:
    if is_named(value):
        yield from (assignment(name, each, ":" if keyword == "free" else "/") for name, each in value.items())
    else:
        yield from (spell(each, keyword) for each in (value if is_list(value) else [value]))


def to_words(options: Mapping[str, object]) -> tuple[str, ...]:
    """True gives a flag, and None or False nothing. A list or a dict repeats the option for each of its items."""
    words: list[str] = []
    for keyword, value in options.items():
        if value is None or value is False or value is np.False_:
            continue
        option = "--" + keyword.replace("_", "-")
        words += [option] if value is True or value is np.True_ else [f"{option}={text}" for text in _values(keyword, value)]
    return tuple(words)
