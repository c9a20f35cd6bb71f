"""Marking reads a tree however it was printed, and calls wrong only what it understood."""

import contextlib
import pprint

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.export import FORMATS
from id3py.export.saved import tree_in
from id3py.workbench import OPERATIONS
from id3py.workbench.lesson import Lesson
from tests.students import DICT_FORMS, LINE_FORMS, plain_id3
from tests.support import (
    AWKWARD,
    CASES,
    SAMPLES,
    TENNIS,
    example,
    needs_cases,
    tables,
)
from tests.unit.test_check import SUNNY, changed
from tests.unit.test_exports import OPTIONS

FORMS = DICT_FORMS | LINE_FORMS
NAMES = ["Sky", "Wind", "air temp", "纹理"]


def categories(rows, names):
    return id3py.make_table(rows, [*names, "Play"], roles=dict.fromkeys(names, "category"))


def sample(name):
    return (SAMPLES / name).read_text()


@given(tables(numbers=False, gaps=False), st.booleans(), st.randoms(use_true_random=False))
def test_every_tree_of_a_plain_id3_is_correct(drawn, every_branch, rng):
    rows, names = drawn[0], NAMES[: len(drawn[1])]
    tree = plain_id3(rows, names, rng.choice, every_branch)
    table = categories(rows, names)
    for form, write in (FORMS if isinstance(tree, dict) else {"repr": repr}).items():
        assert id3py.check(table, write(tree)).correct, form


@pytest.mark.parametrize("form", FORMS)
def test_a_wrong_tree_is_wrong_in_every_form(form):
    tree = changed(TENNIS, (*SUNNY, ("Humidity", "High")), "Yes")
    verdict = id3py.check(example("play-tennis"), FORMS[form](tree))
    assert (verdict.correct, verdict.at) == (False, (*SUNNY, ("Humidity", "High")))


@pytest.mark.parametrize("form", FORMS)
def test_the_tables_names_need_not_be_known(form):
    table = id3py.read_table(SAMPLES / "go-headerless.data")
    tree = {"Sky": {"sun": {"Wind": {"low": "yes", "high": "no"}}, "rain": "no", "fog": "yes"}}
    verdict = id3py.check(table, FORMS[form](tree))
    assert (verdict.correct, "Sky → Column A, Wind → Column B" in str(verdict)) == (True, True)


@pytest.mark.parametrize("every_branch", [False, True])
def test_a_plain_id3_on_the_noisy_example(every_branch):
    table = example("noisy")
    for pick in (min, max):
        assert id3py.check(table, plain_id3(table.rows, table.names[:-1], pick, every_branch))


TEXTS = [*AWKWARD, "Q1: weather", "Pick {one}", "a = b", "x → y", "if", "A AND B", "n (1)", "-3"]


@given(tables(), OPTIONS, st.permutations(TEXTS), st.sampled_from(["en", "zh"]))
def test_our_own_exports_are_correct(drawn, options, texts, lang):
    rows, numeric = drawn
    spelt = dict(zip("abcdxyz", texts))
    names = [*texts[-len(numeric) :], texts[7]]
    roles = {name: "number" if it else "category" for name, it in zip(names, numeric)}
    table = id3py.make_table(
        [[spelt.get(it, it) for it in row] for row in rows], names, roles=roles
    )
    if "ranges" in options:
        options = {"ranges": {name: options["ranges"] for name in roles if roles[name] == "number"}}
    tree = id3py.fit(table, **options)
    for form in [it for it in FORMATS if it != "svg"]:  # a picture is not read back
        assert id3py.check(table, id3py.render(tree, form, lang), **options), form


@pytest.mark.parametrize("name", ["Q1: weather", "Pick {one}", "it's"])
def test_our_own_dict_reads_back_as_a_tree(name):
    tree = {name: {"p": "yes", "q": "no"}}
    assert tree_in(repr(tree)).to_dict() == tree


@pytest.mark.parametrize("leaf", ["no lenses", 1])
def test_a_lone_leaf_reads_back(leaf):
    tree = tree_in(repr(leaf) + "\n")
    assert tree.classify_all(id3py.parse_rows(tree, "a,b\nc,d")) == [leaf, leaf]
    table = id3py.make_table([["p", leaf], ["q", leaf]], ["a", "y"])
    assert id3py.check(table, f"J48 pruned tree\n------------------\n: {leaf} (2.0)\n\nSize : 1")


@pytest.mark.parametrize(
    ("table", "tree", "options"),
    [
        ("tie-under-threshold.csv", "tree-tie-under-threshold.txt", {"prune": "pessimistic"}),
        ("ripe.csv", "tree-threshold-in-name.txt", {}),
        ("go-headerless.data", "tree-named.txt", {}),
        ("go.csv", "tree-in-comments.txt", {}),
        ("go.csv", "tree-array-leaves.txt", {}),
        ("go.csv", "tree-defaultdict.txt", {}),
        ("go.csv", "tree-indented.txt", {}),
    ],
)
def test_samples(table, tree, options):
    assert id3py.check(id3py.read_table(SAMPLES / table), sample(tree), **options).correct


@needs_cases
@pytest.mark.parametrize("name", ["car", "tic-tac-toe", "kr-vs-kp", "monks-1-train"])
def test_wekas_id3_trees(name):
    printed = (CASES / f"uci/weka-trees/{name}.id3.txt").read_text()
    assert id3py.check(id3py.read_table(CASES / f"uci/{name}.csv"), printed, book="weka").correct


@needs_cases
def test_wekas_j48_tree():
    printed = (CASES / "uci/weka-trees/vote.j48.txt").read_text()
    assert id3py.check(id3py.read_table(CASES / "uci/vote.csv"), printed, book="c45").correct


def test_pruning_follows_the_students_choice_of_tied_thresholds():
    table = id3py.make_table([[1, "a"]] * 4 + [[5, "b"]] * 4 + [[9, "a"]] * 4 + [[0, "b"]], "xy")
    low = {"x": {"<=3": "a", ">3": {"x": {"<=7": "b", ">7": "a"}}}}
    high = {"x": {"<=7": {"x": {"<=3": "a", ">3": "b"}}, ">7": "a"}}
    validation = id3py.make_table([[0, "a"], [5, "b"], [9, "a"], [1, "a"]], "xy")
    assert id3py.check(table, high, prune="reduced_error", validation=validation).correct
    assert not id3py.check(table, low, prune="reduced_error", validation=validation).correct


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("Mass<=0.4", True, False),
        ("Mass > 0.4?", "no", "yes"),
        ("Mass>=0.5", 0, 1),
        ("Mass<0.5", "是", "否"),
        ("Mass=0.4", "小于", "大于"),
        ("Mass", "小于0.4", "大于0.4"),
        ("Mass", "Mass <= 0.4", "Mass > 0.4"),
        ("Mass", "<0.4", ">0.4"),
    ],
)
def test_ways_to_write_a_threshold(name, low, high):
    table = id3py.read_table(SAMPLES / "ripe.csv")
    assert id3py.check(table, {name: {low: "no", high: "yes"}}).correct
    assert not id3py.check(table, {name: {low: "yes", high: "no"}}).correct


CLASHING = id3py.parse_table(
    "Outlook,Wind,Play\nSunny,Weak,Yes\nSunny,Weak,Yes\nSunny,Weak,No\nRain,Weak,No\nRain,Strong,No"
)


@pytest.mark.parametrize(
    ("branches", "remark"),
    [
        ({"Weak": "Yes"}, "only one value"),
        ({"Weak": "Yes", "Strong": "Yes"}, "only one value"),
        ({"Yes": "Yes", "No": "No"}, "Harrington"),
    ],
)
def test_a_fork_that_the_books_own_code_makes(branches, remark):
    verdict = id3py.check(CLASHING, {"Outlook": {"Sunny": {"Wind": branches}, "Rain": "No"}})
    assert (verdict.correct, remark in str(verdict)) == (True, True)


def test_such_a_fork_still_has_to_be_right():
    assert not id3py.check(CLASHING, {"Outlook": {"Sunny": {"Wind": {"Weak": "No"}}, "Rain": "No"}})
    assert not id3py.check(example("xor"), {"B": {0: 0, 1: 1}})


def test_columns_are_matched_by_their_values():
    verdict = id3py.check(example("fish"), {"dives": {0: "no", 1: {"fins": {0: "no", 1: "yes"}}}})
    assert (verdict.correct, verdict.sure, "provided that" in str(verdict)) == (True, False, True)
    assert not id3py.check(example("fish"), {"dives": {0: "no", 1: "yes"}}).correct


@pytest.mark.parametrize(("first", "second"), [("no surfacing", "flippers"), ("F1-AIR", "F2-FIN")])
def test_names_that_tell_the_columns_are_not_swapped_to_suit(first, second):
    for names, correct in (((first, second), True), ((second, first), False)):
        tree = {names[0]: {0: "no", 1: {names[1]: {0: "no", 1: "yes"}}}}
        assert id3py.check(example("fish"), tree).correct == correct


def test_columns_that_are_counted_among_those_left():
    assert id3py.check(example("fish"), {0: {0: "no", 1: {0: {0: "no", 1: "yes"}}}}).correct


def test_values_that_are_spelt_a_little_differently():
    verdict = id3py.check(example("play-tennis"), str(TENNIS).replace("Rain", "Rainy"))
    assert (verdict.correct, "Rainy → Rain" in str(verdict)) == (True, True)
    coded = {"有自己的房子": {0: {"有工作": {0: "no", 1: "yes"}}, 1: "yes"}}
    assert id3py.check(example("loan"), coded).correct


def test_a_longer_name_is_not_matched_to_whichever_column_suits():
    right = str(id3py.fit(example("restaurant")).to_dict())
    assert id3py.check(example("restaurant"), right.replace("'Hun'", "'Hungry'")).correct
    assert not id3py.check(example("restaurant"), right.replace("'Hun'", "'Alternate'")).correct


def test_python_2_prints_chinese_as_bytes():
    tree = id3py.fit(example("loan")).to_dict()
    printed = str(str(tree).encode())[2:-1]
    assert id3py.check(example("loan"), printed).correct


OUTLINE = id3py.render(id3py.fit(example("play-tennis")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "No tree is found"),
        ("<__main__.Node object at 0x7f>", "No tree is found"),
        (pprint.pformat(TENNIS)[:-30], "goes wrong on line"),
        (pprint.pformat(TENNIS, width=20)[:-1], "goes wrong on line"),
        (
            str(TENNIS).replace("'Yes'", "0").replace("'No'", "1"),
            "numbers where the table has words",
        ),
        (str(TENNIS).replace("'Yes'", "'Go'"), r"leaves \(Go\) that are not classes"),
        (str(TENNIS).replace("Rain", "Wet"), r"\(Wet\) are not that column's values"),
        ("{'Outlook': {0: 'No', 1: 'Yes', 2: 'Yes'}}", "are not that column's values"),
        ("{'Colour': {'red': 'No', 'blue': 'Yes'}}", "asks about “Colour”"),
        ("{'Outlook == Sunny': {True: 'No', False: 'Yes'}}", "asks about"),
        ("Outlook = Sunny: No\nOutlook != Sunny: Yes", "are not that column's values"),
        (OUTLINE.replace("|   ", ""), "does not fit"),
        ("\n".join(OUTLINE.split("\n")[:5]), "Line 5 does not fit"),
        ("digraph {\na -> b [label=x]\nb -> a [label=y] }", "do not make one tree"),
    ],
)
def test_what_is_not_understood_is_not_called_wrong(text, cause):
    with pytest.raises(id3py.DataError, match=f"cannot be read.*{cause}"):
        id3py.check(example("play-tennis"), text)


PIECES = [
    *"\n\n\n  |=:()[]<>",
    "outlook",
    "humidity",
    "sunny",
    "yes",
    "77.5",
    " -> ",
    "null",
    "if ",
]
STARTS = ["", "digraph {\n", "graph TD\n", "NODES = {", "OrderedDict("]


@given(st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_lines_give_a_verdict_or_a_data_error(start, text):
    with contextlib.suppress(id3py.DataError):
        assert str(id3py.check(example("weather-numeric"), start + text))


@pytest.mark.parametrize(
    ("name", "box", "advice"),
    [
        ("watermelon-2.0", "Gini index", "the lowest"),
        ("watermelon-2.0a", "Drop in", "biggest drop"),
    ],
)
def test_the_hint_agrees_with_the_boxes(name, box, advice):
    lesson = Lesson(None)
    lesson.fields.update(data=id3py.examples.example_text(name), options={"criterion": "gini"})
    reply = OPERATIONS["practice"](lesson, steps=[[0, "help", "", ""]])["node"]
    assert (reply["questions"][1]["whole"]["label"].startswith(box), advice in reply["hint"]) == (
        True,
        True,
    )


def test_subtrees_may_be_printed_on_the_way_but_not_a_second_tree():
    table, sunny = example("play-tennis"), TENNIS["Outlook"]["Sunny"]
    assert id3py.check(table, f"{sunny}\n{ {'Outlook': {'Sunny': sunny}} }\n{TENNIS}").correct
    with pytest.raises(id3py.DataError, match="several different trees"):
        id3py.check(table, f"Mine: { {'Wind': {'Weak': 'Yes', 'Strong': 'Yes'}} }\nRight: {TENNIS}")


def test_a_branch_for_all_other_values_is_let_pass():
    assert id3py.check(example("play-tennis"), {"Outlook": TENNIS["Outlook"] | {"default": "Yes"}})


def test_other_shapes_of_dict():
    def record(tree):
        if not isinstance(tree, dict):
            return {"leaf": True, "label": tree}
        ((column, branches),) = tree.items()
        children = {key: record(child) for key, child in branches.items()}
        return {"attribute": column, "gain": 0.5, "children": children}

    def conditions(tree):
        if not isinstance(tree, dict):
            return tree
        ((column, branches),) = tree.items()
        return {f"{column}={key}": conditions(child) for key, child in branches.items()}

    wrong = changed(TENNIS, SUNNY, "No")
    for shape in (record, conditions):
        assert id3py.check(example("play-tennis"), repr(shape(TENNIS))).correct
        assert id3py.check(example("play-tennis"), repr(shape(wrong))).at == SUNNY
