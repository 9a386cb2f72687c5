"""A compiled model, and all that can be asked of it."""
from __future__ import annotations

import os
import uuid
import weakref
from collections.abc import Mapping, Sequence
from ctypes import byref
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _experiment, _library
from ._cache import Cache
from ._commands import Command, read_matches
from ._library import OK, Handles, Pointer, StartStruct, VariableStruct, _, call, check, decode, encode
from ._options import Named, spell, to_words
from ._settings import Setting, make_start, read_settings
from .errors import ModelError, UsageError
from .report import Fit, Optimum, Picture, Report
from .result import Result, Scenario, make_result
from .run import Run
from .variable import Variable, describe

Names = str | Sequence[str]
Words = tuple[str, ...]

# A model keeps so many of the compilations that its calls have needed.
_KEPT_VARIANTS, _KEPT_EXPERIMENTS = 16, 8


class _Origin(NamedTuple):
    """Another process makes the same model from this."""

    identity: uuid.UUID
    path: str
    text: str | None
    words: Words  # These were given as the file was read.
    changes: tuple[Words, ...]


_loaded: weakref.WeakValueDictionary[_Origin, Model] = weakref.WeakValueDictionary()
_restored: Cache[_Origin, Model] = Cache(_KEPT_VARIANTS)


def _load(origin: _Origin) -> Model:
    pointer = Pointer(_library.model_free)
    text = None if origin.text is None else encode(origin.text)
    check(call(_library.load, encode(origin.path), text, _library.words(origin.words), byref(pointer)))
    return Model(pointer, origin)


def _restore(origin: _Origin) -> Model:
    """A process that was forked has the model already, and any other reads its file once."""
    model = _loaded.get(origin)
    if model is None:
        model = _restore(origin._replace(changes=origin.changes[:-1]))._compile(origin.changes[-1]) if origin.changes else _load(origin)
        _restored.put(origin, model)
    return model


def load(path: str | os.PathLike[str], *, text: str | None = None, run: int | str | None = None, set: Named | None = None,
         **options: object) -> Model:
    """Reads a model of any spelling. If `text` is given, it stands for the file, which need not exist.

    `run` chooses a rerun, by its number from 1 or by its title. The other keywords are options of `imitak run`, such as
    `encoding`, `data` and `until`, and hold for every later call.
    """
    settings = read_settings(set)
    origin = _Origin(uuid.uuid4(), os.path.expanduser(os.fsdecode(path)), text, to_words(options), ())
    if isinstance(run, str):
        return _load(origin).change(run=run, set=set)
    changes = tuple(word for setting in settings for word in setting.words(None))
    model = _load(origin._replace(words=origin.words + to_words({"run": run}) + changes))
    model._check_shapes(settings)
    return model


class Model:
    """`imitak.load` makes one. It never changes, so threads may share it.

    Each method takes the options of the command of its name as keywords: `until=14` is `--until 14`, `final=True` is
    `--final`, and `vary={"K": [1, 2]}` is `--vary K=1/2`.
    """

    def __init__(self, pointer: Pointer, origin: _Origin) -> None:
        self._pointer, self._origin = pointer, origin
        self._found: dict[str, Variable] = {}
        self._variants: Cache[Words, Model] = Cache(_KEPT_VARIANTS)
        self._experiments: Cache[_experiment.Question, Pointer] = Cache(_KEPT_EXPERIMENTS)
        _loaded[origin] = self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._origin,)

    def __repr__(self) -> str:
        return f"<imitak.Model {self.path}>"

    @property
    def path(self) -> str:
        return self._origin.path

    @cached_property
    def reruns(self) -> tuple[str, ...]:
        """These are the titles of the file's runs. One that has no title has an empty one."""
        titles: list[str] = []
        while (title := _library.rerun(self._pointer, len(titles))) is not None:
            titles.append(decode(title))
        return tuple(titles)

    @cached_property
    def variables(self) -> Mapping[str, Variable]:
        """These are in the order of their definitions, and then come the system quantities."""
        found, listed = VariableStruct(), list[Variable]()
        while _library.variable(self._pointer, len(listed), byref(found)):
            listed.append(describe(self._pointer, found))
        return MappingProxyType({variable.name: variable for variable in listed})

    @cached_property
    def _columns(self) -> tuple[tuple[str, ...], Handles]:
        """These are the titles and the handles of the table, with the time first."""
        found, titles, handles = VariableStruct(), ["TIME"], [self.variable("TIME")._handle]
        while _library.column(self._pointer, len(titles) - 1, byref(found)):
            titles.append(decode(found.name))
            handles.append(found.handle)
        return tuple(titles), np.array(handles, np.uintp)

    def _find(self, name: str) -> Variable | None:
        if not isinstance(name, str):
            raise UsageError(_("a name must be a text, not {name!r}").format(name=name))
        if name not in self._found:
            found = VariableStruct()
            if call(_library.find, self._pointer, encode(name), byref(found)) != OK:
                return None
            self._found[name] = describe(self._pointer, found)
        return self._found[name]

    def variable(self, name: str) -> Variable:
        """Finds a variable or an element by any spelling that the model could use."""
        variable = self._find(name)
        if variable is None:
            raise _library.exception(_library.UNKNOWN_NAME, _library.messages())
        return variable

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def __getitem__(self, name: str) -> Any:
        """Returns the value of a variable at the start."""
        return Run(self, StartStruct())[name]

    __iter__ = None  # Python would otherwise try model[0], model[1] and so on.

    def _compile(self, words: Words) -> Model:
        pointer = Pointer(_library.model_free)
        check(call(_library.change, self._pointer, _library.words(words), byref(pointer)))
        return Model(pointer, self._origin._replace(changes=(*self._origin.changes, words)))

    def _variant(self, words: Words, settings: Sequence[Setting] = ()) -> Model:
        words += tuple(word for setting in settings for word in setting.words(self))
        if not words:
            return self
        model = self._variants.get(words) or self._compile(words)
        self._variants.put(words, model)
        model._check_shapes(settings)
        return model

    def _check_shapes(self, settings: Sequence[Setting]) -> None:
        """The compiler is given a flat list, so it cannot tell that the values were transposed."""
        for setting in settings:
            setting.check_shape(self._find(setting.name))

    def _words(self, options: dict[str, object]) -> Words:
        title = options.get("run")
        if isinstance(title, str):
            numbers = [number for number, own in enumerate(self.reruns, 1) if own.casefold() == title.strip().casefold()]
            if len(numbers) != 1:
                raise UsageError(_("{title!r} must be the title of just one of the runs, which are {titles}").format(
                    title=title, titles=list(self.reruns)))
            options = options | {"run": numbers[0]}
        return to_words(options)

    def change(self, *, set: Named | None = None, **options: object) -> Model:
        """Returns a model that has these changes for every later call. The file is not read again."""
        return self._variant(self._words(options), read_settings(set))

    def _prepare(self, words: Words, settings: Sequence[Setting], seed: int | None, replication: int | None) -> tuple[Model, StartStruct]:
        """Compiles in the settings that a run cannot make as it starts, with any others of the same arrays, whose order matters."""
        model, compiled = self._variant(words), frozenset[str]()
        while True:
            pairs = [(model._find(setting.name), setting) for setting in settings if not compiled or setting.array_name() not in compiled]
            ready = [(variable, setting) for variable, setting in pairs if variable and setting.can_start(variable)]
            if len(ready) == len(pairs):
                return model, make_start(ready, seed, replication)
            compiled |= {setting.array_name() for variable, setting in pairs if not (variable and setting.can_start(variable))}
            model = self._variant(words, [setting for setting in settings if setting.array_name() in compiled])

    def _scenario(self, set: Named | None, seed: int | None, replication: int | None, options: dict[str, object]) -> Scenario:
        return Scenario(self, self._words(options), read_settings(set), seed, replication)

    def run(self, *, set: Named | None = None, until: float | None = None, every: float | None = None, print: Names | None = None,
            seed: int | None = None, replication: int | None = None, **options: object) -> Result:
        """Makes a whole run. `set` gives constants, lists and initial values: numbers, arrays, or expressions as texts."""
        return make_result(self._scenario(set, seed, replication, {"until": until, "every": every, "print": print, **options}))

    def start(self, *, set: Named | None = None, until: float | None = None, seed: int | None = None, replication: int | None = None,
              **options: object) -> Run:
        """Starts a run that is then stepped by hand."""
        return Run(*self._scenario(set, seed, replication, {"until": until, **options}).prepare())

    def evaluate(self, parameters: Names, rows: ArrayLike | Named, *, of: Names, at: ArrayLike | None = None, runs: int | None = None,
                 draw: Named | None = None, threads: int | None = None, set: Named | None = None, **options: object) -> Any:
        """Makes a run for each row of parameters, on all cores, and returns the expressions `of` at the end, or at the times `at`.

        The axes of the array are those of `rows` but the last, then `runs`, then `at`, then `of`. An argument that is left out,
        or is a single name or number, has no axis. A run that fails has NaN, with a warning.
        """
        model = self.change(set=set, **options)
        values, outcomes = _experiment.read_rows(rows, parameters), _experiment.to_names(of)
        times, places = _experiment.read_times(at)
        words = to_words({"runs": runs, "draw": draw, "threads": threads})
        question = _experiment.Question(_experiment.to_names(parameters), outcomes, times.tobytes(), words)
        compiled = model._experiments.take(question) or question.compile(model._pointer)
        results = _experiment.evaluate(compiled, values, (1 if runs is None else int(spell(runs, "runs")), len(times) or 1, len(outcomes)))
        model._experiments.put(question, compiled)
        results = results[..., 0, :, :] if runs is None else results
        return (results[..., 0][..., places] if isinstance(of, str) else results[..., places, :])[()]

    def _command(self, name: str, set: Named | None, options: dict[str, object], match: Named | None = None) -> Command:
        model = self.change(set=set, run=options.pop("run", None))
        return Command(model._pointer, name, to_words(options), {} if match is None else read_matches(match))

    def study(self, *, runs: int | None = None, vary: Named | None = None, draw: Named | None = None, set: Named | None = None,
              **options: object) -> Report:
        """Does what `imitak study` does. `vary` gives each name a list of values, and `draw` a random expression."""
        return self._command("study", set, {"runs": runs, "vary": vary, "draw": draw, **options}).report(Report)

    def fit(self, *, match: Named, free: Named, set: Named | None = None, **options: object) -> Fit:
        """Does what `imitak fit` does. `free` gives each name its bounds.

        `match` gives each expression its data: "FILE:TITLE", a pandas Series whose index is the time, or a tuple of times and values.
        """
        return self._command("fit", set, {"free": free, **options}, match).report(Fit)

    def optimise(self, *, free: Named, minimise: str | None = None, maximise: str | None = None, set: Named | None = None,
                 **options: object) -> Optimum:
        """Does what `imitak optimise` does. `free` gives each name its bounds, and perhaps a step."""
        return self._command("optimise", set, {"free": free, "minimise": minimise, "maximise": maximise, **options}).report(Optimum)

    optimize = optimise

    def sensitivity(self, *, of: str, free: Named | None = None, set: Named | None = None, **options: object) -> Report:
        """Does what `imitak sensitivity` does."""
        return self._command("sensitivity", set, {"of": of, "free": free, **options}).report(Report)

    def loops(self, *, set: Named | None = None, **options: object) -> Report:
        """Does what `imitak loops` does."""
        return self._command("loops", set, options).report(Report)

    def diagram(self, *, set: Named | None = None, **options: object) -> Picture:
        """Does what `imitak diagram` does, which needs Graphviz."""
        return Picture(self._command("diagram", set, options).text("svg"))

    def _repr_svg_(self) -> str | None:
        try:
            return self.diagram().svg
        except ModelError as error:
            _library.warn(str(error))
            return None
