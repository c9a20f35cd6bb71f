"""The example tables. The catalogue has each one's title and source."""

import os
from typing import Any

from ..messages import DataError
from .generated import noisy, seven_segments, tic_tac_toe

# Each example's book, whose conventions it opens with.
BOOKS = {
    "play-tennis": "mitchell",
    "fish": "harrington",
    "game-cheat": "harrington",
    "lenses": "harrington",
    "loan": "li_hang",
    "restaurant": "aima",
    "watermelon-2.0": "zhou",
    "watermelon-2.0-train": "zhou",
    "watermelon-2.0-validation": "zhou",
    "xor": "harrington",
    "weather-numeric": "weka",
    "watermelon-3.0": "zhou",
    "watermelon-2.0a": "zhou",
    "employees": "harrington",
    "tic-tac-toe": "harrington",
    "seven-segments": "harrington",
    "noisy": "harrington",
}
# The names that a book's own code gives to an example's columns, which marking has to know.
BOOK_NAMES = {"nosurfacing": "不浮出水面是否可以生存", "flippers": "是否有脚蹼"}
GENERATED = {"tic-tac-toe": tic_tac_toe, "seven-segments": seven_segments, "noisy": noisy}


def example_text(name: str) -> str:
    """An example's table, as CSV."""
    if name not in BOOKS:
        raise DataError("bad_option", option="example", value=name, allowed=list(BOOKS))
    if name in GENERATED:
        return "".join(",".join(row) + "\n" for row in GENERATED[name]())
    with open(os.path.join(os.path.dirname(__file__), f"{name}.csv"), encoding="utf-8") as file:
        return file.read()


def example_lesson(name: str) -> dict[str, Any]:
    """The parts of a lesson that an example sets."""
    lesson: dict[str, Any] = {"example": name, "data": example_text(name), "book": BOOKS[name]}
    if name == "watermelon-2.0-train":  # Zhou's figure 4.5 settles the tie at the root for 脐部
        lesson |= {"force": [[[], "脐部"]], "validation": example_text("watermelon-2.0-validation")}
    return lesson
