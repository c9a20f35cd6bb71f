"""Checking a student's program: right ones pass, and each bug is blamed where it is."""

import json
import re
import shutil
import subprocess
import sys

import pytest

import id3py
from id3py.code import child, session
from id3py.code.cases import ROLES
from id3py.code.crashes import kind_of
from id3py.code.files import program_in
from id3py.code.report import from_json
from id3py.code.slips import SLIPS
from id3py.examples import example_text
from id3py.messages import catalogue
from id3py.workbench import Workbench
from tests.planted import BUGS, program, renamed
from tests.support import ROOT, TENNIS
from web.tools.coding import coding

ADAPTED = {"IS_LEAF": "children == {}", "LABEL": "label", "CHILDREN": "children"}
ADAPTED |= {"COLUMN": "column", "BUILD(rows)": "build_tree(rows, names)"}


def answer(source, **request):
    """In this process, which is quicker, and safe for programs of our own."""
    limit = sys.getrecursionlimit()
    try:
        return session.answer(json.dumps({"source": source, "functions": {}, **request}))
    finally:
        sys.setrecursionlimit(limit)


def check(source, **request):
    return from_json(answer(source, **request))


def page_reply(op, data="", **args):
    request = {"op": op, "args": args, "changes": {"data": data}}
    return json.loads(Workbench().handle(json.dumps(request)))


def run(source, example="play-tennis"):
    table = page_reply("code_table", example_text(example))["value"]
    return page_reply("code_run", answer=answer(source, table=table))["value"]


def command(*words):
    words = [sys.executable, "-m", "id3py", *map(str, words)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", cwd=ROOT)


@pytest.mark.parametrize("naming", [str, renamed])
@pytest.mark.parametrize(
    ("name", "count"), [("tutorial", 6), ("modern", 6), ("keeping", 6), ("arrays", 5)]
)
def test_a_right_program_passes_whatever_its_names_and_ties(name, count, naming):
    report = check(naming(program(name)))
    assert (report.correct, report.checked) == (True, list(ROLES[:count]))


@pytest.mark.parametrize("naming", [str, renamed])
@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: f"{bug[0]}-{bug[1]}-{bug[2]}")
def test_a_planted_bug_is_blamed_on_its_own_function_with_a_few_rows(bug, naming):
    name, role, cause, *edits = bug
    report = check(naming(program(name, *edits)))
    assert (report.correct, list(report.errors)) == (False, [role])
    error = report.errors[role]
    assert (error.slip or kind_of(error.crash) or None) == cause
    assert len(error.case.rows) <= 6
    assert error.function in report.text("en") and error.function in report.text("zh")


def test_rows_as_dicts_are_checked_and_run():
    report = check(program("records"))
    assert (report.correct, report.checked) == (True, ["entropy", "create_tree"])
    assert eval(run(program("records"))["dict"]) == TENNIS


def test_a_notebook_gives_its_code_cells():
    cells = [{"cell_type": kind, "source": ["a = 1\n", "b = 2"]} for kind in ("markdown", "code")]
    assert program_in(json.dumps({"cells": cells}).encode()) == "a = 1\nb = 2"


def test_what_rests_on_a_line_that_could_not_run_prints_nothing():
    assert run("name = input()\nprint(name)\nprint('end')")["printed"] == "end\n"


def test_the_smallest_input_is_one_on_which_her_function_fails():
    source = program("modern", ", key=labels.count", "")
    (labels,) = check(source).errors["majority"].arguments
    scope = {}
    exec(source, scope)
    assert len(labels) == 3 and labels.count(scope["majority"](labels)) == 1


def test_several_bugs_are_each_found_and_right_callers_are_not_blamed():
    edits = ["log(share, 2)", "log(share)", "== value", "!= value", ", reverse=True", ""]
    assert list(check(program("tutorial", *edits)).errors) == ["entropy", "split", "majority"]


def test_what_the_books_own_code_does_is_only_a_weakness():
    kinds = [weakness.kind for weakness in check(program("tutorial")).weaknesses]
    assert kinds == ["zero_gain", "changes", "unseen", "lone_leaf"]
    assert check(program("modern")).weaknesses == []


def test_every_slip_has_its_sentence():
    keys = {f"code.slip.{slip.key}" for slips in SLIPS.values() for slip in slips}
    assert keys <= set(catalogue("en"))


def test_a_helper_that_answers_yes_or_no_is_not_taken_for_the_majority():
    edits = ["def majority(labels):\n    return max(sorted(set(labels)), key=labels.count)"]
    edits += ["def alike(labels):\n    return len(set(labels)) == 1"]
    edits += ["len(set(labels)) == 1 or", "alike(labels) or"]
    edits += ["majority(labels)\n    best", "max(labels, key=labels.count)\n    best"]
    report = check(program("modern", *edits))
    assert report.correct and "majority" not in report.functions


def test_ours_stand_in_for_functions_that_are_missing():
    source = program("tutorial")
    report = check(source[source.index("def createTree") :])
    assert (report.correct, report.checked) == (True, ["create_tree", "classify"])
    assert not check("").correct and not check(coding("en")["starter"]).functions


def test_a_mistaken_match_blames_no_right_function():
    report = check(program("modern"), functions={"majority": "entropy"})
    assert (report.errors, list(report.unchecked)) == ({}, ["majority"])


def test_she_can_correct_the_match():
    source = program("modern") + "\ndef other(labels):\n    return labels[0]\n"
    assert id3py.check_code(source, {"majority": "other"}).errors["majority"].slip == "first_label"
    with pytest.raises(id3py.DataError, match="“typo” is not a choice"):
        id3py.check_code(source, {"majority": "typo"})


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("print 'tree:', 1", "write: print('tree:', 1)"),
        ("for i in xrange(3): pass", "write: for i in range(3): pass"),
        ("import cPickle", "write: import pickle"),
        ("import no_such_package", "needs no_such_package"),
        ("%matplotlib inline", "not Python"),
        ("open('lenses.txt')", "needs a file, lenses.txt"),
        ("name = input()", "waits for input()"),
        ("import sys; sys.exit()", "calls exit()"),
        ("while True: pass", "ran for too long"),
        ("import time; time.sleep(1000)", "ran for too long"),
        ("while True: print('x' * 999)", "printed without end"),
        ("again = lambda: again(); again()", "calls itself without end"),
    ],
)
def test_a_line_that_cannot_run_is_named_and_does_not_stop_the_check(line, said):
    report = check(f"\n{line}\n{program('modern')}")
    assert (len(report.checked), report.correct, report.notes[0].line) == (6, True, 2)
    assert said in report.notes[0].message.text()


def test_a_function_that_python_cannot_read_spoils_no_other():
    report = check(program("modern", "def majority(labels):", "def majority(labels)"))
    assert (list(report.errors), len(report.checked)) == (["majority"], 6)
    assert report.errors["majority"].line == 23


def test_code_copied_from_a_web_page_is_read():
    indented = "".join(f"  {line}\r\n" for line in program("modern").splitlines())
    assert len(check(indented.replace("  ", "\u00a0\u00a0")).checked) == 6


def test_another_shape_is_not_blamed_and_its_adapter_works():
    report = check(program("classes"))
    assert (report.errors, report.correct, report.adapter) == ({}, False, "classes")
    adapter = catalogue("en")["code.adapter.classes_lines"]
    for old, new in ADAPTED.items():
        adapter = adapter.replace(old, new)
    assert check(program("classes") + adapter).correct
    wrong = check(program("classes", "min(columns", "max(columns") + adapter)
    assert list(wrong.errors) == ["create_tree"]


def test_a_run_shows_her_tree_what_she_prints_and_her_calls():
    made = run(program("tutorial"))
    assert (made["correct"], eval(made["dict"]), len(made["tree"]["nodes"])) == (True, TENNIS, 8)
    assert made["printed"].startswith("{'no surfacing'")
    assert sum(call["text"].startswith("createTree") for call in made["calls"]) == 8
    assert not any(call["departs"] for call in made["calls"])


@pytest.mark.parametrize(
    ("edit", "first"),
    [
        (("labels[:])", "labels)"), "createTree(‹[45] rows›"),  # whichever sibling comes next
        (("log(share, 2)", "log(share)"), "calcShannonEnt(‹14"),
        (("range(width)", "range(1, width)"), "chooseBestFeatureToSplit(‹14"),
    ],
)
def test_a_run_marks_the_first_call_that_departs(edit, first):
    (marked,) = (call for call in run(program("tutorial", *edit))["calls"] if call["departs"])
    assert re.match(first.replace("(", r"\("), marked["text"])


@pytest.mark.parametrize(
    "forged", ["", "[]", '{"is": "Report", "errors": {"entropy": 3}}', '{"is": "os"}']
)
def test_an_answer_that_her_code_forged_is_refused(forged):
    assert "ended Python" in page_reply("code_report", answer=forged)["error"]


def test_her_code_cannot_end_hang_or_litter_the_caller(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert id3py.check_code(program("tutorial")).correct and list(tmp_path.iterdir()) == []
    with pytest.raises(id3py.DataError, match="ended Python"):
        id3py.check_code("import os\nos._exit(0)")
    monkeypatch.setattr(child, "CODE_SECONDS", 1)
    with pytest.raises(id3py.DataError, match="stopped after 1 "):
        id3py.check_code("import itertools\nsum(itertools.count())")


def test_a_slow_program_that_gets_on_is_given_its_time(monkeypatch):
    monkeypatch.setattr(child, "CODE_SECONDS", 3)
    pauses = "import threading\n" + "threading.Event().wait(0.5)\n" * 8
    assert id3py.check_code(pauses + program("modern")).correct


def test_the_command_has_the_statuses_of_check(tmp_path):
    right, wrong, empty = (tmp_path / name for name in ("right.py", "wrong.py", "empty.py"))
    right.write_bytes(program("keeping").encode("gbk"))
    wrong.write_text(source := program("modern", ", key=labels.count", ""))
    empty.write_text("")
    assert command("--check-code", right).returncode == 0
    alone = command("--check-code", wrong, "--lang", "zh")
    assert (alone.returncode, alone.stdout) == (1, f"{wrong}: {check(source).text('zh')}\n")
    several = command("--check-code", empty, wrong, right)
    assert (several.returncode, len(several.stdout.splitlines())) == (2, 3)
    assert command("--check-code", right, "--criterion", "gini").returncode == 2


def test_a_package_beside_id3py_does_not_hide_the_standard_librarys(tmp_path):
    """This is site-packages with an old `pathlib` in it, which comes after the standard library."""
    shutil.copytree(ROOT / "id3py", tmp_path / "id3py")
    (tmp_path / "pathlib.py").write_text("raise ImportError('an old backport')")
    script = f"import sys; sys.path.append({str(tmp_path)!r}); import id3py;"
    script += "print(id3py.check_code(sys.stdin.read()).correct)"
    command = [sys.executable, "-P", "-c", script]
    assert subprocess.check_output(command, input=program("modern"), text=True).strip() == "True"
