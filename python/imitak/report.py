"""The answers of studies, fits, searches and the analysis of loops, which the library gives as JSON."""
from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import _
from ._text import table_text
from .errors import UnknownName
from .picture import Picture


class Report:
    """This is the table that the command gives as CSV. `report[title]` is one of its columns."""

    def __init__(self, document: dict[str, Any], repeat: Callable[[str], str]) -> None:
        section = document.pop("runs")[0]
        self.columns: tuple[str, ...] = tuple(section.pop("columns"))
        self.rows: list[list[Any]] = section.pop("rows")
        self.details: dict[str, Any] = section | document  # These are the other keys of the command's JSON.
        self._repeat = repeat

    def _column(self, place: int) -> NDArray[Any]:
        cells = [row[place] for row in self.rows]
        return np.array(cells, object if any(isinstance(cell, str) for cell in cells) else float)

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __getitem__(self, title: str) -> NDArray[Any]:
        folded = [column.casefold() for column in self.columns]
        if not isinstance(title, str) or title.casefold() not in folded:
            raise UnknownName(_("the report has no column {name}, but only {columns}").format(name=title, columns=", ".join(self.columns)))
        return self._column(self.columns.index(title) if title in self.columns else folded.index(title.casefold()))

    def to_pandas(self) -> Any:
        import pandas  # type: ignore[import]

        frame = pandas.DataFrame({place: self._column(place) for place in range(len(self.columns))})
        return frame.set_axis(self.columns, axis="columns")

    def text(self) -> str:
        """Does the work again, and returns all that the program would print for people."""
        return self._repeat("txt")

    def picture(self) -> Picture:
        """Does the work again, and returns its graphs."""
        return Picture(self._repeat("svg"))

    def _by_name(self, title: str) -> dict[str, float]:
        place = self.columns.index(title)
        return {row[0]: math.nan if row[place] is None else float(row[place]) for row in self.rows}

    def __repr__(self) -> str:
        return table_text(self.columns, self.rows)


class Fit(Report):
    """`values` can be given to `set`."""

    @property
    def values(self) -> dict[str, float]:
        return self._by_name("VALUE")

    @property
    def standard_errors(self) -> dict[str, float]:
        return self._by_name("SE")

    @property
    def squares(self) -> float:
        return float(self.details["squares"])


class Optimum(Report):
    """`values` can be given to `set`."""

    @property
    def values(self) -> dict[str, float]:
        return {row[0]: float(row[1]) for row in self.rows[:-1]}

    @property
    def objective(self) -> float:
        return float(self.rows[-1][1])
