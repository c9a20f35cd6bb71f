"""The awkward cases of tests/everywhere.py, on the command line and as the page asks them."""

import json

import pytest

from id3py.cli import main
from tests.everywhere import ROWS, TABLES, TENNIS, TESTS, TREES, as_bytes, sample
from tests.unit.test_workbench import TEST, Page


@pytest.fixture
def run(tmp_path, capsys):
    def run(table, *flags, other=""):
        (tmp_path / "table").write_bytes(as_bytes(table))
        (tmp_path / "other").write_bytes(as_bytes(other))
        main([str(tmp_path / "table"), *flags, *([str(tmp_path / "other")] if other else [])])
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("name", TABLES)
def test_tables(run, name):
    table, expected = TABLES[name]
    said = "".join(run(table, "--format", "dict"))
    assert [it for it in expected if it not in said] == [], said


@pytest.mark.parametrize("name", ROWS)
def test_rows(run, name):
    table, rows, labels, remark = ROWS[name]
    out, err = run(table, "--classify", other=rows)
    assert (out.replace("?", "").split(), remark in err) == (labels, True)


@pytest.mark.parametrize("name", TESTS)
def test_test_rows(run, name):
    rows, expected = TESTS[name]
    assert all(it in run(TENNIS, "--test", other=rows).err for it in expected)


@pytest.mark.parametrize("name", TREES)
def test_trees(run, name):
    table, tree, expected = TREES[name]
    assert all(it in "".join(run(table, "--check", other=tree)) for it in expected)


def test_a_tie_under_a_threshold_with_pruning(run):
    table, tree = sample("tie-under-threshold.csv"), sample("tree-tie-under-threshold.txt")
    assert "Correct" in run(table, "--prune", "pessimistic", "--check", other=tree).out


def page_with(table, **fields):
    return Page(book="", **fields).open("data", as_bytes(table))


def as_text(reply):
    return json.dumps(reply, ensure_ascii=False)


@pytest.mark.parametrize("name", TABLES)
def test_tables_on_the_page(name):
    table, expected = TABLES[name]
    reply = page_with(table).ask("tree")
    read, tree = reply.get("table", {}), reply.get("tree", {})
    notices = [notice["text"] for notice in read.get("notices", [])]
    parts = [f"predicts “{read.get('target')}”", tree.get("dict", ""), reply.get("problem", "")]
    said = " ".join([*parts, *notices])
    assert [text for text in expected if text not in said] == [], said


@pytest.mark.parametrize("name", ROWS)
def test_rows_on_the_page(name):
    table, rows, labels, remark = ROWS[name]
    reply = page_with(table, rows=rows).ask("classify", start=0, count=100)
    answers = [row["answer"] for row in reply.get("answers", []) if row["answer"]]
    assert [answer["label"] for answer in answers] == labels
    assert remark in as_text(reply)


@pytest.mark.parametrize("name", TESTS)
def test_test_rows_on_the_page(name):
    rows, expected = TESTS[name]
    said = as_text(Page(testRows=rows).ask("score", test=TEST | {"method": "table"}))
    assert [text for text in expected if text not in said] == [], said


@pytest.mark.parametrize("name", TREES)
def test_trees_on_the_page(name):
    table, tree, expected = TREES[name]
    said = as_text(page_with(table).ask("check", answer=as_bytes(tree).decode()))
    assert [text for text in expected if text not in said] == [], said


def test_a_tie_under_a_threshold_with_pruning_on_the_page():
    page = page_with(sample("tie-under-threshold.csv"), options={"prune": "pessimistic"})
    assert page.ask("check", answer=sample("tree-tie-under-threshold.txt").decode())["correct"]
