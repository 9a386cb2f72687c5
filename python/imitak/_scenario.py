"""A model with some changes, from which the same run can be made again and again."""
from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ._compiled import Compiled, quoted
from ._library import StartStruct
from ._options import Words, amend, to_words
from ._settings import Setting, make_start
from ._source import Source
from .run import Run


def _words_of(setting: Setting, model: Compiled) -> Iterator[str]:
    """A list cannot pass over the holes of an array, so there each element is given by itself."""
    place = model.find(setting.name)
    if place and np.ndim(setting.value) and setting.fits(place) and place.variable.shape and setting.has_gaps():
        is_defined = ~np.isnan(Run(model, StartStruct(), warns=False)[setting.name])
        yield from (element.word(element.name) for element in setting.elements(place, is_defined))
    else:
        is_misspelt = not place and " " in setting.name.strip() and not set('(["`') & set(setting.name)
        yield setting.word(quoted(setting.name) if is_misspelt else model.respell(setting.name))


class Variant(NamedTuple):
    """These are the options with which a source is compiled."""

    source: Source
    words: Words

    def compile(self) -> Compiled:
        return self.source.compile(self.words)

    def amend(self, words: Words) -> Variant:
        return Variant(self.source, amend(self.words, words)) if words else self

    def compile_in(self, settings: Sequence[Setting]) -> Variant:
        """The compiler is given flat lists, so their shapes are checked here, against the sizes that the settings lead to."""
        if not settings:
            return self
        model = self.compile()
        variant = self.amend(tuple(word for setting in settings for word in _words_of(setting, model)))
        changed = variant.compile()
        for setting in settings:
            setting.check_shape(changed.find(setting.name))
        return variant


class Scenario(NamedTuple):
    variant: Variant
    settings: list[Setting]
    seed: int | None
    replication: int | None

    def _variant_for(self, owners: set[str], model: Compiled) -> Variant:
        """A seed given at the start would silently prevail over a setting of SEED. Given as an option, the pair is refused."""
        places = () if self.seed is None else map(model.find, ("SEED", "ЗЕРНО"))
        sets_seed = any(place and place.variable.name in owners for place in places)
        return self.variant.amend(to_words({"seed": self.seed})) if sets_seed else self.variant

    def prepare(self) -> tuple[Compiled, StartStruct]:
        """A setting that cannot start a run is compiled in. So are the others of its array, since their order matters.

        That may change a size, so the rest are then looked at again.
        """
        first = model = self.variant.compile()
        starting, owners = self.settings, set[str]()
        while more := {setting.owner(first) for setting in starting if not setting.can_start(model.find(setting.name))}:
            owners |= more
            starting = [setting for setting in self.settings if setting.owner(first) not in owners]
            compiled_in = [setting for setting in self.settings if setting.owner(first) in owners]
            model = self._variant_for(owners, first).compile_in(compiled_in).compile()
        return model, make_start(model, starting, self.seed, self.replication)
