"""What several test files share."""

import json
from pathlib import Path

import pytest
from hypothesis import strategies as st

import id3py
from id3py.examples import example_text

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests/fixtures"
SAMPLES = FIXTURES / "samples"
CASES = ROOT.parent / "shared/cases"
needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason="../shared/cases is absent")

# The books' figures and trees, recomputed to six places by a separate program.
KEY = json.loads((FIXTURES / "textbook.json").read_text(encoding="utf-8"))

FISH_DICT = "{'不浮出水面是否可以生存': {0: 'no', 1: {'是否有脚蹼': {0: 'no', 1: 'yes'}}}}"
TENNIS = {
    "Outlook": {
        "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
        "Overcast": "Yes",
        "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
    }
}
AWKWARD = [
    '6" nail', "R&D", "<=30", "end\\", "<img src=x onerror=alert(1)>", "=1+1", "50%_$", "__proto__",
    "雷阵雨", "a|b", "it's", "&amp;", "{x}", "`code`", "#35;", "$$x$$", "[a](b)", "\\N", "--",
]  # fmt: skip


def example(name, **choices):
    return id3py.parse_table(example_text(name), **choices)


def notices(found):
    return " ".join(map(str, found.notices))


def awkward_csv():
    """A table whose tree shows each awkward text as a branch, and some as a column and a class."""
    rows = [['<b>"col"</b> & \\', "=class"]]
    rows += [[text, label] for text, label in zip(AWKWARD, AWKWARD[1:] + AWKWARD[:1])] * 2
    return "".join(",".join('"' + it.replace('"', '""') + '"' for it in row) + "\n" for row in rows)


def with_text_keys(nested):
    if not isinstance(nested, dict):
        return str(nested)
    return {str(key): with_text_keys(value) for key, value in nested.items()}


def forced(entries):
    return {tuple(map(tuple, entry["at"])): entry["column"] for entry in entries}


@st.composite
def tables(draw, numbers=True, gaps=True, most_rows=25):
    """Rows with the class last and None for a gap, and whether each column is numeric."""
    numeric = draw(st.lists(st.booleans() if numbers else st.just(False), min_size=1, max_size=4))
    cells = []
    for is_number in numeric:
        words = st.sampled_from("abcd"[: draw(st.integers(1, 4))])
        values = st.integers(-6, 12).map(lambda it: it / 2) if is_number else words
        gappy = gaps and draw(st.booleans())
        cells.append(st.one_of(values, values.map(lambda it: it), st.none()) if gappy else values)
    classes = st.sampled_from("xyz"[: draw(st.integers(2, 3))])
    size = draw(st.integers(1, most_rows))
    return draw(st.lists(st.tuples(*cells, classes), min_size=size, max_size=size)), numeric


@st.composite
def counted_tables(draw, most_count=6):
    """The same, with a count for each row. Only the first is sure to be above 0."""
    rows, numeric = draw(tables(most_rows=10))
    counts = [draw(st.integers(0 if at else 1, most_count)) for at in range(len(rows))]
    return rows, numeric, counts


def table_of(rows, numeric, counts=None):
    roles = {f"c{at}": "number" if is_so else "category" for at, is_so in enumerate(numeric)}
    if counts:
        roles["n"] = "count"
        rows = [(*row[:-1], count, row[-1]) for row, count in zip(rows, counts)]
    return id3py.make_table(rows, [*roles, "class"], roles=roles)
