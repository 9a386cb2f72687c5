"""Reads the argument `set`. A value is given to a run as it starts where that is possible, and otherwise is compiled in."""
from __future__ import annotations

from collections.abc import Iterator, Sequence
from ctypes import c_double, c_size_t
from itertools import compress, product
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ._library import Numbers, StartStruct, _
from ._options import Named, assignment, is_named, to_numbers
from .errors import UsageError
from .variable import Variable

if TYPE_CHECKING:
    from .model import Model


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _element(name: str, subscripts: Sequence[object]) -> str:
    return f"{name}({','.join(_quoted(each) if isinstance(each, str) else str(each) for each in subscripts)})"


class Setting(NamedTuple):
    name: str
    value: float | str | Numbers

    def words(self, model: Model | None) -> list[str]:
        """Returns the options that compile it in. A list cannot pass over the holes of an array, so there each element has its own."""
        value = self.value
        if isinstance(value, str):
            return ["--set=" + assignment(self.name, value)]
        variable = model._find(self.name) if model and np.ndim(value) else None
        name = _quoted(variable.name) if variable and variable.shape else self.name
        numbers = np.ravel(value)
        if np.isfinite(numbers).all():
            return ["--set=" + assignment(name, numbers)]
        is_defined = ~np.isnan(np.ravel(model[self.name])) if model and variable and self.fits(variable) else np.full(len(numbers), True)
        if not variable or not np.isfinite(numbers[is_defined]).all():
            raise UsageError(_("the value for {name} is not a finite number").format(name=self.name))
        places = product(*(labels or range(1, extent + 1) for labels, extent in zip(variable.labels, variable.shape)))
        return ["--set=" + assignment(_element(name, place), number) for place, number in compress(zip(places, numbers), is_defined)]

    def array_name(self) -> str:
        """Settings that may concern the same elements have the same one of these."""
        return self.name.partition("(")[0].partition("[")[0].strip().casefold()

    def fits(self, variable: Variable) -> bool:
        """A list may be flat, as in a model, and one number serves every element."""
        value = self.value
        return isinstance(value, (float, str)) or value.shape in (variable.shape, (variable._count,))

    def can_start(self, variable: Variable) -> bool:
        """Tells whether a run can take the value as it starts."""
        return variable._is_parameter and not isinstance(self.value, str) and self.fits(variable)

    def check_shape(self, variable: Variable | None) -> None:
        if variable and not self.fits(variable):
            raise UsageError(_("{name} has the shape {shape}, and the values have the shape {given}").format(
                name=self.name, shape=variable.shape, given=getattr(self.value, "shape")))


def _has_labels(value: Any) -> bool:
    """A Series or a DataFrame whose rows and columns are only numbered is a plain array."""
    axes = getattr(value, "axes", None)
    return is_named(value) and (axes is None or any(axis.dtype.kind == "O" for axis in axes))


def _elements(name: str, value: Any) -> Iterator[tuple[str, object]]:
    for key, each in (value.stack(dropna=False) if hasattr(value, "columns") else value).items():
        yield _element(name, key if isinstance(key, tuple) else (key,)), each


def read_setting(name: str, value: object) -> Iterator[Setting]:
    if not isinstance(name, str):
        raise UsageError(_("a name must be a text, not {name!r}").format(name=name))
    if isinstance(value, (float, str)):
        yield Setting(name, value)
    elif _has_labels(value):
        for element, each in _elements(name, value):
            yield from read_setting(element, each)
    else:
        array = to_numbers(value, name)
        yield Setting(name, array if array.ndim else float(array))


def read_settings(given: Named | None) -> list[Setting]:
    """The values are copied, so a later change to the caller's arrays does not reach a result."""
    if given is not None and not is_named(given):
        raise UsageError(_("{name} takes a dict").format(name="set"))
    return [setting for name, value in (() if given is None else given.items()) for setting in read_setting(name, value)]


def _whole(name: str, value: object, least: int) -> int:
    if not (isinstance(value, Integral) and least <= int(value) < 2**64):
        raise UsageError(_("{name} takes a whole number from {least} to 2^64-1, not {value!r}").format(name=name, least=least, value=value))
    return int(value)


def make_start(settings: Sequence[tuple[Variable, Setting]], seed: int | None, replication: int | None) -> StartStruct:
    handles: list[int] = []
    values: list[float] = []
    for variable, (name, value) in settings:
        assert not isinstance(value, str)
        handles += range(variable._handle, variable._handle + variable._count)
        values += [value] * variable._count if isinstance(value, float) else value.ravel().tolist()
    return StartStruct((c_size_t * len(handles))(*handles), (c_double * len(values))(*values), len(values), seed is not None,
                       0 if seed is None else _whole("seed", seed, 0), 0 if replication is None else _whole("replication", replication, 1))
