"""Lets a notebook show our objects. teach/notebook.py says what each kind looks like."""

from dataclasses import dataclass
from functools import singledispatch

from .messages import DataError


@singledispatch
def html_of(thing: object, lang: str, digits: int) -> str:
    raise DataError("not_shown", kind=type(thing).__name__)


class Displayed:
    """Jupyter calls this method on the last value of a cell."""

    def _repr_html_(self) -> str:
        return html_of(self, "en", 3)


@dataclass
class Shown:
    html: str
    text: str  # for a console

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def show(thing: Displayed, lang: str = "en", digits: int = 3) -> Shown:
    """What a notebook would display, in another language or with more decimal places."""
    return Shown(html_of(thing, lang, digits), repr(thing))
