"""Shows a table briefly, for repr."""
from collections.abc import Sequence
from typing import Any

_ROWS_AT_EACH_END, _MOST_COLUMNS = 10, 12


def table_text(titles: Sequence[str], rows: Any) -> str:
    """A long table shows only its ends, and a wide one its first columns."""
    def cells(row: Any) -> list[str]:
        shown = [f"{cell:.6g}" if isinstance(cell, float) else "" if cell is None else str(cell) for cell in row[:_MOST_COLUMNS]]
        return shown + ["…"] * (len(titles) > _MOST_COLUMNS)

    if len(rows) > 2 * _ROWS_AT_EACH_END + 1:
        rows = [*rows[:_ROWS_AT_EACH_END], ["…"] * len(titles), *rows[-_ROWS_AT_EACH_END:]]
    lines = [cells(row) for row in (titles, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)
