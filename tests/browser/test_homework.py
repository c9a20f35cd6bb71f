"""Homework, from setting it to marking it."""

import csv
import io
import json
from math import log

import pytest
from playwright.sync_api import expect

from id3py.homework.task import read_task
from tests.browser.actions import (
    click,
    download,
    drop,
    fill,
    fragment,
    go_on,
    hand_over,
    lesson_in,
    new_tab,
    open_file,
    pick,
    put,
    reload,
    set_task,
    shared,
    sign_in,
    task_link,
    texts,
)
from tests.browser.test_appearance import faults
from tests.classmates import cells_of, code_of, grown, nodes, right_steps
from tests.planted import program
from tests.site import PREFIX, settle
from tests.support import FIXTURES, TENNIS

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def table_on(page):
    rows = page.eval_on_selector_all(
        "#task-rows tr", "all => all.map(row => [...row.cells].map(cell => cell.textContent))"
    )
    return [row[1:] for row in rows]


def enter(page, at, text):
    box = page.locator(".questions input").nth(at)
    box.fill(text)
    box.press("Enter")
    settle(page)


def work_through(page, slip=False):
    for at, (figures, (kind, name)) in enumerate(nodes(table_on(page))):
        if slip and at == 0:
            enter(page, 0, f"{figures[''] * log(2):.3f}")
            expect(page.locator("#practice")).to_contain_text("natural logarithm gives that figure")
        for place, value in enumerate(figures.values()):
            enter(page, place, f"{abs(value):.3f}")
        click(page, f"#practice-{'splits' if kind == 'split' else 'leaves'} >> text='{name}'")


def guess_through(page):
    while page.is_visible("#practice"):
        before = page.text_content("main h3")
        if page.locator(".questions input").count() > 1:
            page.dblclick("#practice-splits button")
            expect(page.locator("#empty-boxes")).to_be_visible()
            assert (page.text_content("main h3"), page.locator(".wrong").count()) == (before, 0)
        for button in page.locator("#practice-leaves button, #practice-splits button").all():
            button.click()
            settle(page)
            if page.text_content("main h3") != before:
                break


def saved_marks(page):
    return list(csv.reader(io.StringIO(download(page, "#save-marks").decode("utf-8-sig"))))[1:]


def test_three_students_on_phones_get_three_different_marks(visit, site):
    teacher = visit()
    link = set_task(teacher)
    expect(teacher.locator("#not-for-exams")).to_contain_text("not exams")
    assert faults(teacher) == []
    files, tables = {}, set()
    ways = [work_through, lambda page: work_through(page, slip=True), guess_through]
    for student, way, said in zip("123", ways, ["All 21", "later try", "Guessed"]):
        site.has_python = student != "1"  # one student's Pyodide is enough
        page = sign_in(visit(link, **PHONE), student, "<b>=Ann</b>")
        tables.add(str(table_on(page)))
        for part in ("#task h2", "#task-rows", ".questions input >> nth=0"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        way(page)
        expect(page.locator("#summary")).to_contain_text(said)
        files[f"{student}.txt"] = download(page, "#save-hand-in")
    assert (len(tables), faults(page)) == (3, [])

    click(teacher, "#tab-mark")
    hand_over(teacher, files | {"again.txt": files["1.txt"], "cut.txt": files["2.txt"][:-30]})
    right, slipping, guessing = saved_marks(teacher)
    assert (right[:5], slipping[2], slipping[4]) == (
        ["1", "<b>=Ann</b>", "100", "", ""],
        "98",
        "natural logarithm",
    )
    assert int(guessing[2]) < 25 and "guessing" in guessing[4]
    assert texts(teacher, ".marks td:nth-child(2)") == ["<b>=Ann</b>"] * 3
    assert [line.split(":")[0] for line in texts(teacher, "#mark-problems p")] == [
        "cut.txt",
        "again.txt",
    ]
    expect(teacher.locator("#class-slips")).to_contain_text("natural logarithm (1)")
    reload(teacher)
    teacher.set_viewport_size(PHONE["viewport"])
    assert (texts(teacher, ".marks td:nth-child(1)"), faults(teacher)) == (["1", "2", "3"], [])


def test_a_class_of_120_is_marked_with_progress_on_tables_that_cpython_makes_too(visit):
    page = visit()
    task = read_task(set_task(page))
    files = {}
    for student in map(str, range(120)):
        steps = right_steps(cells_of(task.table_for(student)))
        files[f"{student}.txt"] = code_of(
            task=task.fingerprint, student=student, steps=steps
        ).encode()
    click(page, "#tab-mark")
    page.evaluate("""() => {
      window.shares = new Set();
      const note = () => shares.add(document.querySelector("#marking-progress progress")?.value);
      new MutationObserver(note).observe(document.body, {subtree: true, attributes: true});
    }""")
    hand_over(page, files)
    assert texts(page, ".marks td:nth-child(3)") == ["100"] * 120
    assert page.evaluate("[...shares].filter((share) => share > 0 && share < 1).length") > 3


@pytest.mark.host_python
def test_her_progress_outlasts_whatever_she_does_and_cannot_be_wiped(visit, site):
    link = task_link(site)
    page = sign_in(visit(link), "ab12")
    table = table_on(page)
    enter(page, 0, "0.123")
    page.fill(".questions input >> nth=1", "1 - 5/")

    def is_as_she_left_it(page):
        boxes = [box.input_value() for box in page.locator(".questions input").all()]
        return (table_on(page), boxes[:2], texts(page, ".mark")[0][0]) == (
            table,
            ["0.123", "1 - 5/"],
            "✗",
        )

    reload(page)
    assert is_as_she_left_it(page)
    assert is_as_she_left_it(go_on(new_tab(page, link)))
    click(page, "#place-explore")
    pick(page, "#examples", "xor")
    assert "ab12" not in json.dumps(lesson_in(shared(page)))
    click(page, "#language")
    click(page, "#place-practise")
    assert is_as_she_left_it(page)
    click(page, "#change-student")
    assert table_on(sign_in(page, "cd34")) != table
    click(page, "#change-student")
    assert is_as_she_left_it(sign_in(page, " AB12"))
    click(page, "#leave-task")
    expect(page.locator("#start-practice")).to_be_visible()
    assert is_as_she_left_it(go_on(new_tab(page, link)))


@pytest.mark.host_python
def test_two_tabs_share_one_record_and_the_link_opens_in_her_language(visit, site):
    link = task_link(site)
    page = sign_in(visit(link, locale="zh-CN"), "1")
    assert page.get_attribute("html", "lang").startswith("zh")
    page.fill(".questions input >> nth=0", "9/14")
    click(page, ".question .link >> nth=0")
    assert texts(page, ".mark")[0] == ""
    other = go_on(new_tab(page, link))
    click(other, "#help")
    expect(page.locator("#help")).to_have_text(other.text_content("#help"))


@pytest.mark.host_python
def test_a_double_click_takes_one_hint_and_a_wrong_choice_is_answered_in_view(visit):
    teacher = visit()
    page = sign_in(visit(set_task(teacher), **PHONE), "1")
    for at, value in enumerate(next(nodes(table_on(page)))[0].values()):
        enter(page, at, f"{value:.3f}")
    click(page, "#practice-leaves button")
    expect(page.locator(".feedback .wrong")).to_be_in_viewport(ratio=0.99)
    for count in (1, 2):
        page.dispatch_event("#help", "click", {"detail": count})
    settle(page)
    expect(page.locator("#help")).to_have_text("Show the working")

    click(page, "#hand-in-early summary")
    click(teacher, "#tab-mark")
    hand_over(teacher, {"1.txt": download(page, "#save-hand-in")})
    click(teacher, "#clear-hand-ins")
    assert teacher.locator(".marks").count() == 0
    click(teacher, "#undo")
    assert texts(teacher, ".marks td:nth-child(1)") == ["1"]


@pytest.mark.host_python
def test_a_corrected_id_keeps_the_work_and_a_forgotten_tab_wipes_none(visit, site):
    link = task_link(site, "tree", "own")
    page = sign_in(visit(link), "mistyped")
    other = go_on(new_tab(page, link))
    fill(page, "#task-answer", repr(TENNIS))
    click(other, "#language")
    assert go_on(new_tab(page, link)).input_value("#task-answer") == repr(TENNIS)
    click(page, "#change-student")
    page.check("#keep-work")
    assert sign_in(page, "right").input_value("#task-answer") == repr(TENNIS)
    click(page, "#change-student")
    assert sign_in(page, "the next student").input_value("#task-answer") == ""


@pytest.mark.host_python
def test_a_pasted_tree_on_the_teachers_own_table(visit):
    teacher = visit()
    fill(teacher, "#rows", "my secret row")
    link = set_task(teacher, "tree", "own")
    assert lesson_in(link).keys() == {"place", "homework"}
    task_file = download(teacher, "#save-task")
    page = sign_in(visit(link, **PHONE), "1")
    fill(page, "#task-answer", "{'Outlook': {")
    expect(page.get_by_role("alert")).to_contain_text("cannot be read")
    codes = []
    for tree in (TENNIS, grown(table_on(page), "whole table")):
        fill(page, "#task-answer", repr(tree))
        assert "wrong" not in page.inner_text("main").split("Hand in")[1]
        expect(page.locator("#readable")).to_be_visible()
        codes.append(page.input_value("#hand-in-code"))
    assert faults(page) == []

    click(teacher, "#tab-mark")
    pick(teacher, "#examples", "xor")  # her form now stands for another homework
    drop(teacher, "body", "1.txt", "\n".join(codes).encode())
    expect(teacher.locator("#mark-problems")).to_contain_text("another homework")
    drop(teacher, "body", "homework.id3py.json", task_file)
    expect(teacher.locator(".marks td:nth-child(3)")).to_have_text(["100", "0"])
    expect(teacher.locator("#mark-problems")).to_contain_text("Both are marked")
    click(teacher, ".marks button >> nth=1")
    assert [row[2] for row in saved_marks(teacher)] == ["100"]
    click(teacher, "#undo")
    assert len(saved_marks(teacher)) == 2


@pytest.mark.host_python
def test_another_language_leaves_a_homework_on_an_example_as_it_was_set(visit):
    page = visit()
    task = lesson_in(set_task(page, "tree", "own"))["homework"]
    click(page, "#language")
    expect(page.locator("#task-link")).not_to_have_value("")
    assert lesson_in(page.input_value("#task-link"))["homework"] == task


@pytest.mark.host_python
def test_a_half_typed_figure_waits_for_its_branches_and_a_second_tap_answers_nothing(visit, site):
    page = sign_in(visit(task_link(site, "hand", "own"), **PHONE), "1")
    page.fill(".questions input >> nth=4", "0.94 - 8/14*0.811")
    click(page, ".question .link >> nth=3")
    enter(page, 5, "0.811")
    assert texts(page, ".mark")[4:6] == ["", "✓ right"]
    for at, figure in enumerate(["0.940", "0.247", "0.029", "0.152", "0.048"]):
        enter(page, at, figure)
    page.click("#practice-splits >> text=Outlook")
    page.wait_for_selector("#was-right")
    takes_taps = """button => [0, 450, 650].map((time) => {
      for (const animation of button.getAnimations()) animation.currentTime = time;
      return getComputedStyle(button).pointerEvents !== "none";
    })"""
    assert page.eval_on_selector("#practice-leaves button", takes_taps) == [False, False, True]
    expect(page.locator("#was-right")).to_contain_text("“Outlook” was right")


@pytest.mark.host_python
def test_neither_an_old_tab_nor_back_brings_back_an_older_program_but_undo_does(visit, site):
    link = task_link(site, "program")
    page = sign_in(visit(link), "1", "Ann")
    click(page, "#open-editor")
    put(page, "version = 1")
    other = go_on(new_tab(page, link))
    page.goto(link)
    click(go_on(page), "#open-editor")
    put(page, "version = 2")
    expect(other.locator("#task-program")).to_have_text("version = 2")
    other.close()
    for _ in range(3):
        page.go_back()
        settle(page)
    expect(page.locator("#task-program")).to_have_text("version = 2")
    expect(go_on(new_tab(page, link)).locator("#task-program")).to_have_text("version = 2")

    click(page, "#open-editor")
    open_file(page, "other.py", b"version = 3", field="code")
    click(page, "#undo")
    reload(page)
    click(page, "#to-homework")
    expect(page.locator("#task-program")).to_have_text("version = 2")
    click(page, "#change-student")
    assert page.input_value("#student-name") == ""
    assert "Ann" in sign_in(page, "1").text_content("#whose")


@pytest.mark.host_python
def test_each_homework_keeps_its_own_program(visit):
    teacher = visit()
    links = [set_task(teacher, "program", title=title) for title in ("Week 3", "Week 5")]
    page = visit()
    for link, text in zip(links, ("three = 3", "five = 5")):
        page.goto(link)
        assert not sign_in(page, "1").is_visible("#task-program")
        click(page, "#open-editor")
        put(page, text)
    for link, text in zip(links, ("three = 3", "five = 5")):
        expect(go_on(new_tab(page, link)).locator("#task-program")).to_have_text(text)
        page.goto(link)
        expect(go_on(page).locator("#task-program")).to_have_text(text)


@pytest.mark.host_python
def test_programs_run_only_when_asked_and_cannot_spoil_each_others_marks(visit):
    teacher = visit()
    link = set_task(teacher, "program")
    page = sign_in(visit(link), "2")
    click(page, "#open-editor")
    put(page, program("modern"))
    click(page, "#to-homework")
    page.click("#precheck")
    expect(page.locator("#expected-mark")).to_contain_text("100%", timeout=60_000)
    names = table_on(page)[0]
    click(page, "#place-explore")
    assert page.input_value("#data").startswith(",".join(names))
    click(page, "#place-practise")
    for student, has_program in (("another", False), ("2", True)):
        click(page, "#change-student")
        assert sign_in(page, student).is_visible("#task-program") == has_program
    spoiler = "import math\nmath.log2 = math.log = lambda *_: 0\n"
    first = code_of(task=read_task(link).fingerprint, student="1", text=spoiler)

    click(teacher, "#tab-mark")
    fill(teacher, "#hand-ins", first + page.input_value("#hand-in-code"))
    assert texts(teacher, ".marks td:nth-child(4)") == ["Not run yet."] * 2
    assert teacher.locator("iframe").count() == 0
    teacher.click("#run-programs")
    expect(teacher.locator(".marks td:nth-child(3)")).to_have_text(["", "100"], timeout=60_000)
    reload(teacher)
    expect(teacher.locator(".marks td:nth-child(3)")).to_have_text(["", "100"])


@pytest.mark.host_python
def test_a_student_sees_before_handing_in_that_a_program_would_get_no_mark(site, visit):
    page = sign_in(visit(task_link(site, "program")), "1")
    click(page, "#open-editor")
    put(page, "print('my tree')")
    click(page, "#to-homework")
    page.click("#precheck")
    expect(page.locator("#expected-mark")).to_contain_text("no mark", timeout=60_000)
    click(page, "#open-editor")
    put(page, "print('another')")
    click(page, "#to-homework")
    expect(page.locator("#expected-mark")).to_have_count(0)


@pytest.mark.parametrize("form", ["link", "lesson", "draft"])
@pytest.mark.host_python
def test_a_version_4_homework_still_opens(visit, site, form):
    name = {"link": "link-v4.txt", "lesson": "task-v1.json", "draft": "draft-v4.json"}[form]
    stored = (FIXTURES / name).read_text(encoding="utf-8").strip()
    keep = f"localStorage.setItem('id3py:{PREFIX}draft:1', {json.dumps(stored)})"
    page = visit(site.url + stored) if form == "link" else visit(script=form == "draft" and keep)
    if form == "lesson":
        drop(page, "body", name, stored.encode())
    expect(page.locator("#task h2")).to_have_text("Week 3")
    if form == "draft":
        expect(go_on(page).locator("#summary")).to_contain_text("98%")


@pytest.mark.host_python
def test_a_version_3_practice_keeps_its_choices_figures_and_help(visit, site):
    lesson = json.loads((FIXTURES / "lesson-v3.json").read_text(encoding="utf-8"))
    choices = [["split", "Outlook"], ["split", "Wind"]]
    practice = {"choices": choices, "at": 1, "typed": [["", "0.971"]], "help": 1}
    lesson["lesson"] |= {"practice": practice, "place": "practise", "tool": "practice"}
    page = visit(site.url + fragment(lesson))
    expect(page.locator("#practice h3")).to_have_text("Outlook = Sunny")
    assert (page.input_value(".questions input"), texts(page, ".mark")[0]) == ("0.971", "✓ right")
    for words in ("Not that one", "Take the highest", "Show the working"):
        expect(page.locator("#practice")).to_contain_text(words)
