"""How wide a text is, in ems. No font is at hand, so the figures err on the wide side."""

from functools import lru_cache
from unicodedata import east_asian_width

BOLDER = 1.09  # how much wider a letter is in bold; Chinese keeps its width


def is_wide(letter: str) -> bool:
    return east_asian_width(letter) in "WF"


@lru_cache(maxsize=4096)
def text_width(text: str, bold: bool = False) -> float:
    if not bold:
        return sum(map(_letter_width, text))
    return sum(_letter_width(letter) * (1 if is_wide(letter) else BOLDER) for letter in text)


def _letter_width(letter: str) -> float:
    if letter in " .,:;'!|()[]/-ijlft":
        return 0.48
    if letter in "mwMW@%&#":
        return 1.25
    if letter.lower() in "жшщюыфмæœω":
        return 1.45 if letter.isupper() else 1.05
    if letter.isascii():
        return 0.66 if letter.islower() or letter.isdigit() else 0.95
    if is_wide(letter) and letter.isalpha():
        return 1.02
    return 0.85 if letter.isalpha() and not letter.isupper() else 1.3
