"""The test tables: each usual bug fails on one, and no way of settling ties does."""

import csv
import io
import random

import pytest

import id3py
from id3py.cli import main
from tests.buggy_id3 import USUAL_BUGS, trees_of
from tests.planted import program


@pytest.mark.parametrize(("bug", "table"), USUAL_BUGS.items())
def test_each_usual_bug_fails_first_on_the_table_that_names_its_kind(bug, table):
    report = id3py.check_test_trees({name: str(tree) for name, tree in trees_of(bug).items()})
    assert not report.correct
    assert report.first_failure.name == table
    assert f"“{table}”" in report.text().splitlines()[0]
    assert "This table" in report.text() and "这张表" in report.text("zh")


def test_no_way_of_settling_ties_fails():
    chance = random.Random(1)
    ways = [min, max, *[lambda options: chance.choice(list(options))] * 10]
    for settle in ways:
        assert trees_of(settle=settle) == trees_of()
    assert id3py.check_test_trees(trees_of()).verdict == "right"


def test_the_tutorials_program_passes():
    names = {}
    exec(program("modern"), names)
    trees = {}
    for name, text in id3py.test_tables().items():
        header, *rows = csv.reader(io.StringIO(text))
        trees[name] = names["create_tree"](rows, header[:-1])
    assert id3py.check_test_trees(trees).correct


def test_nothing_is_right_until_every_tree_is_given_and_read():
    trees = trees_of()
    report = id3py.check_test_trees(trees | {"deep": " "})
    assert report.verdict == "unchecked" and "no tree for: deep" in report.text()
    crash = "Traceback (most recent call last):\nIndexError: list index out of range"
    report = id3py.check_test_trees(trees | {"contradictions": crash})
    assert report.verdict == "unchecked" and "no columns are left" in report.text()
    with pytest.raises(id3py.DataError, match="easy"):
        id3py.check_test_trees({"esay": trees["easy"]})


def test_the_commands_write_the_tables_and_check_the_trees(tmp_path, capsys):
    folder = tmp_path / "tables"
    assert main(["--test-tables", str(folder)]) == 0
    assert {file.stem: file.read_text() for file in folder.iterdir()} == id3py.test_tables()
    assert main(["--check-test-trees", str(folder)]) == 2
    for bug, status in [(None, 0), ("gain ratio", 1)]:
        for name, tree in trees_of(bug).items():
            (folder / f"{name}.txt").write_text(str(tree))
        assert main(["--check-test-trees", str(folder)]) == status
    assert "“weights” is wrong" in capsys.readouterr().out

    (folder / "easy.csv").write_text("my own")
    assert main(["--test-tables", str(folder)]) == 2
    assert (folder / "easy.csv").read_text() == "my own"


def test_the_command_reads_the_files_that_a_program_imports(tmp_path, capsys):
    (tmp_path / "learner.py").write_text(program("modern"))
    (tmp_path / "unrelated.py").write_text("def broken(:")
    (tmp_path / "main.py").write_text("import os, learner\n")
    assert main(["--check-code", str(tmp_path / "main.py")]) == 0
    assert "is right" in capsys.readouterr().out
