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
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import Error, ModelError, ModelWarning, UnknownName, UsageError

Numbers = NDArray[np.float64]
Handles = NDArray[np.uintp]
Messages = list[tuple[int, str]]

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


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.context = Pointer(_context_free)
        self.context.value = _context_new()
        if not self.context:
            raise MemoryError


_thread = _PerThread()


def call(function: Callable[..., Any], *arguments: object) -> int:
    """Calls a function that takes a context, and returns its status."""
    status: int = function(_thread.context, *arguments)
    return status


def call_interruptibly(function: Callable[..., Any], *arguments: object) -> int:
    """Does the same for a call that may be long. Python gives Ctrl-C to its main thread alone."""
    if threading.current_thread() is not threading.main_thread():
        return call(function, *arguments)
    try:
        _interrupt_on_sigint(_thread.context)
        return call(function, *arguments)
    finally:
        _interrupt_on_sigint(None)


def messages() -> Messages:
    """Returns the severity and the text of each message of this thread's last call."""
    found: Messages = []
    severity = c_int()
    while (text := _message(_thread.context, len(found), ctypes.byref(severity))) is not None:
        found.append((severity.value, decode(text)))
    return found


def warn(text: str) -> None:
    """The warning names the user's line, however deep in the package it is given."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, ModelWarning, level)


def exception(status: int, said: Messages, fault: type[Error] = ModelError) -> BaseException:
    """Returns the exception for a call that has not succeeded, with all that it said."""
    kinds = {UNKNOWN_NAME: UnknownName, REFUSED: UsageError, NO_MEMORY: MemoryError}
    return KeyboardInterrupt() if status == INTERRUPTED else kinds.get(status, fault)("\n".join(text for severity, text in said))


def conclude(status: int, said: Messages, fault: type[Error] = ModelError, warns: bool = True) -> int:
    """Raises a call's exception, or else gives its warnings and returns its status."""
    if status not in (OK, FINISHED):
        raise exception(status, said, fault)
    for severity, text in said:
        if warns and severity != NOTE:
            warn(text)
    return status


def check(status: int, fault: type[Error] = ModelError, warns: bool = True) -> int:
    """Concludes this thread's last call."""
    return conclude(status, messages(), fault, warns)
