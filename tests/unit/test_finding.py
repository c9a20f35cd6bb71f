"""Every file and row that the teacher gives is marked, or is named with the true reason."""

import base64
import zipfile
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3py.homework.finding import codes_in_file
from id3py.homework.marking import mark_all
from id3py.homework.task import Task, recorded
from id3py.homework.texts import codes_in_text
from id3py.learn.options import Options
from tests.classmates import code_of
from tests.parcels import mail, mbox, word_file, workbook, zipped
from tests.support import TENNIS, example

TASK = Task("Own", "", "tree", None, recorded(example("play-tennis"), Options(), "tree"))
FORTY = [str(number) for number in range(40)]
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def code(student):
    return code_of(task=TASK.fingerprint, student=str(student), text=repr(TENNIS))


def outcome(found):
    """The students who got full marks, and the sentences about everything else."""
    marks = mark_all(TASK, found, run=None)
    students = [entry.hand_in.student for entry, mark in marks.marked if mark.share == 1]
    return students, [str(message) for message in (*marks.notes, *marks.problems)]


def marked(name, data):
    return outcome(codes_in_file(name, data))


def test_a_zip_of_80_word_files_is_all_marked():
    styles = "".join(f'<w:style w:styleId="s{number}"/>' for number in range(26_000))  # 0.8 MB
    files = {f"{student}.docx": word_file(code(student), styles) for student in range(80)}
    assert marked("all.zip", zipped(files)) == ([str(student) for student in range(80)], [])


def test_40_zips_with_a_word_file_of_1_mb_each_are_all_marked():
    picture = Random(1).randbytes(1_000_000)
    files = {
        f"{student}.zip": zipped({"a.docx": word_file(code(student), picture=picture)}, 0)
        for student in FORTY
    }
    assert marked("all.zip", zipped(files, zipfile.ZIP_STORED)) == (FORTY, [])


@pytest.mark.parametrize(("folder", "named"), [("0/data", 5_000), ("0/.git", 0)])
def test_5000_other_files_cost_nobody_a_mark(folder, named):
    files = {f"{folder}/{number}": "x" for number in range(5_000)}
    files |= {f"{student}/work.txt": code(student) for student in FORTY}
    students, said = marked("all.zip", zipped(files | {"cut.txt": code(99)[:-20]}))
    assert (students, len(said)) == (FORTY, 1 + named)
    assert said[0].startswith("all.zip/cut.txt")


def test_a_code_in_a_hidden_file_is_marked():
    assert marked("a.zip", zipped({".work.txt": code(1), ".DS_Store": b"\0"})) == (["1"], [])


def with_flags(archive, offset, value):
    """Changes one byte of the last file's entry in the zip's list of files."""
    place = archive.rindex(b"PK\x01\x02") + offset
    return archive[:place] + bytes([value]) + archive[place + 1 :]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.txt": code(0)})


FAULTY = {
    "cut short": lambda: zipped({"a.txt": code(0)})[:-30],
    "over the limit of 50 MB": lambda: zipped({"a.txt": bytes(51 << 20)}),
    "password": lambda: with_flags(zipped({"a.txt": code(0)}), 8, 1),
    "cannot unpack": lambda: with_flags(zipped({"a.txt": code(0)}), 10, 9),
    "file is damaged": lambda: zipped({"a.txt": code(0)}, 0).replace(b"id3py", b"id4py"),
    "more than 8": lambda: nested(8),
    "kind of file is not read": lambda: b"Rar!\x1a\x07\x00" + bytes(range(256)),
    "holds no hand-in": lambda: zipped({"a.txt": "Sorry, I was ill."}),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_faulty_zip_is_named_with_its_cause_and_costs_only_that_student(cause):
    files = {"1.txt": code(1), "0.zip": FAULTY[cause](), "2.txt": code(2)}
    students, (sentence,) = marked("all.zip", zipped(files))
    assert students == ["1", "2"]
    assert sentence.startswith("all.zip/0.zip") and cause in sentence


def test_a_zip_over_the_limit_is_refused_with_the_limit():
    _, (sentence,) = marked("all.zip", zipped({"a": bytes(51 << 20)}, zipfile.ZIP_STORED))
    assert sentence.startswith("all.zip: It is over the limit of 50 MB")


def test_a_cut_zip_is_not_taken_for_the_last_zip_inside_it():
    files = {f"{student}.zip": zipped({"a.txt": code(student)}) for student in FORTY}
    whole = zipped(files, zipfile.ZIP_STORED)
    students, (sentence,) = marked("all.zip", whole[: len(whole) // 2])
    assert (students, "cut short" in sentence) == ([], True)


def test_a_zip_that_grows_without_end_costs_only_its_sender(monkeypatch):
    monkeypatch.setattr("id3py.homework.archives.ROOM_FOR_GROWTH", 2_000_000)
    layer = zipped({f"{number}.bin": bytes(1_000_000) for number in range(10)})
    growing = zipped({f"{number}.zip": layer for number in range(10)})
    files = {"0.zip": growing, "1.docx": word_file(code(1)), "2.zip": zipped({"a.txt": code(2)})}
    students, said = marked("all.zip", zipped(files))
    assert students == ["1", "2"]
    assert all(sentence.startswith("all.zip/0.zip/") for sentence in said)
    assert sum("over 1,000 times" in sentence for sentence in said) == 98


ROWS = [["Name", "Answer"], ["Ann", code(1)], ["Bo", 'I "forgot'], ["Cy", None], ["Di", code(4)]]


def as_text(separator, rows=ROWS):
    return "\n".join(separator.join(cell or "" for cell in row) for row in rows)


def as_markup(row_tag, cell_tag):
    cells = ["".join(f"<{cell_tag}>{cell or ''}</{cell_tag}>" for cell in row) for row in ROWS]
    return "".join(f"<{row_tag}>{row}</{row_tag}>" for row in cells)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("form.xlsx", workbook(ROWS)),
        ("form.xlsx", workbook(ROWS, hidden_row=3)),
        ("Pasted", as_text("\t").encode()),
        ("Pasted", as_text(",").encode()),
        ("form.csv", as_text(";").replace('I "', '"I ').encode()),
        ("form.html", as_markup("tr", "td").encode()),
        (
            "form.ods",
            zipped({"mimetype": "", "content.xml": as_markup("table:table-row", "text:p")}),
        ),
    ],
    ids=["Excel", "hidden row", "tabs", "commas", "open quote", "page", "LibreOffice"],
)
def test_each_row_without_a_code_is_named(name, content):
    students, (heading, bo, cy) = marked(name, content)
    assert students == ["1", "4"]
    assert heading.startswith(f"{name}:1 (Name") and "heading" in heading
    assert bo.startswith(f"{name}:3 (Bo") and cy.startswith(f"{name}:4 (Cy")


def test_a_pasted_column_and_a_second_sheet_lose_no_row():
    students, (sentence,) = outcome(codes_in_text("Pasted", f"{code(1)}\nI was ill\n{code(2)}"))
    assert (students, sentence.startswith("Pasted:2 (I was ill)")) == (["1", "2"], True)
    students, said = marked("form.xlsx", workbook([[code(1)]], [[code(2)], ["Bo"]]))
    assert (students, len(said), "Sheet1:2 (Bo)" in said[0]) == (["1", "2"], 1, True)


def test_a_first_row_with_an_id_is_not_taken_for_a_heading():
    marks = mark_all(TASK, codes_in_text("Pasted", f"1001\tlate\n1002\t{code(2)}"), run=None)
    assert (len(marks.marked), len(marks.problems), marks.notes) == (1, 1, [])


def test_a_wrapped_code_after_a_tab_is_still_whole():
    text = f"Ann\t{code(1)[:70]}\n{code(1)[70:]}\n"
    assert outcome(codes_in_text("Pasted", text)) == (["1"], [])


def test_every_mail_in_an_mbox_or_in_a_forwarded_mail_is_marked_or_named():
    mails = [mail(code(1)), mail(sender="bo@school.example"), mail(files={"a": code(3).encode()})]
    forwarded = mail()
    for message in mails:
        forwarded.add_attachment(message)
    for name, content in (("Inbox", mbox(mails)), ("all.eml", forwarded.as_bytes())):
        students, (sentence,) = marked(name, content)
        assert (students, "(bo@school.example)" in sentence) == (["1", "3"], True)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_in_a_zip_from_windows_or_a_mac_are_readable(encoding):
    name = "张三的作业.txt".encode(encoding)
    stand_in = "x" * len(name)
    archive = zipped({stand_in: code(1)[:-20]}).replace(stand_in.encode(), name)
    assert marked("all.zip", archive)[1][0].startswith("all.zip/张三的作业.txt: ")


def test_an_encoded_attachment_name_is_readable():
    encoded = b"=?gb18030?B?" + base64.b64encode("李明.txt".encode("gb18030")) + b"?="
    content = mail(files={"NAME": b"no code"}).as_bytes().replace(b"NAME", encoded)
    assert marked("a.eml", content)[1][0].startswith("a.eml/李明.txt: ")


GOOD = ["text", "word", "mail"]
JUNK = ["note", "picture", "empty", "empty word", "cut code", "cut zip"]
parcels = st.recursive(
    st.sampled_from(GOOD + JUNK),
    lambda inner: st.tuples(
        st.sampled_from(["zip", "stored zip", "eml", "mbox"]),
        st.lists(inner, min_size=1, max_size=4),
    ),
    max_leaves=12,
)


def packed(parcel, numbers, given_files):
    """The name and the bytes of a parcel. Each innermost file is noted in `given_files`."""
    number = next(numbers)
    if isinstance(parcel, str):
        given_files[number] = parcel
        ending, content = {
            "text": ("txt", code(number).encode()),
            "word": ("docx", word_file(code(number))),
            "mail": ("eml", mail(code(number)).as_bytes()),
            "note": ("txt", b"See the other file."),
            "picture": ("png", PICTURE),
            "empty": ("txt", b""),
            "empty word": ("docx", word_file("My homework")),
            "cut code": ("txt", code(number)[:-20].encode()),
            "cut zip": ("zip", zipped({"in.zip": zipped({"a": code(number)})}, 0)[:-25]),
        }[parcel]
        return f"n{number}.{ending}", content
    kind, inner = parcel
    files = dict(packed(part, numbers, given_files) for part in inner)
    if kind == "eml":
        return f"{number}.eml", mail(files=files).as_bytes()
    if kind == "mbox":
        return f"{number}.mbox", mbox(mail(files={name: files[name]}) for name in files)
    return f"{number}.zip", zipped(files, 0 if kind == "stored zip" else zipfile.ZIP_DEFLATED)


@settings(deadline=None)
@given(parcels)
def test_in_any_nesting_marked_plus_named_equals_given(parcel):
    given_files = {}
    found = codes_in_file(*packed(parcel, count(), given_files))
    marks = mark_all(TASK, found, run=None)
    good = [str(number) for number, kind in given_files.items() if kind in GOOD]
    junk = [f"n{number}" for number, kind in given_files.items() if kind in JUNK]
    named = [str(problem).split(": ")[0].split("/")[-1].split(".")[0] for problem in marks.problems]
    assert [entry.hand_in.student for entry, _ in marks.marked] == good
    assert sorted(named) == sorted(junk)


def test_a_long_path_keeps_the_name_at_its_end():
    folder = "Machine Learning 2026-Week 3 ID3 by hand-123456/" * 3
    _, (sentence,) = marked("all.zip", zipped({f"{folder}Ann Lee.txt": "no code"}))
    assert "Ann Lee.txt" in sentence


@pytest.mark.parametrize("at", range(6, 10))
def test_a_code_may_be_wrapped_right_after_its_hyphen(at):
    wrapped = f"{code(2)[:at]}\n> {code(2)[at:]}"
    assert outcome(codes_in_text("mail", f"{code(1)}\n\nAnd mine:\n{wrapped}")) == (["1", "2"], [])


def test_a_row_of_a_markdown_table_is_named_if_it_has_no_code():
    text = f"|Name|Code|\n|---|---|\n|Ann|{code(1)}|\n|Bo||\n|Cy|{code(3)}|\n"
    students, said = outcome(codes_in_text("table.md", text))
    assert (students, len(said), "(Bo)" in said[-1]) == (["1", "3"], 2, True)
