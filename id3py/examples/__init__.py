"""The example tables. The catalogue has each one's title and source, and translates its words."""

import csv
import io
import os
from typing import Any

from ..messages import DataError
from .generated import noisy, orchard, seven_segments, tic_tac_toe
from .words import translations

# The examples by what they teach, each with the book whose conventions it opens with.
GROUPS = {
    "first": {
        "play-tennis": "mitchell",
        "fish": "harrington",
        "game-cheat": "harrington",
        "loan": "li_hang",
        "lenses": "harrington",
    },
    "ties": {"watermelon-2.0": "zhou", "restaurant": "aima", "xor": "harrington"},
    "numbers": {"weather-numeric": "weka", "watermelon-3.0": "zhou", "orchard": "harrington"},
    "weights": {"watermelon-2.0a": "zhou", "employees": "harrington"},
    "pruning": {
        "watermelon-2.0-train": "zhou",
        "watermelon-2.0-validation": "zhou",
        "noisy": "harrington",
    },
    "large": {"tic-tac-toe": "harrington", "seven-segments": "harrington"},
}
BOOKS = {name: book for group in GROUPS.values() for name, book in group.items()}
GENERATED = {
    "tic-tac-toe": tic_tac_toe,
    "seven-segments": seven_segments,
    "noisy": noisy,
    "orchard": orchard,
}


def example_text(name: str, lang: str | None = None) -> str:
    """An example's table, as CSV: in the reader's language, or else in its book's."""
    if name not in BOOKS:
        raise DataError("bad_option", option="example", value=name, allowed=list(BOOKS))
    if name in GENERATED:
        rows = GENERATED[name]()
    else:
        path = os.path.join(os.path.dirname(__file__), f"{name}.csv")
        with open(path, encoding="utf-8") as file:
            rows = list(csv.reader(file))
    words, text = translations(name, lang), io.StringIO()
    translated = ([words.get(cell, cell) for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(translated)
    return text.getvalue()


def example_lesson(name: str, lang: str | None = None) -> dict[str, Any]:
    """The parts of a lesson that an example sets."""
    lesson: dict[str, Any] = {"example": name, "book": BOOKS[name]}
    lesson["data"] = example_text(name, lang)
    if name == "watermelon-2.0-train":  # Zhou's figure 4.5 settles the tie at the root for 脐部
        lesson["force"] = [[[], translations(name, lang).get("脐部", "脐部")]]
        lesson["validation"] = example_text("watermelon-2.0-validation", lang)
    return lesson
