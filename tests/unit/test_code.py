"""Checking a student's program: right ones pass, and each bug is blamed where it is."""

import ast
import csv
import json
import shutil
import subprocess
import sys

import pytest

import id3py
from id3py.code import child
from id3py.code.cases import ROLES
from id3py.code.crashes import kind_of
from id3py.code.files import program_in
from id3py.code.report import from_json
from id3py.code.slips import SLIPS
from id3py.examples import example_text
from id3py.limits import MAX_PROGRAM
from id3py.messages import catalogue
from id3py.workbench import Workbench
from tests.planted import BUGS, OTHER_BASES, answer, blamed, checked, program, renamed, run_on
from tests.support import ROOT, TENNIS

ALPHABETICAL = (", key=labels.count", "")  # an edit to `majority` in the program "modern"
SUNNY_FIRST = ("set([record[at] for record in dataSet])", "sorted({r[at] for r in dataSet})[::-1]")
# A function whose name says nothing is known by the program's own call of it.
OWN_CALLS = {
    "tutorial": "print(classify(grown, questions, [1, 0]))\n",
    "modern": """
fish = [[1, 1, 'yes'], [1, 1, 'yes'], [1, 0, 'no'], [0, 1, 'no'], [0, 1, 'no']]
questions = ['no surfacing', 'flippers']
grown = create_tree(fish, questions)
print(classify(grown, questions, [1, 0]))
""",
}


def as_written(name, *edits):
    return program(name, *edits)


def nameless(name, *edits):
    return renamed(program(name, *edits) + OWN_CALLS.get(name, ""))


NAMINGS = [as_written, pytest.param(nameless, marks=pytest.mark.slow)]


def run(source):
    header, *rows = csv.reader(example_text("play-tennis").splitlines())
    first = int(len({row[0] for row in rows}) == len(rows))  # which skips a column of row names
    return run_on(source, header[first:-1], [row[first:] for row in rows])


def command(*words):
    words = [sys.executable, "-m", "id3py", *map(str, words)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", cwd=ROOT)


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize(
    ("name", "count"), [("tutorial", 6), ("modern", 6), ("keeping", 6), ("arrays", 5)]
)
def test_a_right_program_passes_whatever_its_names_and_ties(name, count, naming):
    report = checked(naming(name))
    assert (report.verdict, report.credited) == ("right", list(ROLES[:count]))


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: f"{bug[0]}-{bug[1]}-{bug[2]}")
def test_a_planted_bug_is_blamed_on_its_own_function_with_a_few_rows(bug, naming):
    name, role, cause, *edits = bug
    report = checked(naming(name, *edits))
    assert (report.verdict, list(report.errors)) == ("wrong", [role])
    assert report.tree_verdict == ("right" if role == "classify" else "wrong")
    error = report.errors[role]
    assert (error.slip or kind_of(error.crash) or None) == cause
    assert len(error.case.rows) <= 6 and role not in report.credited
    assert error.function in report.text("en") and error.function in report.text("zh")


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize(("name", "slip", "old", "new"), OTHER_BASES)
def test_another_base_of_logarithm_is_only_a_weakness(name, slip, old, new, naming):
    report = checked(naming(name, old, new))
    assert report.verdict == "right"
    assert [one.slip for one in report.weaknesses if one.kind == "other_base"] == [slip]


def test_six_steps_asks_for_entropy_in_bits():
    report = checked(program("modern", "import log2", "import log as log2"))
    assert (report.follows_steps, list(report.errors)) == (True, ["entropy"])
    assert report.errors["entropy"].slip == "natural_log"


def test_rows_as_dicts_are_checked_and_run():
    report = checked(program("records"))
    assert (report.verdict, report.credited) == ("right", ["entropy", "create_tree"])
    assert ast.literal_eval(run(program("records")).tree) == TENNIS


def test_a_tree_of_objects_is_checked_as_it_is():
    assert checked(program("classes")).verdict == "right"
    assert checked(program("classes", "max(tags", "min(tags")).verdict == "wrong"


def test_a_right_verdict_says_what_it_does_not_cover():
    without, whole = checked(program("records")), checked(program("modern"))
    assert "classifying was not checked" in " ".join(map(str, without.limits))
    assert "classified" not in without.text() and "classified every row" in whole.text()
    assert whole.limits == [] and "pruning were not checked" in whole.text()


def test_a_notebook_gives_its_code_cells():
    cells = [{"cell_type": kind, "source": ["a = 1\n", "b = 2"]} for kind in ("markdown", "code")]
    assert program_in(json.dumps({"cells": cells}).encode()) == "a = 1\nb = 2"
    with pytest.raises(id3py.DataError, match="notebook could not be read"):
        program_in(b'{"cells": [3]}')


def test_a_program_that_was_saved_in_gbk_is_read():
    # Without the first line, Python itself would refuse the file.
    source = "# -*- coding: gbk -*-\n" + program("keeping")
    assert program_in(source.encode("gbk")) == source


def test_the_smallest_input_is_one_on_which_the_function_fails():
    source = program("modern", *ALPHABETICAL)
    (labels,) = checked(source).errors["majority"].arguments
    exec(source, scope := {})
    assert len(labels) == 3 and labels.count(scope["majority"](labels)) == 1


def test_six_steps_finds_several_bugs_and_blames_no_right_caller():
    edits = ["return -sum", "return sum", "== value", "!= value", *ALPHABETICAL]
    report = checked(program("modern", *edits))
    assert list(report.errors) == ["entropy", "split", "majority"]
    assert "Look at entropy first" in report.text()


def test_of_several_bugs_in_a_whole_program_a_real_one_comes_first():
    edits = ["len(part) / len(dataSet) * ", "", ", reverse=True", ""]
    report = checked(program("tutorial", *edits))
    assert report.verdict == "wrong" and set(report.errors) <= {"best_feature", "majority"}


def test_what_the_books_own_code_does_is_only_a_weakness():
    kinds = [weakness.kind for weakness in checked(program("tutorial")).weaknesses]
    assert kinds == ["zero_gain", "changes", "unseen", "lone_leaf"]
    assert checked(program("modern")).weaknesses == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_slip_has_its_sentence(lang):
    keys = {f"code.slip.{slip.key}" for slips in SLIPS.values() for slip in slips}
    assert keys <= set(catalogue(lang))


def test_a_helper_that_answers_yes_or_no_is_not_taken_for_the_majority():
    edits = ["def majority(labels):\n    return max(sorted(set(labels)), key=labels.count)"]
    edits += ["def alike(labels):\n    return len(set(labels)) == 1"]
    edits += ["len(set(labels)) == 1 or", "alike(labels) or"]
    edits += ["majority(labels)\n    best", "max(labels, key=labels.count)\n    best"]
    report = checked(program("modern", *edits))
    assert report.verdict == "right" and "majority" not in report.functions


def test_a_program_with_nothing_in_it_is_not_checked():
    assert checked("").verdict == "unchecked"
    starter = 'def entropy(labels):\n    """In bits."""\n\n\ndef majority(labels):\n    pass\n'
    report = checked(starter)
    assert (report.verdict, report.credited) == ("unchecked", [])
    assert report.unfinished == ["entropy", "majority"]


def test_a_mistaken_match_blames_no_right_function():
    assert checked(program("modern"), functions={"majority": "entropy"}).errors == {}


def test_the_student_can_correct_the_match():
    source = program("modern") + "\ndef other(labels):\n    return labels[0]\n"
    assert id3py.check_code(source, {"majority": "other"}).errors["majority"].slip == "first_label"
    for functions in ({"majority": "typo"}, {"typo": "other"}):
        with pytest.raises(id3py.DataError, match="“typo” is not a choice"):
            id3py.check_code(source, functions)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("print 'tree:', 1", "write: print('tree:', 1)"),
        ("for i in xrange(3): pass", "write: for i in range(3): pass"),
        ("import cPickle", "write: import pickle"),
        ("import no_such_package", "needs no_such_package"),
        ("open('lenses.txt')", "needs a file, lenses.txt"),
        ("name = input()", "waits for input()"),
        ("import sys; sys.exit()", "calls exit()"),
        ("while True: pass", "ran for too long"),
        ("while True: print('x' * 999)", "printed without end"),
        ("again = lambda: again(); again()", "calls itself without end"),
    ],
)
def test_a_line_that_cannot_run_is_named_and_does_not_stop_the_check(line, said):
    check = id3py.check_code if "while" in line or "exit" in line else checked
    report = check(f"\n{line}\n{program('modern')}")
    assert (report.verdict, report.credited, report.notes[0].line) == ("right", list(ROLES), 2)
    assert said in report.notes[0].message.text()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return lables[0]", "Nothing is called lables"),
        ("return labels[len(labels)]", "IndexError"),
        ("return 1 / 0", "divides by zero"),
        ("return {}['top']", "has no key 'top'"),
        ("return labels.sort()[0]", "Something here is None"),
        ("return Counter(labels).values()[0]", "list("),
        ("return labels.most_common(1)", "A list has nothing called most_common"),
        ("return max([])", "of nothing at all"),
        ("return int('top')", "Python reports ValueError"),
    ],
)
def test_a_crash_is_put_into_a_beginners_words_with_its_line(body, said):
    report = checked(program("modern", "return max(sorted(set(labels)), key=labels.count)", body))
    assert list(report.errors) == ["majority"]
    assert said in report.text() and "stopped at line 24" in report.text()
    assert body in report.text("en") and body in report.text("zh")


def test_a_crash_in_the_programs_own_call_makes_it_wrong():
    report = checked(program("renamed", "t = grow(data, heads)", "t = grow(data)"))
    assert report.verdict == "wrong" and "t = grow(data)" in report.text()


def test_a_function_that_python_cannot_read_spoils_no_other():
    report = checked(program("modern", "def majority(labels):", "def majority(labels)"))
    assert (list(report.errors), len(report.checked)) == (["majority"], 6)
    assert (blamed(report), report.errors["majority"].line) == ("majority", 23)


def test_code_copied_from_a_web_page_is_read():
    indented = "".join(f"  {line}\r\n" for line in program("modern").splitlines())
    assert checked(indented.replace("  ", "\u00a0\u00a0")).credited == list(ROLES)


def test_a_run_shows_the_tree_what_is_printed_and_the_calls():
    made = run(program("tutorial"))
    assert (made.verdict, ast.literal_eval(made.tree)) == ("right", TENNIS)
    assert made.printed.startswith("{'no surfacing'")
    assert sum(call.function == "createTree" for call in made.calls) == 8
    assert not any(call.departs for call in made.calls)


@pytest.mark.parametrize(
    ("edit", "function", "size"),
    [
        (("labels[:])", "labels)", *SUNNY_FIRST), "createTree", 5),
        (("/ size", "// size"), "calcShannonEnt", 14),
        (("range(width)", "range(1, width)"), "chooseBestFeatureToSplit", 14),
    ],
)
def test_a_run_marks_the_first_call_that_departs(edit, function, size):
    (marked,) = (call for call in run(program("tutorial", *edit)).calls if call.departs)
    assert (marked.function, marked.arguments[0]) == (function, size)


def test_what_rests_on_a_line_that_could_not_run_prints_nothing():
    assert run("name = input()\nprint(name)\nprint('end')").printed == "end\n"


def test_long_output_is_cut():
    made = run("print('x' * 500_000)")
    assert made.is_cut and 0 < len(made.printed) < 100_000


def test_a_program_that_is_too_long_is_refused():
    with pytest.raises(id3py.DataError, match="Give just the part that holds ID3"):
        id3py.check_code("#" * (MAX_PROGRAM + 1))


@pytest.mark.parametrize(
    "forged", ["", "[]", "null", '{"is": "os"}', '{"is": "Report", "extra": 1}', "[" * 200_000],
    ids=lambda forged: forged[:30],
)  # fmt: skip
def test_an_answer_that_is_no_report_is_refused(forged):
    with pytest.raises(id3py.DataError, match="ended Python"):
        from_json(forged)


@pytest.mark.parametrize(
    "fields",
    [{"errors": {"entropy": 3}}, {"notes": [None]}, {"weaknesses": 7}, {"functions": None}],
    ids=str,
)
def test_the_page_refuses_a_report_with_a_broken_field(fields):
    def reply(report):
        request = {"op": "code_report", "args": {"answer": json.dumps(report)}}
        return json.loads(Workbench().handle(json.dumps(request | {"changes": {"data": ""}})))

    report = json.loads(answer(program("records")))
    assert "error" not in reply(report)
    assert "ended Python" in reply(report | fields)["error"]


def test_a_program_cannot_end_hang_or_litter_the_caller(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert id3py.check_code(program("tutorial")).correct and list(tmp_path.iterdir()) == []
    ended = id3py.check_code("import os\nos._exit(0)")
    assert ended.verdict == "unchecked" and "ended Python" in ended.text()
    monkeypatch.setattr(child, "CODE_SECONDS", 1)
    stopped = id3py.check_code("import itertools\nsum(itertools.count())")
    assert stopped.verdict == "unchecked" and "stopped after 1 " in stopped.text()


@pytest.mark.slow
def test_the_command_exits_with_0_if_right_1_if_wrong_and_2_if_not_checked(tmp_path):
    right, wrong, other = (tmp_path / name for name in ("right.py", "wrong.py", "other.py"))
    right.write_text(program("keeping"), encoding="utf-8")
    wrong.write_text(program("modern", *ALPHABETICAL))
    other.write_text(program("numeric_cuts"))
    results = [command("--check-code", path) for path in (right, wrong, other)]
    assert [result.returncode for result in results] == [0, 1, 2]
    for result, said in zip(results, ("is right", "Look at majority first", "Not checked")):
        assert said in result.stdout
    in_chinese = command("--check-code", wrong, "--lang", "zh").stdout
    assert catalogue("zh")["code.slip.alphabetical"] in in_chinese
    several = command("--check-code", other, wrong, right)
    assert (several.returncode, len(several.stdout.splitlines())) == (2, 3)
    assert command("--check-code", right, "--criterion", "gini").returncode == 2


@pytest.mark.slow
def test_a_package_beside_id3py_does_not_hide_the_standard_librarys(tmp_path):
    """This is site-packages with an old `pathlib` in it, which comes after the standard library."""
    shutil.copytree(ROOT / "id3py", tmp_path / "id3py")
    (tmp_path / "pathlib.py").write_text("raise ImportError('an old backport')")
    script = f"import sys; sys.path.append({str(tmp_path)!r}); import id3py;"
    script += "print(id3py.check_code(sys.stdin.read()).correct)"
    command = [sys.executable, "-P", "-c", script]
    assert subprocess.check_output(command, input=program("modern"), text=True).strip() == "True"
