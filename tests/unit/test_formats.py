"""Any table, written in any of the forms, reads back the same."""

import csv
import datetime
import io
import json
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.data.cells import read_cells
from id3py.data.formats import sheet_of_bytes
from id3py.examples import example_text
from tests.support import TENNIS, example


def delimited(mark, **dialect):
    def write(rows):
        out = io.StringIO()
        # Quotes go round a cell that holds any separator, or the text would be ambiguous.
        plain = not any(set(cell) & set(",;|\t，；、") for row in rows for cell in row)
        quoting = {} if plain else {"quoting": csv.QUOTE_ALL}
        csv.writer(out, delimiter=mark, **(quoting | dialect)).writerows(rows)
        return out.getvalue()

    return write


def aligned(rows):
    widths = [max(map(len, column)) + 2 for column in zip(*rows)]
    return "\n".join("".join(map(str.ljust, row, widths)) for row in rows)


def markdown(rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join(
        ["# Title", "", lines[0], "|:--" * len(rows[0]) + "|", *lines[1:], "", "The end."]
    )


def arff(rows):
    head = [f"@attribute {json.dumps(name, ensure_ascii=False)} string" for name in rows[0]]
    body = [", ".join(json.dumps(cell, ensure_ascii=False) for cell in row) for row in rows[1:]]
    return "\n".join(["% a comment", "@RELATION test", *head, "@DATA", *body])


def workbook(*sheets, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{at}")
        for row in rows:
            sheet.append(row)
        change(sheet)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


QUOTING_FORMS = {
    "comma": delimited(","),
    "quoted": delimited(",", quoting=csv.QUOTE_ALL),
    "tab": delimited("\t"),
    "semicolon": delimited(";", lineterminator="\r"),
    "bar": delimited("|", lineterminator="\n"),
    "wide comma": delimited("，"),
    "sep line": lambda rows: "sep=;\r\n" + delimited(";")(rows),
    "trailing": delimited(",", lineterminator=",\n"),
    "title": lambda rows: "My table\n\n" + delimited(",")(rows),
    "empty rows and columns": lambda rows: delimited(",")(
        [["", *row, "", ""] for it in rows for row in (it, [""] * len(it))]
    ),
    "markdown": markdown,
    "python": repr,
    "json": lambda rows: json.dumps(rows, indent=1),
    "dicts": lambda rows: json.dumps([dict(zip(rows[0], row)) for row in rows[1:]]),
    "columns": lambda rows: "data = " + repr({name: cells for name, *cells in zip(*rows)}),
    "tutorial": lambda rows: (
        f"def create():\n  dataSet = {rows[1:]}  # [sic]\n  labels = {rows[0]}"
    ),
    "arff": arff,
    "xlsx": lambda rows: workbook([[None], *([None, *row] for row in rows)]),
}
PLAIN_FORMS = {
    "comma and space": lambda rows: "\n".join(map(", ".join, rows)),
    "aligned": aligned,
    "wide space": lambda rows: "\n".join(map("\u3000".join, rows)),
    "tabs": lambda rows: "\n".join(
        "\t\t".join(row) if at % 2 else "\t".join(row) for at, row in enumerate(rows)
    ),
}
WORDS = [
    "sunny",
    "no lenses",
    "是",
    "青绿",
    "Miopía",
    "Don't",
    "$$$",
    ">60",
    "0-10",
    "None",
    "1",
    "2.5",
    "-3",
]
AWKWARD = ["a,b", 'say "hi"', '6" nail', "x;y", "p|q", "甲，乙", "[1]", "{", "R&D", "end\\ ."]


@st.composite
def rows_of(draw, words):
    names = draw(
        st.lists(
            st.sampled_from(["Outlook", "色泽", "Prod. lágrimas", "x1", "y", "Wind"]),
            min_size=2,
            max_size=5,
            unique=True,
        )
    )
    columns = [
        st.sampled_from(draw(st.lists(st.sampled_from(words), min_size=1, max_size=3)))
        for _ in names
    ]
    return [names, *map(list, draw(st.lists(st.tuples(*columns), min_size=4, max_size=12)))]


def read_back(written, header=None):
    sheet = sheet_of_bytes(
        written if isinstance(written, bytes) else written.encode(), encoding="utf-8"
    )
    columns = read_cells(sheet, header).columns
    return [
        list(row)
        for row in zip(*([it.name, *(it.spellings[code] for code in it.codes)] for it in columns))
    ]


@pytest.mark.parametrize("form", QUOTING_FORMS)
@given(rows=rows_of(WORDS + AWKWARD))
@pytest.mark.slow
def test_forms_that_can_hold_any_text(form, rows):
    assert read_back(QUOTING_FORMS[form](rows)) == rows


@pytest.mark.parametrize("form", PLAIN_FORMS)
@given(rows=rows_of(WORDS))
def test_forms_without_quotes(form, rows):
    assert read_back(PLAIN_FORMS[form](rows)) == rows


@pytest.mark.parametrize("form", QUOTING_FORMS | PLAIN_FORMS)
@pytest.mark.parametrize("name", ["fish", "lenses", "restaurant", "watermelon-3.0"])
def test_every_form_gives_the_same_tree(form, name, tmp_path):
    written = (QUOTING_FORMS | PLAIN_FORMS)[form](list(csv.reader(example_text(name).splitlines())))
    (tmp_path / "table").write_bytes(written if isinstance(written, bytes) else written.encode())
    assert (
        id3py.fit(id3py.read_table(tmp_path / "table")).to_dict()
        == id3py.fit(example(name)).to_dict()
    )


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(
            (it, example_text("loan"))
            for it in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk")
        ),
        ("gbk", example_text("fish")),
        ("big5", "天氣,溫度,打球\n晴天,炎熱,否\n陰天,涼爽,是\n雨天,涼爽,否\n"),
        ("shift_jis", "天気,気温,テニス\n晴れ,暑い,しない\n曇り,涼しい,する\n雨,涼しい,しない\n"),
        ("cp1251", "Погода,Ветер,Игра\nсолнце,слабый,да\nдождь,сильный,нет\nоблачно,слабый,да\n"),
        ("cp1252", "Ciel,Température,Jouer\nensoleillé,élevée,non\ncouvert,fraîche,oui\n"),
        ("cp1252", "sky,play\n" + "sunny,yes\n" * 30_000 + "thé,no\n"),
    ],
    ids=lambda it: it[:10],
)
def test_encodings(encoding, text, tmp_path):
    (tmp_path / "table").write_bytes(text.encode(encoding))
    table, expected = id3py.read_table(tmp_path / "table"), id3py.parse_table(text)
    assert (table.names, table.rows) == (expected.names, expected.rows)


def test_a_named_encoding_is_obeyed(tmp_path):
    (tmp_path / "table").write_bytes("a,b\né,x\n".encode("cp850"))
    assert id3py.read_table(tmp_path / "table", encoding="cp850").rows == [("é", "x")]
    with pytest.raises(id3py.DataError, match="Line 2 is not valid utf-8"):
        id3py.read_table(tmp_path / "table", encoding="utf-8")


def test_workbook_sheets_and_cell_types(tmp_path):
    typed = [["day", "ok", "size", "y"], [datetime.datetime(2020, 1, 2), True, 0.1 + 0.2, 1.0]]
    (tmp_path / "book").write_bytes(workbook([["Read me first"]], typed, [["p", "q"], ["r", "s"]]))
    assert id3py.read_table(tmp_path / "book").rows == [("2020-01-02", "TRUE", 0.3, 1)]
    assert id3py.read_table(tmp_path / "book", sheet="S2").names == ["p", "q"]
    with pytest.raises(id3py.DataError, match="only: S0, S1, S2"):
        id3py.read_table(tmp_path / "book", sheet="other")


def test_arff_keeps_declared_types_and_order():
    table = id3py.parse_table(
        "@relation r\n@attribute 'a b' {z, 'y, x', unused}\n"
        "@attribute n numeric\n@attribute k {30,10}\n"
        "@attribute c {no,yes}\n@data\n'y, x',0,10,yes % note\nz,1,30,no\n{1 1, 2 10}\n?,0,30,yes"
    )
    assert [(it.role, it.values) for it in table.columns] == [
        ("category", ["z", "y, x", "unused"]),
        ("number", [0, 1]),
        ("category", [30, 10]),
        ("class", ["no", "yes"]),
    ]
    assert table.rows[2:] == [("z", 1, 10, "no"), (None, 0, 30, "yes")]


def test_a_whole_tutorial_file_is_parsed_and_never_run(tmp_path):
    source = f'''
from math import log
def createDataSet():
    """Returns [[rows]]."""
    dataSet = [[1, 1, 'yes'],
               [1, 0, 'no'],
               [0, 1, 'no']]
    labels = ['no surfacing','flippers']
    open({str(tmp_path / "ran")!r}, "w")
def calc(dataSet):
    labelCounts = {{}}
    featList = [example[i] for example in dataSet]
    myTree = {{bestFeatLabel:{{}}}}
    print "it's done"
'''
    table = id3py.parse_table(source)
    assert (table.names, len(table)) == (["no surfacing", "flippers", "class"], 3)
    assert not (tmp_path / "ran").exists()


LINES = example_text("play-tennis").splitlines()


@pytest.mark.parametrize(
    "lines",
    [
        ["Weather, as logged", *LINES],
        ["Weather,,,,", "Exported,2024-01-01,,,", ",,,,", *LINES],
        ["# one, two, three, four, five", *LINES[:5], "# a remark", *LINES[5:]],
        [*LINES, "", "Source: Mitchell"],
        [*LINES[:8], LINES[0], *LINES[8:]],
        [LINES[0] + ",", *LINES[1:]],
        [LINES[0], *(line + "," for line in LINES[1:])],
        [line.replace(",", " ") for line in LINES],
        [line.replace(",", ",\t") for line in LINES],
        [line.replace(",", "，", at % 3) for at, line in enumerate(LINES)],
        ['"' + line.replace(",", '" , "') + '"' for line in LINES],
        [
            "  " + LINES[0].replace(",", "  "),
            *(f"{at}  {line.replace(',', '  ')}" for at, line in enumerate(LINES[1:])),
        ],
        [
            "+---+---+",
            "|" + LINES[0].replace(",", "|") + "|",
            "+---+---+",
            *("|" + line.replace(",", "|") + "|" for line in LINES[1:]),
            "+---+---+",
        ],
        ["```csv", *LINES, "```"],
        [
            *LINES[:9],
            *(
                unicodedata.normalize("NFD", line.upper().replace(",", " ,\u00a0"))
                for line in LINES[9:]
            ),
        ],
    ],
    ids=lambda lines: lines[0][:16],
)
def test_untidy_text_gives_the_clean_tree(lines):
    table = id3py.parse_table("\n".join(lines))
    assert len(table) == 14
    assert id3py.fit(table).to_dict() == TENNIS


def test_aligned_columns_may_have_empty_cells():
    text = (
        "sky    wind  play\nclear        no go\nrainy  weak  go\n       high  go\nclear  weak  go"
    )
    assert id3py.parse_table(text).rows[::2] == [("clear", None, "no go"), (None, "high", "go")]


CELLS = [line.split(",") for line in LINES]
COLUMNS = dict(zip(CELLS[0], map(list, zip(*CELLS[1:]))))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["Table 3.2 PlayTennis training examples", *map(" ".join, CELLS)]),
        "\n".join([*map(" ".join, CELLS), "", "Table 3.2: PlayTennis training examples"]),
        "\n".join([*LINES, "Source: Mitchell 1997"]),
        "\n".join([*LINES[:4], "#Sunny,Hot,High,Weak,Yes", *LINES[4:], "Rain,Hot,High,Weak,???"]),
        "\n".join(line + ";" for line in LINES),
        "\n".join(repr(cells)[1:-1] for cells in CELLS),
        "\\begin{tabular}{lllll}\n" + "".join(" & ".join(it) + " \\\\ \\hline\n" for it in CELLS),
        "import io\ndata = '''" + "\n".join(LINES) + "'''\nprint(data)",
        "data = {" + ";\n".join(repr(cells)[1:-1] for cells in CELLS) + "};",
        str(CELLS).replace("], ", "]\n ").replace(",", ""),
        "\n".join(f"{name} = {cells}" for name, cells in COLUMNS.items()),
        f"X = {[it[:-1] for it in CELLS[1:]]}\ny = {COLUMNS['PlayTennis']}\n"
        f"names = {CELLS[0][:-1]}",
        f"data = {CELLS[1:]}\nclass_labels = {['Yes', 'No'] * 2}\n"
        f"labels = {CELLS[0]}\ntest = {CELLS * 2}",
        json.dumps({at: dict(zip(CELLS[0], cells)) for at, cells in enumerate(CELLS[1:])}),
    ],
    ids=lambda text: text[:16],
)
def test_tables_within_code_and_printouts(text):
    table = id3py.parse_table(text)
    assert (len(table), id3py.fit(table).to_dict()) == (14, TENNIS)


def test_right_aligned_values_keep_their_spaces():
    rows = list(csv.reader(example_text("lenses").splitlines()))
    widths = [max(map(len, column)) for column in zip(*rows)]
    text = "\n".join(" ".join(map(str.rjust, row, widths)) for row in rows)
    assert id3py.parse_table(text).rows == example("lenses").rows


def test_decimal_commas_between_spaces():
    assert id3py.parse_table("1,5 2,5 a\n2,5 3,1 a\n3,5 1,2 b").rows[0] == (1.5, 2.5, "a")


def test_a_semicolon_that_ends_the_rows_is_taken_off_with_a_notice():
    table = id3py.parse_table("wind,play\nweak,yes;\nstrong,no;\nweak,yes;\nstrong,no;\n")
    assert table.rows[:2] == [("weak", "yes"), ("strong", "no")]
    (notice,) = table.notices
    assert "semicolon" in str(notice) and "double quotes" in str(notice)
    assert "分号" in notice.text("zh")


def test_a_quoted_semicolon_is_kept_without_a_notice():
    table = id3py.parse_table("wind,play\n" + 'weak,"yes;"\nstrong,"no;"\n' * 2)
    assert table.rows[:2] == [("weak", "yes;"), ("strong", "no;")]
    assert not table.notices
