"""A file that has been read, with the compilations that have been made of it."""
from __future__ import annotations

import hashlib
import uuid
import weakref
from ctypes import byref
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from . import _library
from ._cache import Cache
from ._compiled import Compiled
from ._library import Pointer, _, call, encode
from ._options import Words
from ._series import Series, as_files
from .errors import ModelError

_KEPT = 16


class Origin(NamedTuple):
    """This is what `load` was given."""

    path: str
    text: str | None
    words: Words
    series: tuple[Series, ...]

    def absolute(self) -> Origin:
        options = (word.partition("=") for word in self.words)
        words = (f"{option}={Path(value).absolute()}" if option in ("--data", "--changes") else option + sign + value
                 for option, sign, value in options)
        return self._replace(path=str(Path(self.path).absolute()), words=tuple(words))

    def load(self, warns: bool) -> tuple[Compiled, bytes]:
        """Also returns a digest of all the files that were read."""
        pointer = Pointer(_library.model_free)
        given = dict(word.partition("=")[::2] for word in self.words)
        with as_files(self.series, given.get("--data-encoding", given.get("--encoding", "utf-8"))) as (paths, folder):
            words = _library.words([*self.words, *(f"--data={path}" for path in paths)])
            reply = call(_library.load, encode(self.path), None if self.text is None else encode(self.text), words, byref(pointer))
            reply.without(folder).check(warns=warns)
            files = map(Path, _library.texts(_library.file, pointer)[self.text is not None:])
            digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in files if file.is_file())
        return Compiled(pointer), b"".join(digests)


class Source:
    """A pickled one holds no model, and reads its files again when it is first used."""

    _known: weakref.WeakValueDictionary[uuid.UUID, Source] = weakref.WeakValueDictionary()
    _restored: Cache[uuid.UUID, Source] = Cache(_KEPT)

    def __init__(self, identity: uuid.UUID, origin: Origin, digest: bytes) -> None:
        self._identity, self._origin, self._digest = identity, origin, digest
        self._variants: Cache[Words, Compiled] = Cache(_KEPT)
        self._known[identity] = self

    @classmethod
    def read(cls, origin: Origin) -> Source:
        first, digest = origin.load(warns=True)
        source = cls(uuid.uuid4(), origin.absolute(), digest)
        source.first = first
        return source

    @classmethod
    def restore(cls, identity: uuid.UUID, origin: Origin, digest: bytes) -> Source:
        """A process that was forked has it already, and a worker that is sent it with each task reads the files once."""
        source = cls._known.get(identity) or cls(identity, origin, digest)
        cls._restored.put(identity, source)
        return source

    def __reduce__(self) -> tuple[Any, ...]:
        return Source.restore, (self._identity, self._origin, self._digest)

    @property
    def path(self) -> str:
        return self._origin.path

    @cached_property
    def first(self) -> Compiled:
        """This is the model as it was loaded."""
        first, digest = self._origin.load(warns=False)
        if digest != self._digest:
            raise ModelError(_("{path}, or a file that it reads, has changed since the model was loaded").format(path=self.path))
        return first

    def compile(self, words: Words) -> Compiled:
        if not words:
            return self.first
        compiled = self._variants.get(words)
        if compiled is None:
            compiled = Compiled(Pointer(_library.model_free))
            call(_library.change, self.first.pointer, _library.words(words), byref(compiled.pointer)).check()
        self._variants.put(words, compiled)
        return compiled
