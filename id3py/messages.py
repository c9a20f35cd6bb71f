"""Sentences from the catalogue in locales/, and the error and warning that carry one."""

import json
import os
import re
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

LOCALES = os.path.join(os.path.dirname(__file__), "locales")
# A language is its catalogue. English comes first, as the one to fall back on.
FILES = sorted(name for name in os.listdir(LOCALES) if name.endswith(".json"))
LANGUAGES = tuple(dict.fromkeys(["en", *(name.removesuffix(".json") for name in FILES)]))
SLOT = re.compile(r"\{(\w+)(?::([^|}]*)\|([^}]*))?\}")  # {name}, or {count:row|rows}
SPACED_SLOT = re.compile(r"((?<=[\u4e00-\u9fff]) |)(\{\w+\})( (?=[\u4e00-\u9fff])|)")
LONGEST_QUOTE = 120
MOST_LISTED = 12
MOST_ZEROS = 12
COLUMN_WARNINGS = ("identifier", "near_identifier", "empty_column", "numbers_as_text")
CLASS_WARNINGS = ("class_measurements", "class_measurements_only")

Item = TypeVar("Item")


@cache
def catalogue(lang: str) -> dict[str, str]:
    """Every sentence of one language, by key."""
    if lang not in LANGUAGES:
        raise DataError("bad_option", option="lang", value=lang, allowed=LANGUAGES)
    with open(os.path.join(LOCALES, f"{lang}.json"), encoding="utf-8") as file:
        sentences: dict[str, str] = json.load(file)
    return sentences


def say(lang: str, key: str, /, **slots: object) -> str:
    """The sentence `key` with its slots filled in; a list or tuple reads as "a, b, c"."""

    def text_of(value: object) -> str:
        if isinstance(value, Message):
            return value.text(lang)
        return _without_power(value) if isinstance(value, float) else str(value)

    def fill(match: re.Match[str]) -> str:
        name, one, many = match.groups()
        value = slots[name]
        if one is not None:
            return one if str(value) == "1" else many
        if isinstance(value, list | tuple):
            return catalogue(lang)["comma"].join(map(text_of, value))
        return text_of(value)

    sentence = catalogue(lang)[key]
    if lang != "zh":
        return SLOT.sub(fill, sentence)

    def fill_closely(match: re.Match[str]) -> str:
        """Chinese has a space beside a Latin word or a number, but none beside its own words."""
        text = fill(SLOT.fullmatch(match[2]) or match)
        before = match[1] if text[:1].isascii() else ""
        return before + text + (match[3] if text[-1:].isascii() else "")

    return SPACED_SLOT.sub(fill_closely, sentence)


class Message:
    """A sentence whose language is chosen later. It always fits on one line."""

    def __init__(self, key: str, /, **slots: object) -> None:
        self.key = key
        self.slots = slots

    def text(self, lang: str = "en") -> str:
        return say(lang, self.key, **{name: _clip(value) for name, value in self.slots.items()})

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return repr(self.text())


class DataError(ValueError):
    """A refusal of the user's input: what is wrong, where, and the way out."""

    def __init__(self, key: str, /, **slots: object) -> None:
        super().__init__(key)
        self.message = Message(f"error.{key}", **slots)

    def __str__(self) -> str:
        return self.message.text()


class DataWarning(UserWarning):
    """The input was used, but the result may not be what the user meant."""


def warn(*messages: Message) -> None:
    """Raise one DataWarning, which points at the user's own line, however deep in id3py we are."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("id3py."):
        frame, level = frame.f_back, level + 1
    warnings.warn(" ".join(map(str, messages)), DataWarning, stacklevel=level)


def warn_of(notices: Sequence[Message], about_class: bool) -> None:
    """Nobody sees the notices about a DataFrame, so those that change the tree become warnings."""
    wanted = COLUMN_WARNINGS + CLASS_WARNINGS if about_class else COLUMN_WARNINGS
    for notice in notices:
        if notice.key.removeprefix("notice.") in wanted:
            warn(notice)


def _without_power(number: float) -> str:
    """0.000001, as a box on the page shows it, and not 1e-06."""
    digits, _, power = str(number).partition("e-")
    if not power or int(power) > MOST_ZEROS:
        return str(number)
    return f"{number:.{int(power) + len(digits.partition('.')[2])}f}"


def clip_text(text: str, most: int) -> str:
    """The first `most` characters, and "…" if there are more."""
    return text if len(text) <= most else text[:most] + "…"


def clip_list(items: Sequence[Item]) -> list[Item | str]:
    """The first few items, and "…" if there are more."""
    return list(items) if len(items) <= MOST_LISTED else [*items[:MOST_LISTED], "…"]


def _clip(value: object) -> object:
    """A quoted cell or list, cut down so that a huge one cannot bury the sentence."""
    if isinstance(value, list | tuple):
        return [_clip(item) for item in clip_list(value)]
    if isinstance(value, str):
        return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", clip_text(value, LONGEST_QUOTE))
    return value
