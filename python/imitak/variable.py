"""What a model says of one of its variables."""
from dataclasses import dataclass
from typing import Literal

Kind = Literal["level", "rate", "auxiliary", "constant", "table", "memory", "system"]


@dataclass(frozen=True)
class Variable:
    name: str
    kind: Kind
    shape: tuple[int, ...]
    labels: tuple[tuple[str, ...] | None, ...]  # A dimension that has only numbers has None.
    units: str | None
    description: str | None
