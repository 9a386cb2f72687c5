"""What a model says of one of its variables."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from . import _library
from ._library import Handles, Pointer, VariableStruct, decode

Kind = Literal["level", "rate", "auxiliary", "constant", "table", "memory", "system"]
_KINDS: tuple[Kind, ...] = ("level", "rate", "auxiliary", "constant", "table", "memory", "system")


@dataclass(frozen=True)
class Variable:
    name: str
    kind: Kind
    shape: tuple[int, ...]
    labels: tuple[tuple[str, ...] | None, ...]  # A dimension that has only numbers has None.
    units: str | None
    description: str | None
    _handle: int = field(repr=False, compare=False)
    _count: int = field(repr=False, compare=False)
    _is_parameter: bool = field(repr=False, compare=False)

    def _handles(self) -> Handles:
        return np.arange(self._handle, self._handle + self._count, dtype=np.uintp)


def _labels(model: Pointer, found: VariableStruct, dimension: int) -> tuple[str, ...] | None:
    if _library.label(model, found.handle, dimension, 0) is None:
        return None
    return tuple(decode(_library.label(model, found.handle, dimension, place)) for place in range(found.extents[dimension]))


def describe(model: Pointer, found: VariableStruct) -> Variable:
    return Variable(decode(found.name), _KINDS[found.kind], tuple(found.extents[:found.rank]),
                    tuple(_labels(model, found, dimension) for dimension in range(found.rank)),
                    decode(found.units) if found.units else None, decode(found.description) if found.description else None,
                    found.handle, found.count, bool(found.is_parameter))
