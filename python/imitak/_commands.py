"""Calls one of the program's commands on a model."""
from __future__ import annotations

import json
import os
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from . import _library
from ._library import ERROR, FAILED, OK, WARNING, Reply
from ._options import Named, Words, to_items
from ._scenario import Variant
from ._series import Series, as_files, read_series
from .report import Report

AnyReport = TypeVar("AnyReport", bound=Report)


class Match(NamedTuple):
    expression: str
    data: str | Series  # A text is FILE:TITLE.


def read_matches(match: Named, respell: Callable[[str], str]) -> tuple[Match, ...]:
    return tuple(Match(respell(name), os.fsdecode(data) if isinstance(data, (str, os.PathLike)) else read_series(name, data))
                 for name, data in to_items(match, "match"))


class Command(NamedTuple):
    variant: Variant
    name: str
    words: Words
    matches: tuple[Match, ...] = ()

    def _call(self, form: str) -> tuple[Reply, str]:
        with as_files([data._replace(title="VALUE") for expression, data in self.matches if isinstance(data, Series)]) as (paths, folder):
            lent = iter(paths)
            matches = [f"--match={name}={data if isinstance(data, str) else next(lent) + ':VALUE'}" for name, data in self.matches]
            reply, text = _library.call_for_text(_library.command, self.variant.compile().pointer, self.name.encode(),
                                                 _library.words([*self.words, *matches]), form.encode())
        return reply.without(folder), text

    def text(self, form: str, warns: bool = True) -> str:
        reply, text = self._call(form)
        reply.check(warns=warns)
        return text

    def repeat(self, form: str) -> str:
        """The first call has written the files and given the warnings."""
        words = tuple(word for word in self.words if not word.startswith(("--output=", "--save=", "--split")))
        return self._replace(words=words).text(form, warns=False)

    def report(self, kind: type[AnyReport]) -> AnyReport:
        """A study of which only some runs fail is still an answer, so their errors become one warning."""
        (status, messages), text = self._call("json")
        document = json.loads(text) if status == OK and text else {}
        if status == OK and (not document or document["runs"][0]["status"] != "finished"):
            status = FAILED
        errors = "\n".join(message for severity, message in messages if severity == ERROR)
        if status == OK and errors:
            messages = [(severity, message) for severity, message in messages if severity != ERROR] + [(WARNING, errors)]
        Reply(status, messages).check()
        return kind(document, self.repeat)
