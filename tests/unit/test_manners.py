"""What a program that imports id3py may take for granted."""

import copy
import gc
import pickle
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from typing import get_args

import pytest

import id3py
from id3py import cli
from id3py.learn import options
from id3py.learn.keywords import Keywords, Reading
from id3py.limits import MAX_DEPTH
from id3py.quiet import warnings_ignored
from tests.support import ROOT, SAMPLES, TENNIS, example
from tests.unit.test_formats import workbook

copiers = pytest.mark.parametrize(
    "copied",
    [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))],
    ids=["copy", "pickle"],
)


@copiers
@pytest.mark.parametrize(
    "name", ["go.csv", "orange.tab", "as-shown.xlsx", "second-table.md", "title-above-printout.txt"]
)
def test_a_table_of_any_format_can_be_copied(copied, name):
    table = id3py.read_table(SAMPLES / name)
    twin = copied(table)
    assert (twin.rows, twin.roles, str(twin.notices)) == (
        table.rows,
        table.roles,
        str(table.notices),
    )
    assert id3py.evaluate(table, twin).kind == "training"


@copiers
@pytest.mark.parametrize("prune", [None, "pessimistic"])
def test_the_deepest_tree_can_be_copied(copied, prune):
    rows = [[at + 0.5, "ab"[at % 2]] for at in range(MAX_DEPTH + 1)]
    table = id3py.make_table(rows, ["x", "y"])
    assert id3py.fit(table).depth == MAX_DEPTH
    tree = id3py.fit(table, prune=prune)
    answers = tree.classify_all([*rows, [None, "a"]])
    twin = copied(tree)
    assert (str(twin), twin.classify_all([*rows, [None, "a"]])) == (str(tree), answers)
    assert len(twin.pruning) == len(tree.pruning)


@copiers
def test_results_and_errors_can_be_copied(copied):
    table = example("play-tennis")
    assert copied(id3py.working(table)).best == ["Outlook"]
    assert copied(id3py.evaluate(table)).correct == 14
    assert copied(id3py.check(table, "'Yes'")).at == ()
    assert copied(id3py.Tree.from_dict(TENNIS)).to_dict() == TENNIS
    assert "“Play”" in str(copied(id3py.DataError("no_column", column="Play", columns=[])))


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_a_pickled_tree_holds_no_row_that_it_classified():
    tree = id3py.fit(example("play-tennis"))
    tree.classify({"Outlook": "my secret"})
    assert b"my secret" not in pickle.dumps(tree)


@pytest.mark.parametrize("collecting", [True, False])
def test_threads_leave_the_warnings_and_the_collector_as_they_were(tmp_path, collecting):
    path = tmp_path / "book.xlsx"
    path.write_bytes(workbook([["a", "y"], *[["p", "x"], ["q", "z"]] * 20]))

    def work(_):
        tree = id3py.fit(table := id3py.read_table(path))
        return id3py.check(table, r"{'a': {'p': 'x', 'q': 'z'}}").correct and tree.leaves

    work(0)  # a library may add a filter of its own as it loads
    before, interval = list(warnings.filters), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        if not collecting:
            gc.disable()
        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(work, range(40))) == {2}
        assert (warnings.filters, gc.isenabled()) == (before, collecting)
    finally:
        sys.setswitchinterval(interval)
        gc.enable()


def test_only_the_named_library_is_silenced():
    with (
        warnings.catch_warnings(record=True, action="always") as heard,
        warnings_ignored("openpyxl"),
    ):
        for module in ("openpyxl.reader", "mine"):
            warnings.warn_explicit(module, UserWarning, "file.py", 1, module)
    assert [str(warning.message) for warning in heard] == ["mine"]


def test_a_fault_of_ours_ends_the_command_in_one_line(monkeypatch, capsys):
    monkeypatch.setattr(cli, "render", lambda *_: 1 / 0)
    assert cli.main(["--example", "fish"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "id3py itself failed (ZeroDivisionError" in line


def test_the_typed_keywords_are_the_options():
    names = {option.name for option in fields(options.Options)} | {"book"}
    assert Keywords.__annotations__.keys() - Reading.__annotations__.keys() == names
    assert set(get_args(options.Book)) == set(options.BOOKS)
    assert set(get_args(options.CriterionName)) == set(options.CRITERIA)


def test_a_type_checker_finds_a_wrong_option(tmp_path):
    lines = [
        "import id3py, numpy",
        "id3py.fit(numpy.zeros((2, 2)), target=1, criterion='gini', ranges={'x': [1.5]})",
        "id3py.ID3Classifier(max_depth=2)",
        "id3py.fit(numpy.zeros((2, 2)), max_dept=2)",
        "id3py.cross_validate(numpy.zeros((2, 2)), criterion='entropy')",
    ]
    (tmp_path / "mine.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", tmp_path / "mine.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    wrong = [line.split(": error")[0][-1] for line in said.splitlines() if ": error" in line]
    assert wrong == ["4", "5"], said
