"""Tasks, hand-ins, and the marking of a class."""

import base64
import csv
import io
import json
import zipfile
import zlib
from email.message import EmailMessage

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.cli import main
from id3py.homework.finding import codes_in_file
from id3py.homework.hand_in import HandIn, hand_in_of
from id3py.homework.marking import mark_all
from id3py.homework.sheet import marks_grid, to_csv
from id3py.homework.task import SIZES, Task, read_task, recorded, task_of
from id3py.homework.texts import Found, codes_in_text
from id3py.learn.options import Options, make_options
from id3py.messages import catalogue
from tests.classmates import cells_of, code_of, grown, right_steps
from tests.parcels import lesson_text, zipped
from tests.planted import program
from tests.support import AWKWARD, FIXTURES, TENNIS, example, table_of, tables

HAND = Task("Week 3", "", "hand", SIZES["short"], None)


def own(kind, name="play-tennis", **options):
    return Task("Own", "", kind, None, recorded(example(name), make_options(**options), kind))


def by_hand(student, task=HAND, first=(), upto=None, **more):
    steps = right_steps(cells_of(task.table_for(student, more.get("lang", "en"))))
    return code_of(task=task.fingerprint, student=student, steps=[*first, *steps][:upto], **more)


def marked(task, *codes):
    marks = mark_all(task, [Found(f"f{at}", code) for at, code in enumerate(codes)], run=None)
    return marks_grid(marks, "en").rows, list(map(str, marks.problems)), marks


def test_a_table_follows_from_the_id_and_the_task_but_not_from_the_instructions():
    rows = HAND.table_for("ab 12").rows
    assert HAND.table_for("ＡＢ12").rows == rows != HAND.table_for("ab13").rows
    assert Task("Week 3", "Mended", "hand", SIZES["short"], None).table_for("ab12").rows == rows
    assert Task("Week 4", "", "hand", SIZES["short"], None).table_for("ab12").rows != rows


@given(tables(), st.sampled_from(["gain", "gini", "c45"]), st.sampled_from(["weights", "value"]))
def test_a_teachers_own_table_keeps_its_tree(drawn, criterion, missing):
    table, options = table_of(*drawn), Options(criterion=criterion, missing=missing)
    task = read_task(lesson_text(Task("t", "", "tree", None, recorded(table, options, "tree"))))
    tree = id3py.fit(table, criterion=criterion, missing=missing).to_dict()
    assert (
        id3py.fit(
            task.table_for("x"), criterion=task.options.criterion, missing=task.options.missing
        ).to_dict()
        == tree
    )


def test_a_task_holds_no_ignored_column():
    table = id3py.parse_table(
        "ID,a,y\n" + "".join(f"secret{at},p{at % 2},c{at % 2}\n" for at in range(9))
    )
    assert "secret" not in json.dumps(recorded(table, Options(), "hand"))


def test_a_class_gets_marks_first_wrong_steps_and_its_commonest_slips():
    def slipping(student):
        entropy = float(right_steps(cells_of(HAND.table_for(student)))[0][3])
        return by_hand(student, first=[[0, "figure", "", f"{entropy * 0.693:.2f}"]])

    codes = [by_hand("10", name="Ann"), slipping("9"), slipping("11"), by_hand("12", upto=6)]
    rows, problems, marks = marked(HAND, *codes, by_hand("13", lang="zh"))
    assert [(row[0], row[2]) for row in rows] == [
        ("9", "98"),
        ("10", "100"),
        ("11", "98"),
        ("12", "29"),
        ("13", "100"),
    ]
    assert rows[0][3].startswith("At the root: typed") and rows[3][3].startswith("Stopped at")
    assert [row[5] for row in rows] == ["", "", "", "Unfinished.", ""]
    assert (marks.commonest_slips("en"), problems) == ([("natural logarithm", 2)], [])


def test_nothing_in_a_hand_in_is_believed():
    steps = right_steps(cells_of(HAND.table_for("1")))
    copied = code_of(task=HAND.fingerprint, student="2", steps=steps)
    jumping = code_of(task=HAND.fingerprint, student="3", steps=[[99, "leaf", "yes", ""]])
    claiming = code_of(task=HAND.fingerprint, student="4", mark=100)
    rows, problems, _ = marked(HAND, copied, jumping, claiming)
    assert (int(rows[0][2]) < 20, rows[1][2], len(rows), len(problems)) == (True, "0", 2, 1)


def test_damaged_repeated_and_foreign_hand_ins_are_named_and_the_rest_are_marked():
    good = by_hand("1")
    rows, problems, _ = marked(
        HAND,
        by_hand("1", upto=3),
        good,
        good,
        good[:-20],
        good[:40] + good[40:].swapcase(),
        by_hand("2", own("hand")),
        "",
        code_of(version=2, task=HAND.fingerprint, student="3"),
        by_hand("4"),
        by_hand("4", first=[[0, "help", "", ""]]),
    )
    assert [(row[0], row[2]) for row in rows] == [("1", "100"), ("4", "86"), ("4", "100")]
    assert [row[5].rpartition(" ")[2] for row in rows] == ["", "f9.", "f8."]
    causes = [
        "repeats",
        None,
        "repeats",
        "damaged",
        "damaged",
        "another homework",
        "no hand-in",
        "newer",
        "Both",
        None,
    ]
    said = dict(problem.split(": ", 1) for problem in problems)
    assert said.keys() == {f"f{at}" for at, cause in enumerate(causes) if cause}
    assert all(cause in said[f"f{at}"] for at, cause in enumerate(causes) if cause)


junk = st.recursive(
    st.sampled_from([None, True, 0, 1.5, "", "figure", "split", "Wind", "\ud800", "9" * 400]),
    lambda part: (
        st.lists(part, max_size=4) | st.dictionaries(st.sampled_from(["a", "split"]), part)
    ),
    max_leaves=8,
)


@given(st.sampled_from(["student", "name", "lang", "steps", "text", "functions"]), junk)
def test_any_hand_in_is_marked_or_named(part, value):
    for task in (own("hand"), own("tree")):
        work = {"task": task.fingerprint, "student": "1", part: value}
        rows, problems, marks = marked(task, code_of(**work))
        assert len(rows) + len(problems) == 1
        to_csv(marks, "en").encode()


@given(st.sampled_from(["title", "kind", "size", "table", "version"]), junk)
def test_a_damaged_task_is_refused(part, value):
    for task in (HAND, own("tree")):
        saved = task.as_json()
        if value != saved[part] and not (part == "title" and isinstance(value, str)):
            with pytest.raises(id3py.DataError, match="homework"):
                task_of(saved | {part: value})


def test_a_code_that_unpacks_to_too_much_or_too_deep_is_damaged():
    for text in (b" " * 10**8, b"[" * 10**5 + b"]" * 10**5):
        with pytest.raises(id3py.DataError, match="damaged"):
            hand_in_of("id3py-1:" + base64.b64encode(zlib.compress(text)).decode())


def test_codes_are_found_in_mail_spreadsheets_and_archives():
    one, two = by_hand("1"), by_hand("2")
    wrapped = "Dear teacher,\r\n> " + "\r\n> ".join(
        one[at : at + 60] for at in range(0, len(one), 60)
    )
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("a/text.html", f"<p>{one}</p>")
        file.writestr("b/2.txt", two.encode("utf-16"))
        file.writestr("__MACOSX/._b", b"\0")
    for found in (
        codes_in_text("mail", f"{wrapped}\n\nI{two[1:-1]} thanks and regards"),
        codes_in_file("form.csv", f"时间,答案\n今天,{one}\n昨天,{two}\n".encode("gbk")),
        codes_in_file("all.zip", archive.getvalue()),
    ):
        assert [hand_in_of(item.code).student for item in found if item.code] == ["1", "2"]
    assert codes_in_file("cut.zip", archive.getvalue()[:60]) == [("cut.zip", "", "damaged_zip")]


def test_codes_are_found_in_documents_and_in_files_within_files():
    codes = [by_hand(str(student)) for student in range(7)]
    runs = f"<w:p><w:t>{codes[0][:90]}</w:t><w:t>{codes[0][90:]}</w:t></w:p>"
    book, workbook = openpyxl.Workbook(), io.BytesIO()
    for code in codes[1:3]:
        book.active.append(["someone", code])
    book.save(workbook)
    written, attached = EmailMessage(), EmailMessage()
    written.set_content(f"老师好\n{codes[3]}", cte="quoted-printable")
    written.add_alternative(f"<p>{codes[3]}</p>", subtype="html")
    attached.set_content("Here it is.")
    attached.add_attachment(codes[4].encode(), "application", "octet-stream", filename="4.txt")
    files = {
        "0.docx": zipped({"[Content_Types].xml": "<a/>", "word/document.xml": runs}),
        "form.xlsx": workbook.getvalue(),
        "3.eml": written.as_bytes(),
        "4.eml": attached.as_bytes(),
        "5.zip": zipped({"5.txt": codes[5], ".DS_Store": b"\0"}),
        "6.html": "".join(f"&#{ord(letter)};" for letter in codes[6]),
    }
    assert [item.code for item in codes_in_file("all.zip", zipped(files))] == [
        code[:-1] for code in codes
    ]


def test_a_damaged_code_in_a_form_is_named_by_its_line():
    codes = [by_hand("1"), by_hand("2")[:-30], "", by_hand("4")[12:], by_hand("5")]
    form = "Mail,Code\n" + "".join(f"s{at}@a.example,{code}\n" for at, code in enumerate(codes, 1))
    marks = mark_all(HAND, codes_in_text("form.csv", form), run=None)
    assert [entry.source for entry, _ in marks.marked] == [
        "form.csv:2 (s1@a.example)",
        "form.csv:6 (s5@a.example)",
    ]
    assert [str(problem).split(": The code is cut off")[0] for problem in marks.problems] == [
        "form.csv:3 (s2@a.example)",
        "form.csv:5 (s4@a.example)",
        f"form.csv:4 (s3@a.example): {catalogue('en')['error.no_hand_in']}",
    ]


def test_whoever_sent_something_else_is_named():
    one, two = by_hand("1"), by_hand("2")
    form = f'Who;Code\nAnn;"{one[:99]}\n{one[99:]}"\n\nBo;"x = 1\ny = 2"\nCy;{two}\n'
    assert [(source, bool(code)) for source, code, _ in codes_in_file("f.csv", form.encode())] == [
        ("f.csv:1 (Who,Code)", False),
        ("f.csv:2 (Ann)", True),
        ("f.csv:4 (Bo,x = 1\ny = 2)", False),
        ("f.csv:5 (Cy)", True),
    ]
    page = f"<tr><td>Ann</td><td>{one[:-30]}</td></tr><tr><td>Bo</td><td>{two}</td></tr>"
    assert [item.source for item in codes_in_file("f.html", page.encode())] == [
        "f.html:1 (Ann)",
        "f.html:2 (Bo)",
    ]
    mail = EmailMessage()
    mail.set_content(one)
    mail.add_attachment(b"%PDF\0", "application", "pdf", filename="bo.pdf")
    assert codes_in_file("m.eml", mail.as_bytes())[1:] == [("m.eml/bo.pdf", "", "not_text")]


def test_files_of_one_name_are_told_apart_by_their_order():
    codes = [by_hand("1", first=[[0, "help", "", ""]]), by_hand("1")]
    found = [Found("1.txt", code) for code in codes]
    assert [entry.source for entry, _ in mark_all(HAND, found, None).marked] == [
        "1.txt",
        "1.txt #2",
    ]


def test_a_tree_may_have_the_words_of_her_table_in_any_language():
    task = Task("Trees", "", "tree", SIZES["short"], None)
    for way, mark in (("right", "100"), ("averaged", "0")):
        tree = grown(cells_of(task.table_for("1", "zh")), way)
        code = code_of(task=task.fingerprint, student="1", lang="en", text=repr(tree))
        assert marked(task, code)[0][0][2] == mark


def test_names_stay_text_in_the_spreadsheet():
    names = [*AWKWARD, "=cmd|' /C calc'!A0", "@SUM(1)", "\t=1+1", "a\r\n=1+1"]
    codes = [by_hand(f"={at}+1", own("hand"), name=name) for at, name in enumerate(names)]
    _, *rows = csv.reader(io.StringIO(to_csv(marked(own("hand"), *codes)[2], "en")))
    assert len(rows) == len(names)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t"))]
    assert {"R&D", "雷阵雨", '6" nail'} <= {row[1] for row in rows}


def test_pasted_trees():
    task = Task("Trees", "", "tree", SIZES["short"], None)

    def pasted(student, way):
        tree = grown(cells_of(task.table_for(student)), way)
        return code_of(task=task.fingerprint, student=student, text=repr(tree))

    unreadable = code_of(task=task.fingerprint, student="3", text="{'Colour': {")
    rows, _, _ = marked(task, pasted("1", "right"), pasted("2", "averaged"), unreadable)
    assert [(row[2], row[4]) for row in rows] == [
        ("100", ""),
        ("0", "branches not weighted"),
        ("", ""),
    ]
    assert "cannot be read" in rows[2][3]


def test_the_teachers_options_are_the_rules():
    task = own("tree", max_depth=1)
    stump = {"Outlook": {"Sunny": "No", "Overcast": "Yes", "Rain": "Yes"}}
    codes = [
        code_of(task=task.fingerprint, student=str(at), text=repr(tree))
        for at, tree in enumerate([stump, TENNIS])
    ]
    assert [row[2] for row in marked(task, *codes)[0]] == ["100", "0"]


def test_every_slip_has_a_name():
    words = catalogue("en")
    slips = {key.split(".")[1] for key in words if key.startswith(("slip.", "figure_slip."))}
    assert {f"slip_name.{slip}" for slip in slips} <= words.keys()


@pytest.mark.parametrize("stored", ["task-v1.json", "link-v4.txt"])
def test_a_version_1_task_and_hand_in_are_still_marked(stored):
    task = read_task((FIXTURES / stored).read_text(encoding="utf-8"))
    found = codes_in_file("hand-in", (FIXTURES / "hand-in-v1.txt").read_bytes())
    (row,) = marks_grid(mark_all(task, found, run=None), "en").rows
    assert (row[:3], row[4]) == (["2024001", "李明", "98"], "natural logarithm")


def test_a_hand_in_is_short():
    steps = right_steps(cells_of(HAND.table_for("2024001")))
    assert len(HandIn(HAND.fingerprint, "2024001", "Ann Lee", steps=steps).code()) < 400


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in/deep").mkdir(parents=True)
    return tmp_path


def test_the_command_marks_a_folder(folder, capsys):
    (folder / "task.json").write_text(lesson_text(HAND))
    (folder / "in/1.txt").write_text(by_hand("1"))
    (folder / "in/deep/2.txt").write_text(by_hand("2", upto=6))
    link = "https://a.example/#v4." + base64.urlsafe_b64encode(
        zlib.compress(lesson_text(HAND).encode())
    ).decode().rstrip("=")
    assert main([link, "--mark", "in", "--format", "csv"]) == 0
    _, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert [(row[0], row[2]) for row in rows] == [("1", "100"), ("2", "29")]
    assert main(["task.json", "--mark", "in/*.txt", "absent.txt"]) == 2
    out, err = capsys.readouterr()
    assert ("100" in out, "absent.txt" in err) == (True, True)
    assert main(["task.json", "--mark", "in", "--max-depth", "1"]) == 2
    assert main(["in/1.txt", "--mark", "in"]) == 2


def test_the_command_marks_programs_and_runs_none_for_another_kind_of_task(folder, capsys):
    task = Task("Code", "", "program", SIZES["short"], None)
    sources = [
        program("modern"),
        program("tutorial", "len(part) / len(dataSet) * ", ""),
        "import os\nos._exit(0)",
        "while True:\n    pass",
        program("modern", "def majority(labels):", "def majority(labels)"),
    ]
    for at, source in enumerate(sources):
        (folder / f"in/{at}.txt").write_text(
            code_of(task=task.fingerprint, student=str(at), text=source)
        )
    (folder / "task.json").write_text(lesson_text(task))
    main(["task.json", "--mark", "in", "--format", "csv", "--run-programs"])
    _, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert rows[0][2] == "100"
    assert int(rows[1][2]) < 86 and rows[1][3].startswith("best_feature")
    assert int(rows[4][2]) < 86 and "syntax error" in rows[4][3]
    for unchecked in rows[2:4]:
        assert unchecked[2] == "" and "could not be checked" in unchecked[3]

    touching = f"open({str(folder / 'ran')!r}, 'w')"
    (folder / "sly.txt").write_text(code_of(task=HAND.fingerprint, student="1", text=touching))
    (folder / "task.json").write_text(lesson_text(HAND))
    assert main(["task.json", "--mark", "sly.txt", "--run-programs"]) == 0
    assert not (folder / "ran").exists()
