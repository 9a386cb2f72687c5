"""A compiled model, and all that can be asked of it."""
from __future__ import annotations

import os
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from numpy.typing import ArrayLike

from . import _library
from ._commands import Command, read_matches
from ._experiment import Question, read_rows, read_runs, read_times, to_names
from ._library import StartStruct, _
from ._options import Named, Names, is_named, to_words
from ._scenario import Scenario, Variant
from ._series import read_supplied
from ._settings import read_settings
from ._source import Origin, Source
from .errors import ModelError, UsageError
from .picture import Picture
from .report import Fit, Optimum, Report
from .result import Result, make_result
from .run import Run
from .variable import Variable


def load(path: str | os.PathLike[str] | None = None, *, text: str | None = None, run: int | str | None = None, set: Named | None = None,
         data: object = None, **options: object) -> Model:
    """Reads a model of any spelling. If `text` is given, it stands for the file, which need not exist.

    `run` chooses a rerun, by its number from 1 or by its title. `data` supplies series by name: a file, a DataFrame whose index
    is the time, or a dict of series. The other keywords are options of `imitak run`, and hold for every later call.
    """
    if path is None and text is None:
        raise UsageError(_("load needs a path or a text"))
    series = read_supplied(data) if is_named(data) else ()
    words = to_words({"data": None if is_named(data) else data, **options})

    # A change is made in the first compilation if its meaning does not depend on the model, which may not compile without it.
    settings = read_settings(set)
    is_plain = not isinstance(run, str) and all(re.fullmatch(r"\w+", name) and isinstance(value, (float, str)) for name, value in settings)
    words += to_words({"run": run}) if not isinstance(run, str) else ()
    words += tuple(setting.word(setting.name) for setting in settings if is_plain)
    source = Source.read(Origin("model.imt" if path is None else os.path.expanduser(os.fsdecode(path)), text, words, series))
    model = Model(Variant(source, ()))
    return model if is_plain else model.change(run=run if isinstance(run, str) else None, set=set)


class Model:
    """`imitak.load` makes one. It never changes, so threads may share it.

    Each method takes the options of the command of its name as keywords: `until=14` is `--until 14`, `final=True` is
    `--final`, and `vary={"K": [1, 2]}` is `--vary K=1/2`.
    """

    def __init__(self, variant: Variant) -> None:
        self._variant = variant

    def __repr__(self) -> str:
        return f"<imitak.Model {self.path}>"

    @property
    def path(self) -> str:
        return self._variant.source.path

    @property
    def reruns(self) -> tuple[str, ...]:
        """These are the titles of the file's runs. One that has no title has an empty one."""
        return _library.texts(_library.rerun, self._variant.source.first.pointer)

    @property
    def variables(self) -> Mapping[str, Variable]:
        """These are in the order of their definitions, and then come the system quantities."""
        return MappingProxyType(self._variant.compile().variables)

    def variable(self, name: str) -> Variable:
        """Finds a variable or an element by any spelling that the model could use."""
        return self._variant.compile().place(name).variable

    def __contains__(self, name: str) -> bool:
        return self._variant.compile().find(name) is not None

    def __getitem__(self, name: str) -> Any:
        """Returns the value of a variable at the start, as a float or an array."""
        return Run(self._variant.compile(), StartStruct())[name]

    __iter__ = None  # Python would otherwise try model[0], model[1] and so on.

    def _respell(self, text: str) -> str:
        return self._variant.compile().respell(text)

    def _number_of_run(self, title: str) -> int:
        numbers = [number for number, own in enumerate(self.reruns, 1) if own.casefold() == title.strip().casefold()]
        if len(numbers) != 1:
            raise UsageError(_("{title!r} must be the title of just one of the runs, which are {titles}").format(
                title=title, titles=list(self.reruns)))
        return numbers[0]

    def _amended(self, options: dict[str, object]) -> Variant:
        run = options.get("run")
        numbered = options | {"run": self._number_of_run(run)} if isinstance(run, str) else options
        return self._variant.amend(to_words(numbered, self._respell))

    def change(self, *, set: Named | None = None, **options: object) -> Model:
        """Returns a model that has these changes for every later call. The file is not read again."""
        variant = self._amended(options).compile_in(read_settings(set))
        variant.compile()
        return Model(variant)

    def run(self, *, set: Named | None = None, until: float | None = None, every: float | None = None, print: Names | None = None,
            seed: int | None = None, replication: int | None = None, **options: object) -> Result:
        """Makes a whole run. `set` gives constants, lists and initial values: numbers, arrays, or expressions as texts."""
        saving = {keyword: options.pop(keyword) for keyword in ("output", "split", "digits") if keyword in options}
        variant = self._amended({"until": until, "every": every, "print": print, **options})
        result = make_result(Scenario(variant, read_settings(set), seed, replication))
        if saving:
            result.save(**saving)
        return result

    def start(self, *, set: Named | None = None, until: float | None = None, seed: int | None = None, replication: int | None = None,
              **options: object) -> Run:
        """Starts a run that is then stepped by hand."""
        return Run(*Scenario(self._amended({"until": until, **options}), read_settings(set), seed, replication).prepare())

    def evaluate(self, parameters: Names, rows: ArrayLike | Named, *, of: Names, at: ArrayLike | None = None, runs: int | None = None,
                 draw: Named | None = None, threads: int | None = None, set: Named | None = None, **options: object) -> Any:
        """Makes a run for each row of parameters, on all cores, and returns the expressions `of` at the end, or at the times `at`.

        The axes of the array are those of `rows` but the last, then `runs`, then `at`, then `of`. An argument that is left out,
        or is a single name or number, has no axis. A run that fails has NaN, with a warning.
        """
        model = self._amended(options).compile_in(read_settings(set)).compile()
        times, places = read_times(at)
        words = to_words({"runs": runs, "draw": draw, "threads": threads}, model.respell)
        question = Question(to_names(parameters), to_names(of), times.tobytes(), words, 1 if runs is None else read_runs(runs))
        results = question.evaluate(model, read_rows(rows, parameters))
        results = results[..., 0, :, :] if runs is None else results
        return (results[..., 0][..., places] if isinstance(of, str) else results[..., places, :])[()]

    def _command(self, name: str, set: Named | None, options: dict[str, object], match: Named | None = None) -> Command:
        """The options that prevail over a setting are compiled in before it, so that a value given twice is refused."""
        settings = read_settings(set)
        prevailing = {keyword: options.get(keyword) for keyword in ("until", "every", "seed") if settings}
        variant = self._amended({"run": options.pop("run", None), **prevailing}).compile_in(settings)
        respell = variant.compile().respell
        return Command(variant, name, to_words(options, respell), () if match is None else read_matches(match, respell))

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
