"""Things that a user does, each followed by a wait for the answer."""

import ast
import base64
import json
import zlib

from playwright.sync_api import expect

from id3py.examples import example_lesson
from id3py.workbench import OPERATIONS
from id3py.workbench.lesson import Lesson
from tests.site import settle


def fill(page, selector, text):
    page.fill(selector, text)
    settle(page)


def paste(page, selector, text):
    """Replace a box's text in one edit. `fill` takes minutes over thousands of lines."""
    page.eval_on_selector(
        selector,
        "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }",
        text,
    )
    settle(page)


def click(page, selector):
    page.click(selector)
    settle(page)


def pick(page, selector, value):
    page.select_option(selector, value)
    settle(page)


def new_tab(beside, url):
    page = beside.context.new_page()
    page.goto(url)
    settle(page)
    return page


def reload(page):
    page.reload()
    settle(page)


def open_file(page, name, content, field="data", wait=True):
    page.set_input_files(
        f"#{field}-file", {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    if wait:
        settle(page, 120)


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.path().read_bytes()


def tree_on(page):
    return ast.literal_eval(page.text_content("#dict"))


def texts(page, selector):
    return [" ".join(it.split()) for it in page.locator(selector).all_text_contents()]


def select_node(page, name, nth=0):
    page.locator("#tree .chip", has_text=name).nth(nth).click()
    settle(page)


def fragment(content):
    """A version 1 link to this lesson file."""
    packed = zlib.compress(content if isinstance(content, bytes) else json.dumps(content).encode())
    return "#v1." + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def lesson_in(link):
    code = link.split("#")[1].split(".")[1].split('"')[0]
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(code + "===")))["lesson"]


def shared(page, box="#link"):
    page.click("#share")
    expect(page.locator(box)).not_to_have_value("")
    value = page.input_value(box)
    page.click("#share")
    return value


def earlier_work(page):
    """The values of the menu's entries for earlier work, by their titles."""
    entries = page.eval_on_selector_all(
        ".earlier option", "all => all.map(it => [it.text, it.value])"
    )
    return [(title.rpartition(" (")[0], value) for title, value in entries]


def drop(page, selector, name, content):
    files = page.evaluate_handle(
        "([name, data]) => { const it = new DataTransfer();"
        " it.items.add(new File([new Uint8Array(data)], name)); return it; }",
        [name, list(content)],
    )
    page.dispatch_event(selector, "drop", {"dataTransfer": files})
    settle(page)


def open_tool(page, tool):
    """Go to the place that has the tool, and open it there."""
    if not page.is_visible(f"#tab-{tool}"):
        click(page, "#place-practise" if tool in ("practice", "check") else "#place-explore")
    if tool == "solution":
        click(page, "#tab-export")
    click(page, f"#tab-{tool}")


def open_as_printed(page, name):
    """An example in its book's own words, whatever the page's language."""
    lang = page.get_attribute("html", "lang")[:2]
    lesson = example_lesson(name) | {"lang": lang}
    address = fragment({"format": "id3py-lesson", "version": 3, "lesson": lesson})
    page.goto(page.url.split("#")[0] + address)
    expect(page.locator("#data")).to_have_value(lesson["data"])
    settle(page)


def show_roles(page):
    if not page.is_visible("#target"):
        click(page, "#reading summary")


def choose_class(page, name):
    show_roles(page)
    pick(page, "#target", name)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def set_task(page, kind="hand", table="short", title="Week 3"):
    click(page, "#place-practise")
    click(page, "#tab-set")
    fill(page, "#task-title", title)
    pick(page, "#task-kind", kind)
    pick(page, "#task-table", table)
    expect(page.locator("#task-link")).not_to_have_value("")
    return page.input_value("#task-link")


def hand_over(page, files):
    given = [
        {"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()
    ]
    page.set_input_files("#hand-ins-file", given)
    expect(page.locator(".marks")).to_be_visible(timeout=60_000)
    settle(page)


def sign_in(page, student, name=""):
    page.fill("#student-id", student)
    page.fill("#student-name", name)
    click(page, "#start-task")
    return page


def go_on(page):
    """Answer "Continue as …?" with yes."""
    click(page, "#continue-task")
    return page


def task_link(site, kind="hand", table="short", title="Week 3"):
    """The link that Set homework makes for this form, with play-tennis as the teacher's table."""
    teacher = Lesson(None)
    teacher.fields.update(example_lesson("play-tennis"))
    task = OPERATIONS["task"](teacher, title, "", kind, table)["task"]
    lesson = {"place": "practise", "homework": {"task": task}}
    return site.url + fragment({"format": "id3py-lesson", "version": 4, "lesson": lesson})


def put(page, source):
    """Replace the program in Code's editor."""
    page.click("#program")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
