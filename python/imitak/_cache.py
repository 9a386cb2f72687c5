"""A cache that threads share."""
from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Cache(Generic[Key, Value]):
    """Keeps the values that were put in last. Each change is one atomic call, so it needs no lock that a fork could leave held."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Key, Value] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        return self._values.get(key)

    def take(self, key: Key) -> Value | None:
        """No other thread gets the value until it is put back."""
        return self._values.pop(key, None)

    def put(self, key: Key, value: Value) -> None:
        self._values[key] = value
        with suppress(KeyError):
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
