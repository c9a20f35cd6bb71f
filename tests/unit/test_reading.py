"""The rules of reading: headers, roles, values, and refusals."""

import contextlib
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.examples import BOOKS, example_text
from tests.support import example, notices


def column(*cells, name="x"):
    """A table of these cells beside an ordinary column and a class."""
    rows = [f"{cell}\t{'pq'[at % 2]}\t{'yn'[at % 2]}" for at, cell in enumerate(cells)]
    return id3py.parse_table("\n".join([f"{name}\tother\tclass", *rows]), header=True)


@pytest.mark.parametrize("name", BOOKS)
def test_header_is_told_from_data_in_every_example(name):
    assert example(name).cells.header
    expected = ["notice.count"] if name == "employees" else []
    assert [notice.key for notice in example(name).notices] == expected
    bare = id3py.parse_table(example_text(name).split("\n", 1)[1])
    assert (bare.names[:2], bare.rows) == (["Column A", "Column B"], example(name).rows)


@pytest.mark.parametrize(
    ("cells", "role", "values"),
    [
        ("5 1 3", "category", [1, 3, 5]),
        ("6 1 3", "number", [1, 3, 6]),
        ("1 1.0 2", "category", [1, 2]),
        ("0.5 1", "number", [0.5, 1]),
        ("01 02 1", "category", ["01", "02", "1"]),
        ("125K 70k", "number", [70, 125]),
        ("85% 9%", "number", [9, 85]),
        ("$1,200.50 $30", "number", [30, 1200.5]),
        ("1.234,5 7,25", "number", [7.25, 1234.5]),
        ("1e3 −2 ３", "number", [-2, 3, 1000]),
        ("2 4 more 2.0", "category", ["2", "4", "more"]),
        ("None NA - ? some", "category", ["None", "NA", "-", "some"]),
        ("None NA - ? 7 70", "number", [7, 70]),
        ("Sunny SUNNY rain ｒａｉｎ", "category", ["Sunny", "rain"]),
        (">50K >50K. low", "category", [">50K", "low"]),
        ("AA Aa aa", "category", ["AA", "Aa", "aa"]),
        ("① ② ⑩ 10²", "category", ["①", "②", "⑩", "10²"]),
        ("inf nan 1_0", "category", ["inf", "nan", "1_0"]),
    ],
)
def test_values(cells, role, values):
    found = column(*cells.split() * 2).columns[0]
    assert (found.role, repr(found.values)) == (role, repr(values))


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("x", "D1 D2 D3 D4 D5", "ignored"),
        ("x", "D1 D2 D3 D4", "category"),
        ("编号", "7 3 15 2 9", "ignored"),
        ("", "7 3 15 2 9", "ignored"),
        ("age", "7 3 15 2 9", "number"),
        ("x", "1 2 3 4", "category"),
        ("x", "1 2 3 4 5", "ignored"),
        ("x", "1 2 3 5 6 8 9", "number"),
        ("x", "1 2 3 4 5 6 7 8 9 10", "ignored"),
    ],
)
def test_identifiers(name, cells, role):
    table = column(*cells.split(), name=name)
    assert table.columns[0].role == role
    assert ("row number" in notices(table)) == (role == "ignored")


def test_the_only_column_is_never_ignored():
    assert id3py.parse_table("name,y\na,1\nb,1\nc,0\nd,0\ne,1").roles["name"] == "category"


def test_a_stray_word_among_numbers_is_named():
    table = column(61, 72, "8O", 55, 68, 90, 72, 47)
    assert (table.columns[0].role, table.rows[2][0]) == ("number", None)
    assert "Row 3 of “x”" in notices(table)
    assert "8O" in notices(table)


def test_an_ambiguous_comma_is_named_and_can_be_settled():
    text = "x\ty\n1,200\ta\n950\tb"
    assert "1,200 could have a decimal comma" in notices(id3py.parse_table(text))
    assert id3py.parse_table(text, decimal=",").rows[0][0] == 1.2
    assert id3py.parse_table(text.replace("\t", ";")).rows[0][0] == 1.2


def test_merged_spellings_are_named():
    assert "SUNNY → Sunny" in notices(column("Sunny", "SUNNY", "rain"))


def test_rows_without_a_class_are_set_aside():
    table = id3py.parse_table("a,y\np,yes\nonly here,?\nq,no\np,")
    assert (len(table), list(table.row_numbers), table.columns[0].values) == (2, [1, 3], ["p", "q"])
    assert "rows 2, 4" in notices(table)


def test_the_class_column():
    assert id3py.parse_table("class,a\ne,x\np,y\ne,z").target == "class"
    titanic = "Class,Sex,Age,Survived\n1st,M,Adult,No\n2nd,F,Child,Yes\n3rd,F,Adult,Yes"
    assert id3py.parse_table(titanic).target == "Survived"
    assert {id3py.parse_table(titanic, it).target for it in ("Sex", "sex", 1, -3)} == {"Sex"}
    assert "looks like no class" in notices(id3py.parse_table("a,b\nx,p\nx,q\ny,r\ny,s\nx,t"))


def test_a_class_of_measurements_gets_a_notice():
    text = "a,price\n" + "".join(f"{'pq'[at % 2]},{at % 8}.5\n" for at in range(20))
    assert "look like measurements" in notices(id3py.parse_table(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,y\n1,2,x\n\n1,x\n2,2,z", r"Row 2 \(line 4\) has 2 cells, but the table has 3"),
        ("a,b,y\n1,2,x\n1,2,3,x\n2,2,z", r"Row 2 \(line 3\) has 4 cells.*double quotes"),
        ("a,b,y\n1,2,3,x\n1,2,x\n2,2,z\n1,1,z", r"Row 1 \(line 2\) has 4 cells"),
        ("a,y\np,q,x\np,r,z\ns,q,x\ns,r,z", r"Row 1 \(line 2\) has 3 cells"),
        ("a,b,y\n1,2,x\n1,2,z\nlost", r"Row 3 \(line 4\) has 1 cell"),
        ('a,y\n"two\nlines",x\np,q,r\np,x', r"Row 2 \(line 4\)"),
        ('a,y\np,x\n"q,z\nr,x', "Line 3 opens a quote"),
        ('a,y\n"p,x\nq,z\n"r",x\nq,x', "Line 2 opens a quote"),
        ("a,b,a,y\n1,2,3,x", "Columns 1 and 3 are both named “a”"),
        ("a,y\np\0,x", "Line 2 holds a control character"),
        ("Sky Play Tennis\nsun no\nrain yes\nsun no", "header has 3 names"),
        ("  a  y\n0  p  x\n.. ... ...\n\n[99 rows x 2 columns]", "cut short"),
        ("a,b,y\n", "no rows of data"),
        (" \n\n", "no table here yet"),
        ("word\nlist\nonly", "does not look like a table"),
        (
            "Decision trees are easy to read, and easy to grow.\n"
            "They overfit, however, and so we prune them.",
            "does not look like a table",
        ),
        (
            "The quick brown fox jumps over the lazy dog\nand then it runs away",
            "does not look like a table",
        ),
        (
            "决策树是一种常见的机器学习方法，它基于树结构来进行决策。\n信息熵是度量样本纯度的指标，其值越小纯度越高。",
            "does not look like a table",
        ),
        ("[[1, 'a'],\n [2, 'b],\n [3, 'c']]", "goes wrong on line 2"),
        ("[[1, __import__('os')]]", "code is never run"),
        ("[" * 100_000, "goes wrong on line 1"),
        ("[[1, 2, 'a'], [1, 2, 'b'], [1, 'b']]", "Row 3 has 2 cells"),
        ("{'a': {'p': 'yes'}}", "nested dict, not a table"),
        ("@relation r\n@attribute a {x}\n", "no @data line"),
        ("a,y\n" + "p,x\n" * 1_000_001, "1,000,000 rows"),
        (("c," * 2001 + "y\n") * 2, "2,000 columns"),
        ("a,y\n" + "p" * 2**26, "50 MB"),
    ],
    ids=lambda it: it[:20],
)
def test_refusals(text, message):
    with pytest.raises(id3py.DataError, match=message) as refusal:
        id3py.parse_table(text)
    assert "\n" not in str(refusal.value)
    assert refusal.value.message.text("zh") != str(refusal.value)


def zipped(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "picture"),
        (b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"\.xls"),
        (zipped(b"not xml"), "not an .xlsx workbook"),
        (zipped(bytes(60 * 2**20)), "once unpacked"),
    ],
    ids=["png", "pdf", "xls", "zip", "bomb"],
)
def test_refused_files(data, message, tmp_path):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(id3py.DataError, match=message):
        id3py.read_table(tmp_path / "file")


PIECES = st.sampled_from(
    [
        *",;|\t \n\n\r\"'[]{}():#%-=?\\，　ab10.",
        "---",
        "sep=",
        "@relation r\n",
        "@attribute a ",
        "@data\n",
        "1e999",
        "x = ",
        "\ud800",
    ]
)


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
@given(st.lists(PIECES, max_size=40).map("".join) | st.text())
def test_any_text_gives_a_table_or_a_data_error(text):
    with contextlib.suppress(id3py.DataError):
        assert id3py.fit(id3py.parse_table(text)).leaves >= 1
    tree = id3py.fit(example("weather-numeric"))
    with contextlib.suppress(id3py.DataError):
        rows = id3py.parse_rows(tree, text)
        assert len(tree.answers(rows)[0]) == len(rows.cells)


@given(
    data=st.binary(max_size=200), start=st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"a,b\n"])
)
def test_any_bytes_give_a_table_or_a_data_error(data, start, tmp_path):
    (tmp_path / "file").write_bytes(start + data)
    with contextlib.suppress(id3py.DataError):
        assert len(id3py.read_table(tmp_path / "file")) >= 1


def test_doubtful_rows_and_columns_get_a_notice():
    assert "Row 15 shares no value" in notices(
        id3py.parse_table(example_text("play-tennis") + "Total,,,,14")
    )
    assert "row number" in notices(id3py.parse_table(",A,B,Y\n0,0,0,0\n1,0,1,1\n2,1,0,1\n3,1,1,0"))


def test_a_number_above_numbers_is_data_and_names_can_be_given():
    text = "Alice,25,tall,yes\nBob,31,short,no\nCarl,44,short,no\nDan,52,medium,no"
    assert len(id3py.parse_table(text)) == 4
    assert id3py.parse_table(text, names=["a", "b", "c", "y"]).target == "y"
