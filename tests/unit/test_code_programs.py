"""Programs in the shapes that students write, and what has to be said of each."""

import ast

import numpy as np
import pytest

import id3py
from id3py.code.cases import ROLES
from tests.planted import blamed, checked, program, run_on
from tests.support import ROOT

SAMPLES = ROOT / "tests" / "fixtures" / "samples"
WEATHER = ["sky"], [["clear", "yes"], ["wet", "no"]]
XOR = ["a", "b"], [["p", "p", "no"], ["p", "q", "yes"], ["q", "p", "yes"], ["q", "q", "no"]]
BEST_COLUMN = "return max(reversed(range(len(rows[0]) - 1)), key=lambda column: gain(rows, column))"
FROM_ZERO = """best, best_gain = None, 0
    for column in range(len(rows[0]) - 1):
        if gain(rows, column) > best_gain:
            best, best_gain = column, gain(rows, column)
    return best"""
ENTROPY = "return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())"


@pytest.mark.parametrize(
    "name",
    ["frame_right", "methods", "frame_front_door", "records_course_entry", "x_and_y", "renamed"],
)
def test_a_right_program_is_right_whatever_its_shape(name):
    report = checked(program(name))
    assert (report.verdict, report.tree_verdict, report.errors) == ("right", "right", {})


@pytest.mark.parametrize(
    ("name", "builder", "slip"),
    [
        ("frame_parent_leaf", "grow_tree", "leaf_not_majority"),
        ("node_pairs_no_stop", "grow_tree", "no_stop_no_columns"),
        ("frame_fixed_goal", "create_tree", "no_stop_no_columns"),
    ],
)
def test_a_builder_that_mishandles_the_last_column_is_wrong(name, builder, slip):
    report = checked(program(name))
    assert (report.verdict, report.tree_verdict) == ("wrong", "wrong")
    assert (blamed(report), report.errors["create_tree"].slip) == (builder, slip)


def test_a_wrong_classifier_is_told_apart_from_its_right_tree():
    report = checked(program("class_shifted_column"))
    assert (report.verdict, report.tree_verdict, blamed(report)) == ("wrong", "right", "predict")
    assert report.text().startswith("Your trees are right")


@pytest.mark.parametrize("name", ["binary_index_lists", "numeric_cuts"])
def test_another_kind_of_tree_is_not_checked(name):
    report = checked(program(name))
    assert (report.verdict, report.errors) == ("unchecked", {})
    assert "test tables" in report.text()


def test_a_crash_in_the_majority_is_not_blamed_on_the_builder():
    report = checked(program("majority_blamed_on_builder"))
    assert (report.verdict, list(report.errors)) == ("wrong", ["majority"])


def test_a_run_stops_at_a_missing_function_and_names_it():
    made = run_on(program("no_helpers"), *WEATHER)
    assert (made.verdict, made.tree) == ("wrong", None)
    assert "Nothing is called best_feature" in made.crash.message.text()


def test_deleting_a_wrong_function_earns_nothing():
    body = "return max(sorted(set(labels)), key=labels.count)"
    wrong = checked(program("modern", body, "return min(labels)"))
    deleted = checked(program("modern", f"def majority(labels):\n    {body}", ""))
    assert (wrong.verdict, deleted.verdict) == ("wrong", "wrong")
    assert deleted.credited == wrong.credited == ["entropy", "split", "best_feature", "classify"]


def test_an_unfinished_last_line_spoils_no_other_function():
    report = checked(program("unfinished_last_line"))
    assert (report.credited, report.unfinished) == (list(ROLES[:5]), ["classify"])
    assert (report.verdict, report.errors) == ("unchecked", {})


@pytest.mark.parametrize(
    "name", ["reads_its_table", "crash_lookup_after_input", "crash_probe_opens_descriptor"]
)
def test_a_program_that_needs_a_file_or_a_keyboard_is_not_accused(name):
    report = id3py.check_code(program(name))
    assert report.verdict in ("right", "unchecked") and report.defined
    assert "os._exit" not in report.text()


def test_a_printed_tree_of_node_dicts_is_read():
    table = id3py.read_table(SAMPLES / "walk.csv")
    assert id3py.check(table, (SAMPLES / "node-dicts.txt").read_text(encoding="utf-8")).correct


@pytest.mark.parametrize(
    ("function", "old", "new"),
    [
        ("guess", "return guess(", "guess("),
        ("grow", "left[:])\n    return t", "left[:])"),
        ("calc_H", "return h", "print(h)"),
        ("take", "r.extend(", "r = r.extend("),
        ("pick", "return where", "return top"),
        ("winner", "return order", "order"),
        ("take", "rec[k] == v", "rec[k] is v"),
        ("grow", "ys.count(ys[0]) == len(ys)", "calc_H(data) < 0.3"),
    ],
)
def test_a_bug_is_blamed_on_its_function_whatever_that_is_called(function, old, new):
    report = checked(program("renamed", old, new))
    assert report.verdict == "wrong"
    assert [error.function for error in report.errors.values()] == [function]


@pytest.mark.parametrize(
    ("function", "line", "old", "new"),
    [("calc_H", 3, "def calc_H(data):", "def calc_H(data)"), ("take", 20, "] == v:", "] = v:")],
)
def test_a_syntax_error_is_the_only_error(function, line, old, new):
    report = checked(program("renamed", old, new))
    (error,) = report.errors.values()
    assert report.verdict == "wrong"
    assert (error.function, error.kind, error.line) == (function, "syntax", line)


def test_an_entropy_that_needs_numbers_for_classes_is_no_error():
    old = "return -sum(n/len(y)*math.log2(n/len(y)) for n in Counter(y).values())"
    new = "return -sum(p * np.log2(p) for p in np.bincount(y) / len(y) if p > 0)"
    report = checked("import numpy as np\n" + program("x_and_y", old, new))
    assert report.errors == {} and report.tree_verdict == "right"


def test_an_entropy_of_two_counts_is_no_error():
    source = program("renamed")
    source = f"""import math
def entropy(positives, negatives):
    total = positives + negatives
    return -sum(n / total * math.log2(n / total) for n in (positives, negatives) if n)
def calc_H(data):
    positives = sum(rec[-1] == 'yes' for rec in data)
    return entropy(positives, len(data) - positives)
{source[source.index("def take") :]}"""
    report = checked(source)
    assert (report.verdict, report.errors) == ("right", {})
    assert "two classes only" in report.text()


def test_a_classifier_of_many_rows_is_no_error():
    report = checked(program("fitting"))
    assert (report.verdict, report.functions["classify"]) == ("right", "DecisionTree.predict")


def test_six_steps_gives_the_line_of_a_crash_and_no_cross_to_its_caller():
    report = checked(program("modern", "Counter(labels).values()", "labels.values()"), steps=True)
    assert (list(report.errors), report.errors["entropy"].line) == (["entropy"], 6)
    assert "A list has nothing called values" in report.text()


def test_six_steps_explains_a_body_at_the_left_edge():
    report = checked(program("modern", f"    {ENTROPY}", ENTROPY), steps=True)
    assert (list(report.errors), report.unfinished) == (["entropy"], [])
    assert "starts at the left edge" in report.text()


def test_six_steps_gives_no_six_ticks_to_a_program_that_stops_on_xor():
    report = checked(program("modern", BEST_COLUMN, FROM_ZERO), steps=True)
    assert (report.verdict, list(report.errors)) == ("wrong", ["best_feature"])
    assert report.errors["best_feature"].kind == "zero_gain"


def test_a_run_that_stops_on_xor_marks_the_function_that_had_no_answer():
    made = run_on(program("modern", BEST_COLUMN, FROM_ZERO), *XOR)
    assert (made.verdict, made.tree) == ("wrong", None)
    assert [call.function for call in made.calls if call.departs] == ["best_feature"]


@pytest.mark.parametrize("line", ["%matplotlib inline", "!pip install pandas"])
def test_a_notebook_command_is_left_out(line):
    report = checked(f"{line}\n{program('renamed')}")
    assert report.verdict == "right"
    assert "Line 1: This is a notebook command" in report.text() and "colon" not in report.text()


def test_a_program_that_sleeps_at_each_node_is_right():
    pause = "def create_tree(rows, names):\n    time.sleep(0.1)"
    source = "import time\n" + program("modern", "def create_tree(rows, names):", pause)
    report = id3py.check_code(source)
    assert (report.verdict, report.credited) == ("right", list(ROLES))


def test_endless_allocation_is_stopped_and_named():
    pytest.importorskip("resource")
    lines = "kept = []\nwhile True: kept.append(bytes(10**8))\ndel kept\n"
    report = id3py.check_code(lines + program("modern"))
    (note,) = report.notes
    assert note.line == 2 and "used up all the memory" in note.message.text()


def test_a_process_that_the_program_starts_is_gone_afterwards(tmp_path):
    """That process holds a lock for as long as it lives, and would leave a word if it lived on."""
    fcntl = pytest.importorskip("fcntl")
    trace = tmp_path / "trace.txt"
    script = "import time; time.sleep(20); print('lived on')"
    source = f"""import fcntl, subprocess, sys
trace = open({str(trace)!r}, "a")
fcntl.flock(trace, fcntl.LOCK_EX)
started = subprocess.Popen([sys.executable, "-c", {script!r}], stdout=trace)
print("started", started.poll(), file=trace, flush=True)
"""
    assert id3py.check_code(source + program("modern")).verdict == "right"
    with trace.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        assert file.read() == "started None\n"


@pytest.mark.parametrize("module", ["random", "np.random"])
def test_random_numbers_are_the_same_in_every_run(module):
    source = f"import random\nimport numpy as np\nprint({module}.random())"
    printed = []
    for seed in (1, 2):
        np.random.seed(seed)
        printed.append(run_on(source, *WEATHER).printed)
    assert printed[0] == printed[1] and 0 <= float(printed[0]) < 1


def files(*edits):
    helpers, mark, rest = program("renamed", *edits).partition("def grow")
    return {"node.py": helpers, "main.py": f"from node import pick, take, winner\n{mark}{rest}"}


def test_a_program_of_several_files_is_checked_as_one():
    report = id3py.check_code(files())
    assert (report.verdict, report.credited) == ("right", list(ROLES))


def test_a_crash_in_one_of_several_files_has_that_files_name_and_line():
    report = id3py.check_code(files("cnt.get(y, 0)", "cnt[y]"))
    assert (report.verdict, blamed(report)) == ("wrong", "winner")
    assert "line 46 (node.py)" in report.text()


def test_a_notebooks_history_counts_the_last_definition_of_each_function():
    cells = ["", *map(ast.unparse, ast.parse(program("renamed")).body)]
    right, wrong = cells[5], "def winner(ys):\n    return min(ys)"
    assert right.startswith("def winner")
    clutter = ["def broken(:", "grow(data)", "get_ipython().run_line_magic('time', '')"]
    clutter += ["import id3py\nid3py.check_code(In)"]
    assert id3py.check_code([*cells, wrong, *clutter, right]).verdict == "right"
    report = id3py.check_code([*cells, *clutter, wrong])
    assert (report.verdict, blamed(report)) == ("wrong", "winner")
