"""What one cell means: a number, a gap, or a spelling of some value.

The exported Python file carries a copy of this module, so it imports nothing from id3py.
"""

import math
import re
import unicodedata
from collections.abc import Iterable

Value = str | int | float

GAP = "?"  # a missing cell, and the key of its branch when gaps count as a value
SHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
GAPS = frozenset({"", "?", "??", "???", "？", *SHEET_ERRORS})
# These are real values in a category column (AIMA's restaurant has None), but gaps among numbers.
GAP_WORDS = frozenset({"none", "na", "n/a", "#n/a", "nan", "null", "-", "--", "–", "—"})

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?P<currency>[$¥€£]?) ?"
    r"(?P<digits>[0-9](?:[0-9.,' ]{0,40}[0-9])?\.?|\.[0-9]{1,40})(?P<power>[eE][-+]?[0-9]{1,3})?"
    r" ?(?P<unit>(?:[^\W\d_]|[%‰°$¥€£/]){0,6})"
)
# The same digits read with a decimal point (1,234.5) and with a decimal comma (1.234,5).
DIGITS = {
    ".": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+)(?:\.[0-9]*)?"),
    ",": re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+)(?:,[0-9]+)?"),
}
PADDED = re.compile(r"[-+]?0[0-9]")  # 01 or 00043: a number, or perhaps a code

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MIDNIGHT = " 00:00:00"  # as pandas and Python write a date that has no time
YEAR_FIRST = re.compile(r"([0-9]{4}) ?[-/.年] ?([0-9]{1,2}) ?[-/.月] ?([0-9]{1,2}) ?日?")
YEAR_LAST = re.compile(r"([0-9]{1,2}|[a-z]{3,9})[-/. ]+([0-9]{1,2}|[a-z]{3,9})[-/., ]+([0-9]{4})")


def cell_text(cell: object) -> str:
    """A cell as text, without the spaces around it. Every kind of null is empty."""
    if isinstance(cell, str):
        return str.strip(cell if cell.isascii() else cell.translate(INVISIBLE))
    return "" if is_null(cell) else str(cell)


def is_null(cell: object) -> bool:
    """None, and whatever does not equal itself, such as NaN and NaT."""
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas' NA will not even say
        return True
    except ValueError:  # an array
        return False


def is_gap_among_numbers(text: str) -> bool:
    return text in GAPS or text.lower() in GAP_WORDS


def fold(text: str) -> str:
    """The text without differences of case, Unicode form or inner spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def identity(text: str) -> Value:
    """What all spellings of one value share: 1 for "1.0", and "sunny" for "SUNNY" or "Sunny."."""
    plain = fold(text)
    if plain.isalpha():
        return plain
    number = parse_number(text)
    if number and not number[1] and not PADDED.match(plain):
        return number[0]
    if not plain.isascii():
        plain = re.sub("[−–—]", "-", plain)
    if days := possible_days(plain.removesuffix(MIDNIGHT)):
        return " or ".join(days)
    has_full_stop = plain[-1:] in (".", "。") and plain[-2:-1].isalnum()
    return plain[:-1] if has_full_stop else plain


def possible_days(text: str) -> list[str]:
    """The day that a date stands for, as 2021-03-04. A date such as 4/3/2021 has two."""
    if match := YEAR_FIRST.fullmatch(text):
        year, orders = match[1], [(match[2], match[3])]
    elif match := YEAR_LAST.fullmatch(text):
        year, orders = match[3], [(match[1], match[2]), (match[2], match[1])]
    else:
        return []
    days = []
    for month, day in orders:
        if month[:3] in MONTHS:
            month = str(MONTHS.index(month[:3]) + 1)
        if (month + day).isdigit() and 1 <= int(month) <= 12 and 1 <= int(day) <= 31:
            days.append(f"{year}-{int(month):02}-{int(day):02}")
    return list(dict.fromkeys(days))


def parse_number(text: str, decimal: str = ".") -> tuple[float, str] | None:
    """The number and its unit, as (125, "k") for "125K"; None for words.

    `decimal` only settles spellings that can be read both ways, such as 1,234.
    """
    if len(text) < 16 and text.isdigit() and text.isascii():
        return int(text), ""
    match = _match_number(text)
    marks = _possible_marks(match["digits"]) if match else []
    if not match or not marks:
        return None
    mark = decimal if decimal in marks else marks[0]
    digits = re.sub(f"[^0-9{mark}]", "", match["digits"]).replace(mark, ".")
    literal = match["sign"] + digits + (match["power"] or "")
    number = int(literal) if digits.isdigit() and not match["power"] else float(literal)
    unit = match["currency"] + match["unit"].casefold()
    return (tidy(number), unit) if math.isfinite(number) else None


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove: "," for 5,1 and "." for 5.1, none for 5,100."""
    matches = filter(None, map(_match_number, texts))
    readings = (_possible_marks(match["digits"]) for match in matches)
    return {marks[0] for marks in readings if len(marks) == 1}


def tidy(number: float) -> float:
    """A whole number as an int, so that it prints as 84 and not 84.0."""
    return int(number) if number % 1 == 0 and abs(number) < 1e16 else number


def _match_number(text: str) -> re.Match[str] | None:
    if not text.isascii():
        if any(unicodedata.category(letter) == "No" for letter in text):
            return None  # ① is a name, and 10² is not 102
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
    return NUMBER.fullmatch(text)


def _possible_marks(digits: str) -> list[str]:
    return [mark for mark, pattern in DIGITS.items() if pattern.fullmatch(digits)]
