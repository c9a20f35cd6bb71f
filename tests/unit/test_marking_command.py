"""id3py --mark: what it runs, what it saves, who is missing, and its exit status."""

import csv
import io

import pytest

from id3py.cli import main
from id3py.homework.task import SIZES, Task, recorded
from id3py.learn.options import Options
from tests.classmates import code_of
from tests.parcels import cells_in, lesson_text, workbook
from tests.planted import program
from tests.support import TENNIS, example

TREES = Task("Own", "", "tree", None, recorded(example("play-tennis"), Options(), "tree"))
PROGRAMS = Task("Code", "", "program", SIZES["short"], None)
MARK = ["task.json", "--mark", "in"]


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    """Writes a task, and a file in the folder "in" for each student's text."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()

    def hand_in(texts, task=TREES, name=""):
        (tmp_path / "task.json").write_text(lesson_text(task))
        for number, (student, text) in enumerate(texts.items()):
            code = code_of(task=task.fingerprint, student=student, name=name, text=text)
            (tmp_path / f"in/{number}.txt").write_text(code)

    return hand_in


def right_trees(*students):
    return dict.fromkeys(students, repr(TENNIS))


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))[1:]


def test_no_program_runs_unless_the_teacher_asks(hand_in, tmp_path, capsys):
    hand_in({"1": f"open({str(tmp_path / 'ran')!r}, 'w')"}, PROGRAMS)
    assert main([*MARK, "--format", "csv"]) == 2
    out, err = capsys.readouterr()
    assert rows_of(out)[0][2:4] == ["", "Not run yet."]
    assert "--run-programs" in err and not (tmp_path / "ran").exists()
    main([*MARK, "--run-programs"])
    assert (tmp_path / "ran").exists()


def test_a_program_that_deletes_files_costs_nobody_else_a_mark(hand_in, tmp_path, capsys):
    patterns = ["../*.json", "*.json", str(tmp_path / "in/*.txt"), str(tmp_path / "list.txt")]
    # The first pattern is relative, so it is followed only within the check's own folder.
    deleting = f"""import glob, os
for pattern in {patterns!r}:
    if pattern[0] != "." or os.path.exists("../request.json"):
        for path in glob.glob(pattern):
            os.remove(path)
os._exit(0)
"""
    hand_in({"1": deleting, "2": program("modern")}, PROGRAMS)
    (tmp_path / "list.txt").write_text("1\n2\n")
    assert main([*MARK, "--run-programs", "--class-list", "list.txt", "--format", "csv"]) == 2
    first, second = rows_of(capsys.readouterr().out)
    assert (first[2], "deleted" in first[3], second[2]) == ("", True, "100")
    assert list((tmp_path / "in").iterdir()) == []


def test_ids_and_names_are_text_cells_and_marks_are_numbers(hand_in, tmp_path):
    students = ["007", "1e5", "=1+1", "2021E0123", "202100000123", "2021000001234567891"]
    hand_in(right_trees(*students), name="=SUM(1)\x01李")
    (tmp_path / "in/photo.png").write_bytes(b"\x89PNG\0\0")
    assert main([*MARK, "--format", "xlsx", "--output", "marks.xlsx"]) == 2
    saved = (tmp_path / "marks.xlsx").read_bytes()
    _, *rows = cells_in(saved)
    assert [[(cell.value, cell.data_type) for cell in row[:3]] for row in rows] == [
        [(student, "s"), ("=SUM(1) 李", "s"), (100, "n")] for student in students
    ]
    assert "photo.png" in cells_in(saved, sheet=1)[1][0].value


def test_output_writes_the_marks_in_utf8_and_is_no_hand_in(hand_in, tmp_path, capsys):
    hand_in(right_trees("007"), name="李明")
    for _ in range(2):
        assert main([*MARK, "--output", "in/marks.csv", "--lang", "zh"]) == 0
    saved = (tmp_path / "in/marks.csv").read_bytes()
    assert saved.startswith("\ufeff学号,".encode()) and "\r\n007,李明,100,".encode() in saved
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("form", ["text", "json", "svg", "latex"])
def test_output_holds_what_would_have_been_printed(tmp_path, capsys, form):
    command = ["--example", "watermelon-2.0", "--format", form]
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert main([*command, "--output", str(tmp_path / "out")]) == 0
    assert ((tmp_path / "out").read_bytes(), capsys.readouterr().out) == (printed.encode(), "")
    assert "纹理" in printed


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ([*MARK, "--format", "xlsx"], "--output"),
        ([*MARK, "--output", "task.json"], "also an input"),
        ([*MARK, "--output", "absent/marks.csv"], "Cannot write"),
        (["absent.csv", "--output", "task.json"], "Cannot read"),
        (["--example", "xor", "--format", "xlsx", "--output", "task.json"], "--mark"),
        (["--example", "xor", "--run-programs"], "--mark"),
        (["--example", "xor", "--class-list", "task.json"], "--mark"),
    ],
)
def test_a_refusal_overwrites_nothing(hand_in, tmp_path, capsys, command, said):
    hand_in(right_trees("1"))
    assert (main(command), said in capsys.readouterr().err) == (2, True)
    assert (tmp_path / "task.json").read_text() == lesson_text(TREES)


@pytest.mark.parametrize(
    "content",
    [
        b"007\nAB12\n009\n",
        b"ID\r\n007\r\n\r\nab 12\r\n009",
        "序号,姓名,学号\n1,张三,007\n2,李四,ab12\n3,王五,009\n".encode("gbk"),
        workbook([["Name", "Student number"], ["Ann", "007"], ["Bo", "ab12"], ["Cy", "009"]]),
    ],
    ids=["plain", "heading", "columns", "workbook"],
)
def test_a_class_list_shows_who_is_missing_and_who_is_not_on_it(hand_in, tmp_path, capsys, content):
    hand_in(right_trees("007", "ab12", "9"))
    (tmp_path / "in/list").write_bytes(content)
    assert main([*MARK, "--class-list", "in/list", "--format", "csv"]) == 2
    out, err = capsys.readouterr()
    assert [(row[0], row[2], row[5].partition(".")[0]) for row in rows_of(out)] == [
        ("9", "100", "Not on the class list"),
        ("007", "100", ""),
        ("ab12", "100", ""),
        ("009", "", "No hand-in was found"),
    ]
    assert "has 3 students" in err and "id3py: 009" in err


@pytest.mark.parametrize("content", ["\n\n", "1, 2, 3"])
def test_a_class_list_that_is_empty_or_on_one_line_is_refused(hand_in, tmp_path, capsys, content):
    hand_in(right_trees("1"))
    (tmp_path / "list.txt").write_text(content)
    assert main([*MARK, "--class-list", "list.txt"]) == 2
    assert "one student on each line" in capsys.readouterr().err


def test_the_status_is_0_only_if_everything_got_a_mark(hand_in, tmp_path, capsys):
    assert main([*MARK]) == 2  # There is no task yet.
    hand_in({})
    assert (main(MARK), "holds no hand-ins" in capsys.readouterr().err) == (2, True)
    hand_in(right_trees("1", "2"))
    (tmp_path / "in/.git").mkdir()
    (tmp_path / "in/.git/HEAD").write_text("main")
    (tmp_path / "list.txt").write_text("1\n2")
    assert main([*MARK, "--class-list", "list.txt"]) == 0
    hand_in({"1": "{'Outlook': {"})
    assert (main(MARK), "No mark for 1 hand-in: 1." in capsys.readouterr().err) == (2, True)
    hand_in(right_trees("1"))
    code = (tmp_path / "in/0.txt").read_text()
    (tmp_path / "in/0.txt").write_bytes(workbook([["Ann", code], ["Bo", "late"]]))
    assert (main(MARK), "(Bo,late)" in capsys.readouterr().err) == (2, True)


@pytest.mark.parametrize(
    "content",
    [
        b"Class 3\nID\tName\n007\tBond\n008\tAnn\n",
        workbook([["Class 3, spring 2027"], ["Name", "Number"], ["Bond", "007"], ["Ann", "008"]]),
    ],
    ids=["text", "workbook"],
)
def test_a_title_above_a_class_lists_heading_is_no_student(hand_in, tmp_path, capsys, content):
    hand_in(right_trees("007"))
    (tmp_path / "list").write_bytes(content)
    main([*MARK, "--class-list", "list", "--format", "csv"])
    assert [row[0] for row in rows_of(capsys.readouterr().out)] == ["007", "008"]
