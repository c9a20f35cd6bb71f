"""What only the page does in Mark: dropped folders, saved files, and what outlasts a reload."""

import json

import pytest
from playwright.sync_api import expect

from id3py.homework.task import SIZES, Task, recorded
from id3py.learn.options import Options
from tests.browser.actions import click, download, fill, open_tool, pick, reload, texts
from tests.classmates import code_of
from tests.parcels import cells_in, lesson_text, mail, mbox, workbook, zipped
from tests.planted import program
from tests.site import PREFIX
from tests.support import FIXTURES, TENNIS, example

TREES = Task("Own", "", "tree", None, recorded(example("play-tennis"), Options(), "tree"))
IDS, MARKS = ".marks td:nth-child(1)", ".marks td:nth-child(3)"


def code(student):
    return code_of(task=TREES.fingerprint, student=student, text=repr(TENNIS))


@pytest.fixture
def marking(page):
    """The shared page, in Mark. What a test gives it is cleared, as it would outlast the test."""
    click(page, "#place-practise")
    click(page, "#tab-mark")
    fill(page, "#mark-link", lesson_text(TREES))
    yield page
    for box in ("#class-list", "#mark-link"):
        if page.is_visible(box):
            fill(page, box, "")
    if page.is_visible("#clear-hand-ins"):
        click(page, "#clear-hand-ins")
    click(page, "#tab-practice")


def drop_from_disk(page, *paths):
    """A drop as the system makes it. A script cannot put a folder into a drop of its own."""
    page.locator("#hand-ins").scroll_into_view_if_needed()
    box = page.locator("#hand-ins").bounding_box()
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": box["x"] + 5, "y": box["y"] + 5, "data": data}
        session.send("Input.dispatchDragEvent", event)
    session.detach()


def test_a_dropped_folder_is_marked_against_a_class_list_and_saved_for_excel(marking, tmp_path):
    folder = tmp_path / "week"
    (folder / "deep").mkdir(parents=True)
    (tmp_path / "empty").mkdir()
    for number in range(110):  # The browser lists a folder a hundred entries at a time.
        (folder / f".clutter{number}").write_text("x")
    (folder / "deep/a.txt").write_text(code("007"))
    (folder / "form.xlsx").write_bytes(workbook([["Ann", code("1e5")], ["Bo", "late"]]))
    (folder / "Inbox").write_bytes(mbox([mail(code("202100000123"))]))
    name = "张三的作业.txt".encode("gbk")
    archive = zipped({"x" * len(name): "no code"}).replace(b"x" * len(name), name)
    (folder / "z.zip").write_bytes(archive)
    with (folder / "huge.zip").open("wb") as huge:
        huge.truncate(51 << 20)
    drop_from_disk(marking, folder, tmp_path / "empty")
    students = ["007", "1e5", "202100000123"]
    expect(marking.locator(IDS)).to_have_text(students, timeout=60_000)
    problems = dict(line.split(": ", 1) for line in texts(marking, "#mark-problems p"))
    assert problems.keys() == {
        *("week/huge.zip", "empty", "week/form.xlsx:2 (Bo,late)", "week/z.zip/张三的作业.txt")
    }
    assert "50 MB" in problems["week/huge.zip"]

    click(marking, "#class-list-box summary")
    fill(marking, "#class-list", "\n".join([*students, "008\tBo"]))
    assert texts(marking, "#mark-missing p") == ["008 (Bo)"]
    _, *rows = cells_in(download(marking, "#save-workbook"))
    assert [(row[0].value, row[2].value) for row in rows] == [
        *((student, 100) for student in students),
        ("008", None),
    ]
    assert b"\r\n007,,100," in download(marking, "#save-marks")


def test_a_pasted_code_and_the_link_outlast_another_example(marking):
    fill(marking, "#hand-ins", code("1"))
    pick(marking, "#examples", "xor")
    assert (texts(marking, IDS), texts(marking, MARKS)) == (["1"], ["100"])


def test_the_typed_seed_is_the_one_that_is_printed(page):
    open_tool(page, "practice")
    table = page.input_value("#data")
    page.evaluate("window.print = () => {}; 0")
    fill(page, "#exercise-seed", "7")
    click(page, "#print-question")
    _, *rows = (FIXTURES / "exercise-7.csv").read_text(encoding="utf-8").splitlines()
    assert ",".join(texts(page, "#sheet td:not(:first-child)")) == ",".join(rows)
    assert ("seed 7" in page.text_content("#sheet"), page.input_value("#data")) == (True, table)
    click(page, "#print-open-question")
    assert "Outlook" in page.text_content("#sheet")
    page.evaluate("dispatchEvent(new Event('afterprint'))")


FILL_STORAGE = """() => {
  for (let size = 1 << 22, count = 0; size; ) {
    try { sessionStorage.setItem(`other ${count++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def test_a_reload_loses_no_result_and_full_storage_is_announced(visit):
    """It starts from a draft of version 1.1, which has the link and the codes in its lesson."""
    task = Task("Code", "", "program", SIZES["short"], None)
    sources = [program("modern"), "import itertools\nsum(itertools.count())"]
    codes = [
        code_of(task=task.fingerprint, student=str(number), text=source)
        for number, source in enumerate(sources)
    ]
    marking = {"link": lesson_text(task), "pasted": "\n".join(codes)}
    lesson = {"data": "a,y\np,no\nq,yes", "place": "practise", "tool": "mark", "marking": marking}
    draft = {"version": 4, "savedAt": 1, "title": "", "edited": True, "lesson": lesson}
    store = f"localStorage.setItem('id3py:{PREFIX}draft:1', {json.dumps(json.dumps(draft))})"
    page = visit(script=f"if (window === top) {store}")
    for control in ("#place-practise", "button#tab-mark"):
        if page.is_visible(control):
            click(page, control)
    page.click("#run-programs")
    expect(page.locator(MARKS)).to_have_text(["100", ""], timeout=60_000)
    expect(page.locator("#stop-programs")).to_be_visible()
    reload(page)
    assert texts(page, MARKS) == ["100", ""]

    page.evaluate(FILL_STORAGE)
    fill(page, "#hand-ins", "\n".join(codes * 20))
    expect(page.get_by_role("alert")).to_contain_text("Save the marks before you reload")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("were lost")
