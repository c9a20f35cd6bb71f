"""Seeded random sequences of what users do. ID3PY_FUZZ=1000 plays that many steps."""

import json
import random
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    click,
    earlier_work,
    fragment,
    lesson_in,
    open_tool,
    press,
    shared,
    sign_in,
    task_link,
)
from tests.conftest import FUZZ
from tests.site import settle

TOKEN = re.compile(r"zq[0-9]+x")
TOOL_BOXES = {"check": "#answer-tree", "test": "#testRows", "options": "#validation"}
TOOLS = ["working", "options", "test", "solution", "check", "practice", "export"]
# The text of each draft that the menu lists, and of the one that this tab has open.
REACHABLE = """() => {
  const site = `id3py:${new URL(".", location.href).pathname}`;
  window.dispatchEvent(new Event("focus"));
  return new Promise((done) => setTimeout(() => {
    const listed = [...document.querySelectorAll(".earlier option")].map((it) => it.value);
    const ids = [...listed, `draft:${sessionStorage.getItem(site)}`];
    done(ids.map((id) => localStorage.getItem(site + id)).join());
  }));
}"""
ON_SCREEN = """() => [document.querySelector("main").innerText,
  ...[...document.querySelectorAll("main textarea, main input")]
    .filter((it) => it.checkVisibility()).map((it) => it.value)].join()"""

# The stored lesson that this tab has open.
OPEN_LESSON = """() => {
  const site = `id3py:${new URL(".", location.href).pathname}`;
  return JSON.parse(localStorage.getItem(`${site}draft:${sessionStorage.getItem(site)}`)).lesson;
}"""
PRESENT_KEYS = ["PageDown"] * 5 + ["PageUp", "End", "End", "Home", "1", "a", "w"]
GOING_TO_A_PLACE = {"place", "tool", "step"}


class Wanderer:
    """Each piece of typed work holds a token of its own, by which it can be looked for."""

    def __init__(self, page, site, seed):
        self.page, self.tabs, self.url = page, [page], site.url
        self.task_link, self.answers = task_link(site, "tree"), {}
        self.deck = []
        self.rng, self.typed, self.count, self.log = random.Random(seed), [], 0, []

    def token(self):
        self.count += 1
        return f"zq{self.count}x"

    def add_to(self, box):
        if self.page.is_visible(box):
            self.typed.append(token := self.token())
            self.page.fill(box, f"{self.page.input_value(box).rstrip()}\n{token},p,no".lstrip())

    def table(self, token):
        rows = [[self.rng.choice(it) for it in ("abc", "pq", ["no", "yes"])] for _ in range(8)]
        return "\n".join([f"{token},b,y", *(f"{token}{a},{b},{y}" for a, b, y in rows)])

    def controls(self, selector):
        return [
            it for it in self.page.locator(selector).all() if it.is_visible() and it.is_enabled()
        ]

    def edit(self):
        self.add_to("#data")

    def paste(self):
        if self.page.is_visible("#data"):
            self.typed.append(token := self.token())
            self.page.fill("#data", self.table(token))

    @contextmanager
    def changing_only(self, *fields):
        before = self.page.evaluate(OPEN_LESSON)
        yield
        settle(self.page)
        after = self.page.evaluate(OPEN_LESSON)
        assert {name for name in after if after[name] != before[name]} <= set(fields)

    def type_rows(self):
        with self.changing_only("rows", "lit", "step"):
            self.add_to("#rows")

    def present(self):
        click(self.page, "#place-explore")
        if not self.page.is_visible("#present"):
            return
        with self.changing_only("slide", *GOING_TO_A_PLACE):
            click(self.page, "#present")
            for _ in range(4):
                if controls := self.controls(".stage nav button, .stage-foot .row button"):
                    self.rng.choice(controls).click()
                press(self.page, *self.rng.choices(PRESENT_KEYS, k=2))
                for menu in self.controls(".new-row select")[:1]:
                    menu.select_option(index=1)
            press(self.page, "Escape")

    def add_points(self):
        click(self.page, "#place-explore")
        if not self.page.is_visible("#data"):
            return
        self.typed.append(token := self.token())
        # The rows are new each time, or the table would count as an edit of the last one.
        rows = [f"{self.rng.randrange(999)}cm,{self.rng.randrange(999)},{y}\n" for y in "aaabb"]
        text = f"{token},z,y\n" + "".join(rows)
        self.page.fill("#data", text)
        settle(self.page)
        if not self.page.is_visible("#regions button[aria-pressed=true]"):
            click(self.page, "#regions button >> nth=0")
        with self.changing_only("data"):
            for _ in range(2):
                spot = {"x": self.rng.randrange(90, 200), "y": self.rng.randrange(30, 200)}
                self.page.click("#regions svg.regions", position=spot)
                settle(self.page)
        assert re.fullmatch(
            re.escape(text) + r"(-?\d+cm,-?\d+,a\n){2}", self.page.input_value("#data")
        )

    def do_homework(self):
        """Two students share the computer. Each finds their own answer, and no draft holds one."""
        self.page.goto(self.task_link)
        expect(self.page.locator("#student-id")).to_be_visible()
        assert not TOKEN.search(self.page.evaluate(ON_SCREEN))
        student = self.rng.choice("12")
        with self.changing_only():
            sign_in(self.page, student)
            assert self.page.input_value("#task-answer") == self.answers.get(student, "")
            self.answers[student] = self.token()
            self.page.fill("#task-answer", self.answers[student])
        click(self.page, "#leave-task")
        assert not any(answer in self.page.evaluate(REACHABLE) for answer in self.answers.values())

    def use_tool(self):
        tool = self.rng.choice(TOOLS)
        if not self.page.is_visible("#tools-panel"):
            return
        open_tool(self.page, tool)
        for menu, value in (("#method", "table"), ("#prune", "reduced_error")):
            if self.page.is_visible(menu) and self.rng.random() < 0.6:
                self.page.select_option(menu, value)
                settle(self.page)
        if tool in TOOL_BOXES:
            self.add_to(TOOL_BOXES[tool])

    def choose(self):
        if menus := self.controls("main select"):
            menu = self.rng.choice(menus)
            menu.select_option(index=self.rng.randrange(menu.locator("option").count()))

    def type_number(self):
        if boxes := self.controls("main input[type=number]"):
            self.rng.choice(boxes).fill(self.rng.choice(["", "0", "1", "2.5", "-3", "0.9", "10"]))

    def press(self):
        selector = (
            "#tools-panel button, #tree .node, .tree .title button, .lists .link, .messages button"
        )
        buttons = [it for it in self.controls(selector) if self.stays_in_page(it)]
        if buttons:
            button = self.rng.choice(buttons)
            button.evaluate("it => it.scrollIntoView({block: 'center'})")
            button.click(click_count=self.rng.choice([1, 2]), force=True)

    def stays_in_page(self, button):
        return not re.match("print|save", button.get_attribute("id") or "")

    def open_from_menu(self):
        entries = self.page.locator("#examples option").count()
        examples = [1, 2, 6, 8, 9, 12]  # the small ones
        earlier = range(entries - len(earlier_work(self.page)), entries)
        self.page.select_option("#examples", index=self.rng.choice([*examples, *earlier[:6]]))

    def follow_link(self):
        self.typed.append(token := self.token())
        panels = self.rng.choice([["data", "tree", "classify", "tools"], ["data", "tree"]])
        lesson = {"data": self.table(token), "panels": panels}
        self.page.goto(
            self.url + fragment({"format": "id3py-lesson", "version": 1, "lesson": lesson})
        )
        expect(self.page.locator("#data")).to_have_value(lesson["data"])

    def travel(self):
        go = self.rng.choice(["back", "back", "forward"])
        if self.page.evaluate(f"navigation.canGo{go.title()}"):
            self.page.evaluate(f"() => {{ navigation.{go}(); }}")
            self.page.wait_for_timeout(100)

    def reload(self):
        before = self.page.input_value("#data")
        self.page.reload()
        settle(self.page)
        assert self.page.input_value("#data") == before

    def switch_tab(self):
        if len(self.tabs) == 1:
            self.tabs.append(self.page.context.new_page())
            self.tabs[1].goto(self.url)
        self.page = self.tabs[self.page is self.tabs[0]]
        self.page.bring_to_front()  # a tab in the background draws only once a second

    def step(self):
        common = [self.edit, self.paste, self.type_rows, self.type_number, self.open_from_menu]
        common += [self.use_tool, self.choose, self.press] * 2
        rare = [self.follow_link, self.travel, self.switch_tab]
        rare += [self.present, self.add_points, self.do_homework]
        if not self.deck:
            # Dealing from a shuffled deck makes sure that even a short run has every action.
            self.deck = [*common * 2, *rare * 2, self.reload]
            self.rng.shuffle(self.deck)
        action = self.deck.pop()
        self.log.append(action.__name__)
        action()
        settle(self.page)
        # Back, a new tab and the menu can lead to Present or to a homework, which have no table.
        if self.page.is_visible("#leave-stage"):
            click(self.page, "#leave-stage")
        if self.page.is_visible("#leave-task"):
            click(self.page, "#leave-task")

    def check_work_is_within_reach(self):
        found = set(TOKEN.findall(self.page.evaluate(REACHABLE)))
        # The browser keeps the latest hundred drafts, which a long run goes past.
        assert [it for it in self.typed[-25:] if it not in found] == []

    def check_errors_keep_their_controls(self):
        page = self.page
        assert "fault of its own" not in page.inner_text("#app")
        for alert in page.locator(".data [role=alert]").all_inner_texts():
            if re.search("cannot be a number|has a class|none is left", alert):
                assert page.is_visible("#target") and page.is_visible("#grid select >> nth=0")
            if label := re.match("“(.+?)” must be", alert):
                if not page.is_visible("#tab-options"):
                    page.click("text=Show all panels")
                page.click("#tab-options")
                expect(
                    page.locator("#tools-panel").get_by_label(label[1], exact=True)
                ).to_be_visible()

    def check_link_holds_nothing_hidden(self):
        lesson = lesson_in(shared(self.page))
        if lesson["options"].get("prune") in ("pre", "reduced_error"):
            del lesson["validation"]  # the tree on show rests on them, and Share lists them
        assert set(TOKEN.findall(json.dumps(lesson))) <= set(
            TOKEN.findall(self.page.evaluate(ON_SCREEN))
        )


@pytest.mark.parametrize("seed", [FUZZ] if FUZZ else [1, 2])
@pytest.mark.host_python
def test_no_sequence_loses_work_leaks_it_or_traps_the_user(site, visit, seed):
    user = Wanderer(visit(), site, seed)
    for _ in range(FUZZ or 40):
        try:
            user.step()
            user.check_work_is_within_reach()
            user.check_errors_keep_their_controls()
            user.check_link_holds_nothing_hidden()
        except Exception as error:
            error.add_note(f"after {len(user.log)} steps, the last being {user.log[-12:]}")
            raise
