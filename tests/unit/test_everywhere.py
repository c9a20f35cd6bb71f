"""The awkward cases of tests/everywhere.py, on the command line."""

import pytest

from id3py.cli import main
from tests.everywhere import ROWS, TABLES, TENNIS, TESTS, TREES, as_bytes, sample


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
