"""libimitak's functions, as imitak.h declares them, and the turning of their messages into exceptions and warnings."""
from __future__ import annotations

import ctypes
import gettext
import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .errors import Error, ModelError, ModelWarning, UnknownName, UsageError

Numbers = NDArray[np.float64]
Handles = NDArray[np.uintp]

PACKAGE = Path(__file__).parent
OK, FINISHED, FAILED, UNKNOWN_NAME, REFUSED, NO_MEMORY, INTERRUPTED = range(7)
ERROR, WARNING, NOTE = range(3)

_ = gettext.translation("imitak", PACKAGE / "share/locale", fallback=True).gettext


class VariableStruct(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("units", c_char_p), ("description", c_char_p), ("kind", c_int), ("is_parameter", c_int),
                ("rank", c_size_t), ("extents", POINTER(c_uint32)), ("handle", c_size_t), ("count", c_size_t)]


class StartStruct(ctypes.Structure):
    _fields_ = [("handles", POINTER(c_size_t)), ("values", POINTER(c_double)), ("count", c_size_t), ("has_seed", c_int),
                ("seed", c_uint64), ("replication", c_uint64)]


class MeasureStruct(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_double)]


# The library finds its macros and its messages from its own real place.
_LIBRARY = ctypes.CDLL(str((PACKAGE / "lib/libimitak.so.1").resolve()))


def _declare(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = _LIBRARY["imitak_" + name]
    function.restype, function.argtypes = result, parameters
    return function


_P = c_void_p
_version = _declare("version", c_char_p)
_context_new = _declare("context_new", _P)
_context_free = _declare("context_free", None, _P)
_message = _declare("message", c_char_p, _P, c_size_t, _P)
_interrupt_on_sigint = _declare("interrupt_on_sigint", None, _P)
load = _declare("load", c_int, _P, c_char_p, c_char_p, _P, _P)
change = _declare("change", c_int, _P, _P, _P, _P)
model_free = _declare("model_free", None, _P)
rerun = _declare("rerun", c_char_p, _P, c_size_t)
file = _declare("file", c_char_p, _P, c_size_t)
variable = _declare("variable", c_int, _P, c_size_t, _P)
column = _declare("column", c_int, _P, c_size_t, _P)
find = _declare("find", c_int, _P, _P, c_char_p, _P)
label = _declare("label", c_char_p, _P, c_size_t, c_size_t, c_size_t)
begin = _declare("begin", c_int, _P, _P, _P, _P)
run_free = _declare("run_free", None, _P)
advance = _declare("advance", c_int, _P, _P, c_uint64, c_double)
record = _declare("record", c_int, _P, _P, _P, c_size_t, _P, c_size_t, _P)
read = _declare("read", c_int, _P, c_size_t, _P, c_size_t)
write = _declare("write", c_int, _P, _P, c_size_t, _P, c_size_t)
summary = _declare("summary", c_int, _P, _P, _P, _P)
experiment_new = _declare("experiment_new", c_int, _P, _P, _P, _P, _P, c_size_t, _P, _P)
experiment_free = _declare("experiment_free", None, _P)
evaluate = _declare("evaluate", c_int, _P, _P, _P, c_size_t, _P)
command = _declare("command", c_int, _P, _P, c_char_p, _P, c_char_p, _P)
report = _declare("report", c_int, _P, _P, _P, _P, c_char_p, _P)


def version() -> str:
    return decode(_version())


def decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    """C would take a NUL for the end, and pass over the rest without a word."""
    if "\0" in text:
        raise UsageError(_("a text cannot hold a NUL character"))
    return text.encode("utf-8", "surrogateescape")


def words(texts: Iterable[str]) -> ctypes.Array[c_char_p]:
    """Returns a list that ends with NULL."""
    encoded = [encode(text) for text in texts]
    return (c_char_p * (len(encoded) + 1))(*encoded)


class Pointer(c_void_p):
    """An object of the library, which is freed with the last reference to it. A call in progress holds one."""

    def __init__(self, free: Callable[..., Any]) -> None:
        super().__init__()
        self._free = free

    def __del__(self) -> None:
        self._free(self)


class Context:
    """Takes a context of the library for one `with` block, so that neither another thread nor a signal's handler can disturb it."""

    __slots__ = ("_pointer",)
    _idle: list[Pointer] = []

    def __enter__(self) -> Context:
        try:
            self._pointer = self._idle.pop()
        except IndexError:
            self._pointer = Pointer(_context_free)
            self._pointer.value = _context_new()
        if not self._pointer:
            raise MemoryError
        return self

    def __exit__(self, *exception: object) -> None:
        self._idle.append(self._pointer)

    def call(self, function: Callable[..., Any], *arguments: object) -> Reply:
        return self._reply(function(self._pointer, *arguments))

    def call_interruptibly(self, function: Callable[..., Any], *arguments: object) -> Reply:
        """This is for a call that may be long. Python gives Ctrl-C to its main thread alone."""
        if threading.current_thread() is not threading.main_thread():
            return self.call(function, *arguments)
        try:
            _interrupt_on_sigint(self._pointer)
            return self.call(function, *arguments)
        finally:
            _interrupt_on_sigint(None)

    def _reply(self, status: int) -> Reply:
        messages: list[tuple[int, str]] = []
        severity = c_int()
        while (text := _message(self._pointer, len(messages), ctypes.byref(severity))) is not None:
            messages.append((severity.value, decode(text)))
        return Reply(status, messages)


def call(function: Callable[..., Any], *arguments: object) -> Reply:
    with Context() as context:
        return context.call(function, *arguments)


def call_interruptibly(function: Callable[..., Any], *arguments: object) -> Reply:
    with Context() as context:
        return context.call_interruptibly(function, *arguments)


def call_for_text(function: Callable[..., Any], *arguments: object) -> tuple[Reply, str]:
    text = c_char_p()
    with Context() as context:
        return context.call_interruptibly(function, *arguments, ctypes.byref(text)), decode(text.value or b"")


def texts(function: Callable[..., Any], model: Pointer) -> tuple[str, ...]:
    """Returns all that a function gives for the indices from 0 up."""
    found: list[str] = []
    while (text := function(model, len(found))) is not None:
        found.append(decode(text))
    return tuple(found)


def warn(text: str) -> None:
    """The warning names the user's line, however deep in the package it is given."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, ModelWarning, level)


class Reply(NamedTuple):
    status: int
    messages: list[tuple[int, str]]  # Each has its severity and its text.

    def check(self, fault: type[Error] = ModelError, warns: bool = True) -> int:
        """Raises the call's exception, with all that it said, or else gives its warnings and returns its status."""
        if self.status == INTERRUPTED:
            raise KeyboardInterrupt
        if self.status not in (OK, FINISHED):
            kinds = {UNKNOWN_NAME: UnknownName, REFUSED: UsageError, NO_MEMORY: MemoryError}
            raise kinds.get(self.status, fault)("\n".join(text for severity, text in self.messages))
        for severity, text in self.messages:
            if warns and severity != NOTE:
                warn(text)
        return self.status

    def without(self, part: str) -> Reply:
        return Reply(self.status, [(severity, text.replace(part, "")) for severity, text in self.messages])
