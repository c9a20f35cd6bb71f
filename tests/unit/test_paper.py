"""A solution holds all that it takes to check it, and whatever is left out is said."""

import re

import pytest

import id3py
from id3py.cli import main
from id3py.examples import BOOKS, GENERATED, example_lesson, example_text
from id3py.messages import catalogue
from id3py.workbench import paper
from id3py.workbench.lesson import Lesson
from tests.papers import csv_of, lookup, many_classes, survey
from tests.support import CASES, example, needs_cases


def question_of(table, **options):
    return id3py.solution(table, "text", **options).split("\nWorking\n")[0]


def rows_in(text):
    return [line.split() for line in text.splitlines() if re.match(r"  [0-9]+ ", line)]


def lesson_of(name, **fields):
    lesson = Lesson(None)
    lesson.fields.update(example_lesson(name) | fields)
    return lesson


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("play-tennis", {"max_depth": 0}, "maximum depth is 0"),
        ("play-tennis", {"min_rows": 6}, "minimum of 6 rows"),
        ("play-tennis", {"book": "weka"}, "minimum gain of 0.000001."),
        ("play-tennis", {"force": {(): "Wind"}}, "Split the root on Wind"),
        (
            "play-tennis",
            {"force": {(("Outlook", "Rain"),): "Humidity"}},
            "Where Outlook = Rain, split on Humidity",
        ),
        ("play-tennis", {"prune": "pessimistic", "confidence": 0.1}, "confidence c = 0.1"),
        ("play-tennis", {"prune": "pre", "seed": 9}, "5 are held back (at random, with seed 9)"),
        ("play-tennis", {"book": "mitchell"}, "gets a leaf with the parent's majority"),
        ("play-tennis", {"book": "mitchell"}, "met first in the table"),
        ("play-tennis", {}, "gets no branch"),
        ("play-tennis", {"criterion": "c45"}, "two branches of at least 2 rows"),
        ("watermelon-3.0", {"ranges": {"密度": [0.4, 0.6]}}, "≤0.4, (0.4, 0.6], >0.6"),
        ("watermelon-3.0", {}, "if need be: 密度, 含糖率."),
        ("watermelon-2.0a", {}, "down every branch"),
        ("watermelon-2.0a", {"missing": "value"}, "counts as one more value"),
    ],
)
def test_the_question_states_each_rule(name, options, words):
    assert words in question_of(example(name), **options)


def test_the_question_has_no_rule_that_does_not_apply():
    text = question_of(example("play-tennis"))
    assert not re.search("depth|minimum|prun|missing|alidation|threshold|whatever", text)


def test_the_question_has_the_validation_rows_under_the_right_columns():
    table = id3py.parse_table("Sky,Wind,Go\nsun,low,yes\nrain,low,no\nrain,high,no")
    rows = id3py.parse_rows(table, "Go,Wind,Sky\nno,high,sun\n?,low,sun\nyes,?,RAIN")
    given = question_of(table, prune="pre", validation=rows).split("Validation rows")[1]
    assert rows_in(given) == [["1", "sun", "high", "no"], ["3", "rain", "?", "yes"]]


def test_held_back_rows_stand_apart_and_the_two_tables_give_the_same_tree():
    table = example("lenses")
    grown, held = map(rows_in, question_of(table, prune="reduced_error").split("Validation rows"))
    assert (len(grown), len(held)) == (16, 8)
    assert sorted(int(row[0]) for row in grown + held) == list(range(1, 25))
    training, validation = (
        id3py.make_table([table.rows[int(row[0]) - 1] for row in rows], table.names)
        for rows in (grown, held)
    )
    again = id3py.fit(training, prune="reduced_error", validation=validation)
    assert again.to_dict() == id3py.fit(table, prune="reduced_error").to_dict()


def test_a_table_too_big_to_print_is_spoken_of_and_its_held_back_rows_are_given():
    text = question_of(example("tic-tac-toe"), prune="pre", validation_share=0.5)
    assert text.count("These rows (479, with 10 columns) are too many to print") == 2
    assert len(re.search(r"^Rows ([0-9, ]+)\.$", text, re.MULTILINE)[1].split(",")) == 479


def test_the_pages_question_has_the_rules_but_no_working():
    stale = [[["脐部", "no such value"]], "色泽"]
    lesson = lesson_of(
        "watermelon-2.0-train", options={"prune": "pre"}, force=[[[], "脐部"], stale]
    )
    text = paper.solution(lesson, worked=False)
    assert (text.count("<tr>"), text.count("whatever the scores")) == (1 + 10 + 1 + 7, 1)
    assert "Gain(" not in text


def test_the_command_prints_the_question_too(capsys):
    assert main(["--example", "play-tennis", "--max-depth", "1", "--format", "solution"]) == 0
    assert "The maximum depth is 1" in capsys.readouterr().out


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini", "c45"])
@pytest.mark.parametrize("name", [name for name in BOOKS if name not in GENERATED])
def test_a_textbook_solution_leaves_nothing_out(name, criterion):
    text = id3py.solution(example(name), "text", book=BOOKS[name], criterion=criterion)
    assert not re.search("too many to print|full working is on the page|not the whole", text)


def test_a_big_tree_that_is_pruned_small_has_a_short_solution():
    text = id3py.solution(example("noisy"), "text", prune="pessimistic")
    assert len(re.findall(r"^[0-9]+\. ", text, re.MULTILINE)) == 5  # two forks and three leaves
    assert "too many to print" in text
    assert "only for what stays (5 nodes)" in text
    assert text.split("\nThe tree\n")[1].count("→") == 3


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
def test_the_solution_for_a_survey_with_gaps_is_bounded(criterion):
    page = id3py.solution(id3py.parse_table(survey()), "html", criterion=criterion)
    assert len(page) < 300_000
    assert "the best 15 of the 20 columns" in page
    assert "To keep this short" in page


def test_a_wide_table_comes_in_parts_that_have_every_column():
    text = survey(12, 40, 0)
    rows = [line.split(",") for line in text.splitlines()[1:]]
    parts = rows_in(question_of(id3py.parse_table(text)))
    assert len(parts) > len(rows)
    for number, row in enumerate(rows, 1):
        assert [cell for part in parts if part[0] == str(number) for cell in part[1:]] == row


def test_classes_that_a_table_of_counts_leaves_out_are_counted():
    text = id3py.solution(id3py.parse_table(many_classes(60)), "text")
    assert "leaves out 10 more classes" in text


def test_the_tree_in_a_solution_says_when_it_is_only_the_top():
    text = id3py.solution(id3py.parse_table(lookup(8, 8, 8)), "text").split("\nThe tree\n")[1]
    shown = int(re.search(r"It shows ([0-9]+) of the 585 nodes", text)[1])  # 1 + 8 + 64 + 512
    assert shown == text.count(" = ") + 1
    assert shown + sum(map(int, re.findall(r"\(([0-9]+) more nodes\)", text))) == 585


def long_values():
    rows = [[f"{at} " + "-" * 300, "XY"[at % 2]] for at in range(60)]
    return csv_of([["remark", "class"], *rows * 3])


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "text",
    [
        pytest.param(lookup(8, 8, 8), id="585 nodes"),
        pytest.param(lookup(501, 2) + lookup(501, 2).split("\n", 1)[1] * 2, id="501 branches"),
        pytest.param(long_values(), id="long values"),
        pytest.param(None, id="nursery", marks=needs_cases),
    ],
)
def test_mermaid_stays_within_its_limits_and_says_so_and_is_not_marked_wrong(text, lang):
    table = id3py.parse_table(text) if text else id3py.read_table(CASES / "uci/nursery.csv")
    source = id3py.render(id3py.fit(table), "mermaid", lang)
    assert len(source) < 50_000
    assert 0 < source.count("-->") <= 500
    assert {"en": 'note["This is not the whole', "zh": 'note["这不是完整的'}[lang] in source
    with pytest.raises(id3py.DataError, match="not the whole tree"):
        id3py.check(table, source)


def test_a_broad_tree_that_mermaid_can_draw_is_whole_and_runs_sideways():
    table = id3py.parse_table(lookup(6, 8, 8))
    tree = id3py.fit(table)
    mermaid, dot = id3py.render(tree, "mermaid"), id3py.render(tree, "dot")
    assert (mermaid.count("-->"), mermaid.split("\n")[0]) == (6 + 48 + 384, "graph LR")
    assert "rankdir=LR" in dot
    assert id3py.check(table, mermaid).correct
    assert id3py.check(table, dot).correct


@pytest.mark.parametrize("form", ["rules", "dict", "dot", "mermaid"])
def test_a_preview_says_that_it_is_one_and_is_not_marked_wrong(form):
    lesson = lesson_of("play-tennis")
    preview = paper.export(lesson, form, most=100)
    assert "The preview ends here" in preview
    with pytest.raises(id3py.DataError, match="not the whole tree"):
        id3py.check(lesson.table, preview)


def test_chinese_sets_users_words_off():
    validation = id3py.parse_table(example_text("watermelon-2.0-validation"))
    options = {"force": {(): "脐部"}, "prune": "reduced_error", "validation": validation}
    text = id3py.solution(example("watermelon-2.0-train"), "text", "zh", book="zhou", **options)
    assert "把“纹理”换成叶结点“是”，" in text
    assert "并列：“色泽”、“脐部”的信息增益最大" in text
    text = id3py.solution(example("watermelon-2.0"), "text", "zh", criterion="c45")
    assert "“纹理”的增益率在 C4.5 允许的属性中最大" in text


def test_no_chinese_sentence_of_the_working_runs_into_a_name():
    groups = ("choice", "leaf", "prune", "question", "step", "walk", "work", "fault")
    sentences = [it for key, it in catalogue("zh").items() if key.split(".")[0] in groups]
    assert len(sentences) > 50
    bare = r"[\u4e00-\u9fff] ?\{(column|label)\}|\{(column|label)\} ?[\u4e00-\u9fff]"
    assert [it for it in sentences if re.search(bare, it)] == []
