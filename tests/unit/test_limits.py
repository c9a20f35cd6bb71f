"""A table past the row limit is refused early, and one at the limit is read."""

import json

import pytest

import id3py
from id3py import limits
from id3py.data.formats import arff, lines, literal, markdown, sheet_of_text

LIMIT = 300
NAMES = ["windy", "sky", "play"]
ARFF_HEAD = "@relation r\n" + "".join(f"@attribute {name} string\n" for name in NAMES) + "@data\n"


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", LIMIT)
    monkeypatch.setattr(limits, "SPARE_ROWS", 3)
    monkeypatch.setattr(literal, "LONG_LIST", 10)
    monkeypatch.setattr(lines, "BLOCK", 100)


def some_rows(count):
    return [[at % 2 == 0, f"w{at % 3}", f"p{at % 4}"] for at in range(count)]


def records(rows):
    return [dict(zip(NAMES, row)) for row in rows]


def columns(rows):
    return dict(zip(NAMES, zip(*rows)))


def filled(template, rows):
    return "".join(template.format(*map(str, row)) for row in rows)


# Rows of these forms are counted before they are parsed.
COUNTED = {
    "lists": lambda rows: json.dumps([NAMES, *rows]),
    "a cell to a line": lambda rows: json.dumps([NAMES, *rows], indent=2),
    "dicts": lambda rows: json.dumps(records(rows), indent=2),
    "columns": lambda rows: json.dumps(columns(rows)),
    "pandas": lambda rows: json.dumps(
        {name: dict(enumerate(cells)) for name, cells in columns(rows).items()}
    ),
    "json lines": lambda rows: "\n\n".join(map(json.dumps, records(rows))),
    "python": lambda rows: (
        "data = [\n" + filled("({}, '{}], [', '{}'),  # [1], [2],\n", rows) + "]"
    ),
    "numpy": lambda rows: "[" + filled("[{}, np.str_('{}'), '{}'], ", rows) + "]",
    "arff": lambda rows: ARFF_HEAD + filled("'{}',{},{}\n\n% a, b, c\n", rows),
    "sparse arff": lambda rows: ARFF_HEAD + filled("{{0 {}, 1 {}, 2 {}}}\n", rows),
    "markdown": lambda rows: filled("| {} | {} | {} |\n", [NAMES, ["---"] * 3, *rows]),
}
# Rows of these are counted as they are read.
STREAMED = {
    "csv": lambda rows: filled("{},{},{}\n", [NAMES, *rows]),
    "quoted line breaks": lambda rows: filled('"{}\nx",{},{}\n', [NAMES, *rows]),
    "comments": lambda rows: filled("{},{},{}\n# checked\n \n", [NAMES, *rows]),
    "spaces": lambda rows: filled("{} {} {}\n", [NAMES, *rows]),
    "aligned": lambda rows: filled("{:8}{:8}{}\n", [NAMES, ["a b", "", "p1"], *rows[1:]]),
    "orange": lambda rows: filled("{}\t{}\t{}\n", [NAMES, "ddd", ["", "", "class"], *rows]),
}
FORMS = COUNTED | STREAMED


def assert_refused(text):
    with pytest.raises(id3py.DataError) as refusal:
        id3py.parse_table(text)
    assert refusal.value.message.key == "error.too_many_rows"


@pytest.mark.parametrize("form", FORMS)
def test_a_table_at_the_limit_is_read(form):
    assert len(id3py.parse_table(FORMS[form](some_rows(LIMIT)))) == LIMIT


@pytest.mark.parametrize("form", FORMS)
def test_one_more_row_is_refused(form):
    assert_refused(FORMS[form](some_rows(LIMIT + 1)))


@pytest.mark.parametrize("form", COUNTED)
def test_a_long_table_is_refused_before_its_rows_are_parsed(form, monkeypatch):
    parsed = []

    def watch(module, name):
        parse = getattr(module, name)

        def watched(*arguments):
            parsed.append(arguments)
            return parse(*arguments)

        monkeypatch.setattr(module, name, watched)

    watch(literal, "_scalar")
    watch(arff, "_without_comment")
    watch(markdown, "_cells")
    assert_refused(COUNTED[form](some_rows(2 * LIMIT)))
    assert len(parsed) < LIMIT / 3


@pytest.mark.parametrize("form", ["quoted line breaks", "comments", "orange"])
def test_reading_stops_soon_after_the_limit(form):
    assert_refused(STREAMED[form](some_rows(10 * LIMIT)) + '"never closed\n')


def test_separated_text_far_past_the_limit_is_refused_before_it_is_cut():
    with pytest.raises(id3py.DataError, match="over the limit"):
        sheet_of_text(STREAMED["csv"](some_rows(3 * LIMIT)))


@pytest.mark.parametrize("empty", [[], [None] * 3, [""] * 3])
def test_empty_rows_of_a_list_do_not_count(empty):
    text = json.dumps([NAMES, *some_rows(LIMIT), *[empty] * LIMIT])
    assert len(id3py.parse_table(text)) == LIMIT


def test_repeated_headers_do_not_count():
    page = STREAMED["csv"](some_rows(10))
    assert len(id3py.parse_table(page * (LIMIT // 10))) == LIMIT


@pytest.mark.parametrize(
    ("form", "row", "title"),
    [("csv", "{},{},{}\n", "\nTest set\n"), ("markdown", "|{}|{}|{}|\n", "||||\n|Test set|||\n")],
)
def test_test_rows_do_not_count(form, row, title):
    rows = some_rows(LIMIT)
    assert len(id3py.parse_table(FORMS[form](rows) + title + filled(row, rows))) == LIMIT


def test_only_the_chosen_markdown_table_counts():
    text = "\n".join(COUNTED["markdown"](some_rows(count)) for count in (LIMIT, 2 * LIMIT))
    assert len(id3py.parse_table(text, sheet="1")) == LIMIT
