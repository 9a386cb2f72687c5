"""A diagram, or some graphs."""


class Picture:
    """Jupyter shows it, and `svg` is its text."""

    def __init__(self, document: str) -> None:
        self.svg = document[document.index("<svg"):]

    def _repr_svg_(self) -> str:
        return self.svg
