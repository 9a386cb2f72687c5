"""Reads the argument `set`. A value is given to a run as it starts where that is possible, and otherwise is compiled in."""
from __future__ import annotations

from collections.abc import Iterator, Sequence
from ctypes import c_double, c_size_t
from itertools import compress, product
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._compiled import Compiled, Place, element_name, quoted, subscripts_of
from ._library import Numbers, StartStruct, _
from ._options import Named, assignment, is_named, to_items, to_numbers
from .errors import UsageError


class Setting(NamedTuple):
    name: str
    value: float | str | Numbers

    def fits(self, place: Place) -> bool:
        """A list may be flat, as in a model, and one number serves every element."""
        return isinstance(self.value, (float, str)) or self.value.shape in (place.variable.shape, (place.size,))

    def can_start(self, place: Place | None) -> bool:
        """Tells whether a run can take the value as it starts."""
        return place is not None and place.is_parameter and not isinstance(self.value, str) and self.fits(place)

    def check_shape(self, place: Place | None) -> None:
        if place and not self.fits(place):
            raise UsageError(_("{name} has the shape {shape}, and the values have the shape {given}").format(
                name=self.name, shape=place.variable.shape, given=np.shape(self.value)))

    def has_gaps(self) -> bool:
        return not isinstance(self.value, str) and not np.isfinite(self.value).all()

    def word(self, name: str) -> str:
        """Returns the option that compiles it in, under a spelling of its name."""
        if self.has_gaps():
            raise UsageError(_("the value for {name} is not a finite number").format(name=self.name))
        return "--set=" + assignment(name, self.value if isinstance(self.value, str) else np.ravel(self.value))

    def elements(self, place: Place, is_wanted: NDArray[np.bool_]) -> Iterator[Setting]:
        variable = place.variable
        subscripts = product(*subscripts_of(variable))
        for where, number in compress(zip(subscripts, np.ravel(self.value).tolist()), is_wanted.flat):
            yield Setting(element_name(quoted(variable.name), where), number)

    def owner(self, model: Compiled) -> str:
        """Settings that may concern the same elements have the same owner."""
        place = model.find(self.name) or model.find(self.name.partition("(")[0])
        return place.variable.name if place else self.name


def _is_numbered(axis: Any) -> bool:
    return bool(axis.dtype.kind == "i" and axis.tolist() == list(range(len(axis))))


def _labelled_items(name: str, value: Any) -> list[tuple[Sequence[object], object]] | None:
    """Returns None for a plain array. Numbers in an index are refused, since they may count from 0 or from 1, or be labels."""
    axes = getattr(value, "axes", None)
    if axes is None:
        return [(key if isinstance(key, tuple) else (key,), each) for key, each in value.items()] if is_named(value) else None
    if all(map(_is_numbered, axes)):
        return None
    keys = [tuple(part for key in place for part in (key if isinstance(key, tuple) else (key,))) for place in product(*axes)]
    if len(set(keys)) < len(keys) or not all(isinstance(part, str) for key in keys for part in key):
        raise UsageError(_("the index of {name} must hold distinct labels, as texts; or else give a dict or a plain array").format(
            name=name))
    return list(zip(keys, to_numbers(value, name).flat))


def read_setting(name: str, value: object) -> Iterator[Setting]:
    if isinstance(value, (float, str)):
        yield Setting(name, value)
    elif (items := _labelled_items(name, value)) is not None:
        for subscripts, each in items:
            yield from read_setting(element_name(name, subscripts), each)
    else:
        array = to_numbers(value, name)
        yield Setting(name, array if array.ndim else float(array))


def read_settings(given: Named | None) -> list[Setting]:
    """The values are copied, so a later change to the caller's arrays does not reach a result."""
    return [] if given is None else [setting for name, value in to_items(given, "set") for setting in read_setting(name, value)]


def _whole(name: str, value: object, least: int) -> int:
    if not (isinstance(value, Integral) and least <= int(value) < 2**64):
        raise UsageError(_("{name} takes a whole number from {least} to 2^64-1, not {value!r}").format(name=name, least=least, value=value))
    return int(value)


def make_start(model: Compiled, settings: Sequence[Setting], seed: int | None, replication: int | None) -> StartStruct:
    """Each setting must be one that can start a run."""
    handles: list[int] = []
    values: list[float] = []
    for name, value in settings:
        place = model.place(name)
        handles += range(place.handle, place.handle + place.size)
        values += [value] * place.size if isinstance(value, float) else np.ravel(value).tolist()
    return StartStruct((c_size_t * len(handles))(*handles), (c_double * len(values))(*values), len(values), seed is not None,
                       0 if seed is None else _whole("seed", seed, 0), 0 if replication is None else _whole("replication", replication, 1))
