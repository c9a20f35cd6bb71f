"""Each export, as its real consumer sees it. Mermaid and SVG are in the browser tests."""

import ast
import contextlib
import csv
import io
import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import id3py
from id3py.export.saved import from_json
from id3py.export.spreadsheet import to_csv
from tests.support import (
    AWKWARD,
    FIXTURES,
    KEY,
    SAMPLES,
    TENNIS,
    awkward_csv,
    example,
    table_of,
    tables,
)

AWKWARD_TREE = id3py.fit(id3py.parse_table(awkward_csv()))
OPTIONS = st.sampled_from(
    [
        {},
        {"book": "zhou"},
        {"missing": "value"},
        {"book": "c45"},
        {"max_depth": 1},
        {"ranges": "width:3"},
        {"ranges": "count:2"},
    ]
)


def fitted(drawn, options):
    if "ranges" in options:
        options = {"ranges": {f"c{at}": options["ranges"] for at, it in enumerate(drawn[1]) if it}}
    return id3py.fit(table_of(*drawn), **options)


def exported_function(tree):
    scope = {}
    exec(id3py.render(tree, "python"), scope)
    return scope["classify"]


@given(tables(), OPTIONS, st.data())
@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_saved_tree_and_function_agree_with_the_live_tree_on_any_row(drawn, options, data):
    tree = fitted(drawn, options)
    saved, function = from_json(id3py.render(tree, "json")), exported_function(tree)
    assert repr(saved.to_dict()) == repr(tree.to_dict())
    numbers, words = [None, "?", "NA", -9, 1.25, "2,5", " 3 "], [None, "", "a", "B", " c.", "new"]
    cells = st.tuples(*(st.sampled_from(numbers if it else words) for it in drawn[1]))
    for row in drawn[0] + data.draw(st.lists(cells, max_size=10)):
        named = {f"c{at}": cell for at, cell in enumerate(row[: len(drawn[1])])}
        assert saved.classify(named) == function(named) == tree.classify(named)


def meets(condition, row):
    name, sign, value = condition.split(" ", 2)
    cell = row[int(name[1:])]
    if sign == "∈":
        low, high = map(float, value[1:-1].split(","))
        return low < cell <= high
    return {
        "=": lambda: cell == value,
        "≤": lambda: cell <= float(value),
        ">": lambda: cell > float(value),
        "is": lambda: True,
    }[sign]()


@given(tables(gaps=False), OPTIONS, st.data())
@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_the_first_rule_that_fits_agrees_with_the_tree(drawn, options, data):
    tree = fitted(drawn, options)
    row = data.draw(st.tuples(*(st.sampled_from(column) for column in list(zip(*drawn[0]))[:-1])))
    rules = [
        line.removeprefix("IF ").split(" THEN ") for line in id3py.render(tree, "rules").split("\n")
    ]
    first = next(
        it for it in rules if len(it) == 1 or all(meets(c, row) for c in it[0].split(" AND "))
    )
    assert first[-1].endswith(f"class = {tree.classify(row)}")


SPELT = [
    *("1,000", "1,001", "1.253", "1,253", "70,5", "1.200,5", "1 000", "1e3", "-3", "−3", "３"),
    *("007", "$60K", "$635,2k", "85%", "85", "3 speed", "AA", "Aa", "aa", "Yes", "YES.", "K", "k"),
    *("是。", "2021-03-04", "2021/3/4", "4/3/2021", "NA", "#N/A", "?", "", "a\u200b", "a"),
]  # fmt: skip


def outcome(classify, row):
    try:
        return classify(row)
    except ValueError:
        return "refused"


@given(
    st.lists(st.sampled_from(SPELT), min_size=2, max_size=4, unique=True),
    st.sampled_from([None, "category", "number"]),
    st.sampled_from([None, ",", "."]),
)
@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_function_reads_every_cell_as_the_live_tree_does(cells, role, decimal):
    text = "x\tz\ty\n" + "".join(f"{cell}\tz\tc{at}\n" for at, cell in enumerate(cells))
    try:
        table = id3py.parse_table(text, header=True, decimal=decimal, roles=role and {"x": role})
    except id3py.DataError:
        assume(False)
    tree = id3py.fit(table)
    function, saved = exported_function(tree), from_json(id3py.render(tree, "json"))
    for cell in [*SPELT, 1000, 1.253, 7, True, None, float("nan")]:
        for name in ("x", "X", "misspelt"):
            row = {name: cell}
            assert outcome(function, row) == outcome(tree.classify, row)
            assert outcome(saved.classify, row) == outcome(tree.classify, row)


def test_function_reads_thousands_in_a_category():
    tree = id3py.fit(id3py.read_table(SAMPLES / "thousands-as-category.csv"))
    assert exported_function(tree)({"size": "1,000"}) == "a"
    assert tree.classify_all(id3py.parse_rows(tree, "1,000\n1,001")) == ["a", "b"]


def test_function_reads_units_and_decimal_commas():
    function = exported_function(
        id3py.fit(id3py.parse_table("pay;y\n$60K;no\n$70,5K;no\n$1.200K;yes"))
    )
    cells = ("$635,2K", "$635,3k", "1.000", 636, "635.2")
    assert [function({"pay": cell}) for cell in cells] == ["no", "yes", "yes", "yes", "no"]


def test_function_runs_alone_and_has_no_unused_or_unknown_name(tmp_path):
    file = tmp_path / "tree.py"
    source = id3py.render(id3py.fit(example("weather-numeric")), "python")
    file.write_text(source + '\nprint(classify({"outlook": "sunny", "humidity": 70}))', "utf-8")
    assert subprocess.check_output([sys.executable, "-I", "-S", file]).strip() == b"yes"
    subprocess.run([sys.executable, "-m", "ruff", "check", "--select", "F", file], check=True)


def test_awkward_text_in_python():
    (name,) = AWKWARD_TREE.to_dict()
    answers = [exported_function(AWKWARD_TREE)({name: text}) for text in AWKWARD]
    assert answers == AWKWARD[1:] + AWKWARD[:1]
    assert list(ast.literal_eval(id3py.render(AWKWARD_TREE, "dict"))[name]) == AWKWARD


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_awkward_text_as_typed():
    source = id3py.render(AWKWARD_TREE, "dot").encode()
    drawn = subprocess.run(["dot", "-Tjson"], input=source, capture_output=True, check=True).stdout
    graph = json.loads(drawn)
    assert [[it["text"] for it in edge["_ldraw_"] if "text" in it] for edge in graph["edges"]] == [
        [it] for it in AWKWARD
    ]
    svg = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True).stdout
    assert '<b>"col"</b> & \\' in [it.text for it in ElementTree.fromstring(svg).iter()]


def test_csv_has_a_byte_order_mark_and_no_live_formula():
    tree = id3py.fit(id3py.parse_table("=a,y\n-3,+yes\n@x,雷阵雨\n=1+1,-"))
    text = to_csv(tree, id3py.parse_rows(tree, '"-3"\n@x\n=1+1\na,b,=c,d'))
    assert text.startswith("\ufeff")
    rows = list(csv.reader(io.StringIO(text[1:])))
    assert [row[:2] for row in rows[:4]] == [
        ["'=a", "predicted y"],
        ["-3", "'+yes"],
        ["'@x", "雷阵雨"],
        ["'=1+1", "-"],
    ]
    assert (rows[4][2][:17], rows[4][3:]) == ("Row 4 has 4 cells", ["b", "'=c", "d"])


def test_a_version_1_saved_tree_still_loads():
    tree = id3py.load_tree(FIXTURES / "tree-v1.json")
    assert tree.to_dict() == KEY["tables"]["watermelon-3.0"]["trees"][0]["tree"]
    assert tree.root.counts == {"是": 8, "否": 9}
    assert tree.classify({"纹理": "清晰", "密度": 0.38}) == "否"


def test_a_bare_dict_can_be_saved(tmp_path):
    id3py.save_tree(id3py.Tree.from_dict(TENNIS), tmp_path / "tree.json")
    assert id3py.load_tree(tmp_path / "tree.json").to_dict() == TENNIS


def test_a_newer_or_cut_off_saved_tree_is_refused():
    text = id3py.render(id3py.fit(example("fish")), "json")
    with pytest.raises(id3py.DataError, match="version 3"):
        from_json(text.replace('"version": 2', '"version": 3'))
    for damaged in (text[:-30], "[" * 50_000 + "]" * 50_000):
        with pytest.raises(id3py.DataError, match="not a whole saved tree"):
            from_json(damaged)


JUNK = st.sampled_from(
    [
        None,
        -1,
        0,
        1,
        6,
        8,
        99,
        1e308,
        True,
        "",
        "是",
        "<=1",
        "class",
        "ranges",
        "number",
        "category",
        [],
        [[]],
        [["是", 0]],
        [1],
        {},
    ]
)


@given(st.data())
def test_a_damaged_saved_tree_works_or_is_refused(data):
    saved = json.loads((FIXTURES / "tree-v1.json").read_bytes())
    for _ in range(data.draw(st.integers(1, 3))):
        entry = data.draw(st.sampled_from(saved["nodes"] + saved["columns"]))
        entry[data.draw(st.sampled_from(sorted(entry)))] = data.draw(JUNK)
    with contextlib.suppress(id3py.DataError):
        tree = from_json(json.dumps(saved))
        assert all(id3py.render(tree, it) for it in ("text", "json", "rules", "dot", "python"))
        for row in ({}, {"纹理": "清晰", "密度": 0.5}, {"纹理": "new"}):
            assert tree.explain(row).label in tree.target.values
