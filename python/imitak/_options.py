"""Turns keyword arguments into the words of the command line, which the library parses and checks."""
from __future__ import annotations

import numbers
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Protocol, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._library import Numbers, _
from .errors import UsageError

Words = tuple[str, ...]
Names = str | Sequence[str]

# The values of these options may be names. So may the keys of any dict.
_NAMING = ("print", "of", "minimise", "maximise", "minimize", "maximize")
_NUMBER = re.compile(r"[-+.\de]+")
_LIST = re.compile(r"[-+.\de]+(/[-+.\de]+)+")


class Named(Protocol):
    """This is a dict, a pandas Series or anything else that pairs names with values."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


def is_named(value: object) -> TypeGuard[Named]:
    return hasattr(value, "items")


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes)) and getattr(value, "ndim", 1) > 0


def to_name(name: object) -> str:
    if not isinstance(name, str):
        raise UsageError(_("a name must be a text, not {name!r}").format(name=name))
    return name


def to_items(pairs: object, keyword: str) -> list[tuple[str, Any]]:
    if not is_named(pairs):
        raise UsageError(_("{name} takes a dict").format(name=keyword))
    return [(to_name(name), value) for name, value in pairs.items()]


def _with_gaps_as_nan(value: Any) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray):
        return np.where(value.mask, np.nan, value.data)
    array = np.asarray(list(value) if isinstance(value, Iterator) else value)
    return np.where(value.isna(), np.nan, array) if array.dtype.kind == "O" and hasattr(value, "isna") else array


def to_numbers(value: object, name: str) -> Numbers:
    """Returns a copy. NumPy by itself would also take None, dates, complex numbers and texts for real numbers."""
    kind = ""
    with suppress(TypeError, ValueError, OverflowError):
        array = _with_gaps_as_nan(value)
        kind = array.dtype.kind
        if kind in "biuf" or (kind == "O" and all(isinstance(each, numbers.Number) for each in array.flat)):
            return np.array(array, np.float64, order="C")
    if kind in ("M", "m"):
        raise UsageError(_("{name} must be numbers in the model's unit of time, and not dates or durations").format(name=name))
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


def _values(keyword: str, value: object, respell: Callable[[str], str]) -> Iterator[str]:
    if is_named(value):
        for name, each in to_items(value, keyword):
            if keyword == "draw" and not isinstance(each, str):
                raise UsageError(_('draw takes an expression for {name}, such as "UNIFORM(1,2)"').format(name=name))
            yield assignment(respell(name), each, ":" if keyword == "free" else "/")
    else:
        texts = (spell(each, keyword) for each in (value if is_list(value) else [value]))
        yield from map(respell, texts) if keyword in _NAMING else texts


def to_words(options: Mapping[str, object], respell: Callable[[str], str] = str) -> Words:
    """True gives a flag, and None or False nothing. A list or a dict repeats the option for each of its items."""
    words: list[str] = []
    for keyword, value in options.items():
        if value is None or value is False or value is np.False_:
            continue
        option = "--" + keyword.replace("_", "-")
        words += [option] if value is True or value is np.True_ else [f"{option}={text}" for text in _values(keyword, value, respell)]
    return tuple(words)


def _is_overruled(word: str, later: str) -> bool:
    """One number for a whole array keeps its size, so an earlier list or expression still counts after that."""
    option, later_option = word.partition("=")[0], later.partition("=")[0]
    if option != "--set" or later_option != "--set":
        return option == later_option or (option, later_option) == ("--constants", "--print")
    (name, value), (later_name, later_value) = (text.rpartition("=")[::2] for text in (word, later))
    return name == later_name and (_NUMBER.fullmatch(value) is not None or _LIST.fullmatch(later_value) is not None)


def amend(words: Words, more: Words) -> Words:
    """Leaves out what the later words overrule, so that a long chain of changes does not grow."""
    return (*(word for word in words if not any(_is_overruled(word, later) for later in more)), *more) if words else more
