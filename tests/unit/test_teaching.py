"""The worked text, the steps, practice and exercises."""

import re
from math import log2
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import id3py
from id3py.examples import BOOKS
from id3py.learn.options import Options
from id3py.learn.training import Training
from id3py.rounding import rounded
from id3py.teach.document import to_plain
from id3py.teach.figures import mark_figure
from id3py.teach.practice import Practice
from id3py.teach.solution import node_working
from id3py.teach.steps import Recursion
from id3py.teach.working import Explorer
from id3py.teach.writer import Writer
from id3py.tree.nodes import visit
from tests.papers import survey
from tests.reference import Reference
from tests.support import AWKWARD, FISH_DICT, FIXTURES, awkward_csv, example, table_of, tables


@pytest.mark.parametrize(
    ("name", "options", "line"),
    [
        ("play-tennis", {}, "H = − 5/14 log2 5/14 − 9/14 log2 9/14 = 0.940"),
        ("play-tennis", {}, "Remainder(Wind) = 8/14 × 0.811 + 6/14 × 1.000 = 0.892"),
        ("play-tennis", {}, "Gain(Wind) = 0.940 − 0.892 = 0.048"),
        ("play-tennis", {"criterion": "gain_ratio"}, "Gain ratio(Outlook) = 0.247/1.577 = 0.156"),
        (
            "loan",
            {"criterion": "gini"},
            "Gini index(年龄 = 青年) = 5/15 × 0.480 + 10/15 × 0.420 = 0.440",
        ),
        ("watermelon-2.0a", {}, "= 14/17 × 0.306 = 0.252"),
        ("watermelon-2.0a", {}, "Branch weight(清晰) = 7/15 = 0.467"),
        ("watermelon-3.0", {}, "密度 ≤ 0.3815"),
        ("watermelon-2.0", {}, "A tie: 根蒂, 脐部, 触感 share the highest gain, 0.458"),
        ("watermelon-2.0", {"lang": "zh"}, "“纹理”的信息增益最大（0.381）"),
    ],
)
def test_the_solution_has_the_books_lines(name, options, line):
    assert line in id3py.solution(example(name), "text", **options)


def formulas_in(text):
    """Each side of each formula as Python works it out, with the result that is printed."""
    found = []
    for line in re.findall(r"^\S[^\n]*? = ([-−0-9( ][^\n]* = -?[0-9.]+)$", text, re.MULTILINE):
        *sides, result = line.replace("−", "-").replace("×", "*").replace("^", "**").split(" = ")
        for side in sides:
            side = re.sub(r"([0-9.]+/[0-9.]+) log2 ([0-9.]+/[0-9.]+)", r"\1 * log2(\2)", side)
            side = re.sub(r"log2 ([0-9]+)", r"log2(\1)", side)
            found.append((eval(side, {"log2": log2}), float(result), line))
    return found


@given(
    tables(most_rows=12),
    st.sampled_from(["gain", "gain_ratio", "gini", "error", "c45"]),
    st.sampled_from(["weights", "value"]),
)
def test_every_printed_formula_is_true(drawn, criterion, missing):
    options = {"digits": 8, "criterion": criterion, "missing": missing}
    table = table_of(*drawn)
    text = id3py.solution(table, "text", **options)
    formulas = formulas_in(text)
    assert len(formulas) >= id3py.solution(table, "html", **options).count('class="formula"')
    # Mixed classes and a column of two values make arithmetic at the root.
    *columns, classes = (set(cells) - {None} for cells in zip(*drawn[0]))
    assert formulas or len(classes) == 1 or all(len(values) < 2 for values in columns)
    for worked_out, printed, line in formulas:
        assert worked_out == pytest.approx(printed, abs=1e-6), line


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini", "error"])
def test_formulas_stay_true_for_slivers_of_rows(criterion):
    training = Training(id3py.parse_table(survey(60, 10, 0.6)), Options(criterion, min_share=0))
    explorer, writer = Explorer(training), Writer(training.criterion)
    deepest = sorted(visit(training.tree.root), key=lambda node: -len(node[0]))[:40]
    text = "\n".join(to_plain(node_working(explorer.at(path[:-1]), writer)) for path, _ in deepest)
    formulas = formulas_in(text)
    assert any(re.search(r"\b0\.00[0-9]+/", line) for _, _, line in formulas)
    for worked_out, printed, line in formulas:
        assert worked_out == pytest.approx(printed, abs=0.015), line  # three digits in each figure


@pytest.mark.parametrize("name", BOOKS)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_example_has_a_well_formed_solution(name, lang):
    page = id3py.solution(example(name), "html", lang, book="c45" if lang == "zh" else BOOKS[name])
    body = ElementTree.fromstring("<div>" + page.split("</style>")[1].replace("</html>", "</div>"))
    assert body.find("div/pre") is not None
    assert body.find("div/{http://www.w3.org/2000/svg}svg") is not None


def test_halves_round_up_and_zero_has_no_sign():
    assert [rounded(it) for it in (0.0625, 0.3815, -1e-17, -0.25)] == [
        "0.063",
        "0.382",
        "0.000",
        "-0.250",
    ]


def test_users_text_stays_text_in_the_solution_and_the_notebook():
    table = id3py.parse_table(awkward_csv())
    markdown = MarkdownIt("commonmark").enable("table").render(id3py.solution(table))
    page = id3py.solution(table, "html").split("</style>")[1].replace("</html>", "")
    cell = id3py.fit(table)._repr_html_().replace(" open>", ">")
    cell = re.sub('<img src="data:image/svg[^<>]*>', "", cell, count=1)  # the tree's own picture
    for markup in (markdown, page, cell):
        root = ElementTree.fromstring(f"<div>{markup}</div>")
        assert not {it.tag for it in root.iter()} & {"img", "a", "em"}
        texts = [it.text or "" for it in root.iter() if it.tag in ("td", "li")]
        assert all(any(it == text or it == f"{text} → " for it in texts) for text in AWKWARD)


def test_latex_leaves_no_special_character_bare():
    source = id3py.solution(id3py.parse_table(awkward_csv()), "latex")
    for escaped in (r"50\%\_\$", r"R\&D", r"end\textbackslash{}", r"\{x\}", r"\usepackage{ctex}"):
        assert escaped in source


def test_the_fish_dict_is_built_from_the_leaves_up():
    recursion = Recursion(Explorer(Training(example("fish"), Options())))
    steps = [recursion.step(at, Writer()) for at in range(len(recursion))]
    returns = [step.returned for step in steps if step.returned]
    assert returns == ["'no'", "'no'", "'yes'", "{'是否有脚蹼': {0: 'no', 1: 'yes'}}", FISH_DICT]
    assert steps[4].so_far == "{'不浮出水面是否可以生存': {0: 'no', 1: …}}"


@pytest.mark.parametrize(
    ("typed", "mark"),
    [
        ("0.247", "right"),
        ("0,25", "right"),
        (".2", "right"),
        ("0.24675", "right"),
        ("0.246", "close"),
        ("0.245", "wrong"),
        ("0.3", "wrong"),
        ("0", "wrong"),
        ("x", "not_number"),
    ],
)
def test_a_figure_is_right_to_the_precision_typed(typed, mark):
    assert mark_figure(typed, 0.24674982) == mark


def test_practice_follows_the_students_tie_and_stops_at_a_mistake():
    choices = [("split", "纹理"), ("split", "触感"), ("leaf", "是"), ("leaf", "否")]
    steps = [(at, *choice, "") for at, choice in enumerate(choices)]
    practice = Practice(example("watermelon-2.0"), Options()).follow(steps)
    assert practice.done == 3
    assert practice.open.working.path == (("纹理", "清晰"), ("触感", "软粘"))
    assert practice.mistake.slips == ["stopped_early"]


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize(
    ("rows", "columns", "depth"), [(8, 3, 1), (12, 4, 2), (16, 4, 3), (24, 5, 4)]
)
def test_exercises_have_the_size_depth_and_ties_asked_for(rows, columns, depth, ties):
    def depth_of(tree):
        branches = next(iter(tree.values())).values() if isinstance(tree, dict) else []
        return 1 + max(map(depth_of, branches)) if branches else 0

    texts = {id3py.exercise(seed, rows, columns, depth, ties) for seed in range(5)}
    assert len(texts) == 5
    for text in texts:
        cells = [line.split(",") for line in text.splitlines()[1:]]
        trees = list(Reference(cells, [False] * columns).trees())
        assert (len(cells), len(cells[0]) - 1, depth_of(trees[0]), len(trees) > 1) == (
            rows,
            columns,
            depth,
            ties,
        )


def test_a_seed_keeps_its_table_in_both_languages():
    """Teachers hand out seeds, so the table for one is part of the released behaviour."""
    assert id3py.exercise(7) == (FIXTURES / "exercise-7.csv").read_text(encoding="utf-8")
    english, chinese = (id3py.parse_table(id3py.exercise(7, lang=it)) for it in ("en", "zh"))
    assert [it.codes for it in english.columns] == [it.codes for it in chinese.columns]


def test_a_figure_may_be_a_fraction_or_a_percentage():
    marks = [mark_figure(typed, 13 / 30) for typed in ("13/30", "43.3%", "12/30", "13", "1/0")]
    assert marks == ["right", "right", "wrong", "wrong", "not_number"]
