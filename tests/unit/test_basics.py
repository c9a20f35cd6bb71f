"""The classic tutorial: Machine Learning in Action, chapter 3."""

import copy
import math

import pytest

import id3py
from tests.support import FISH_DICT, example

FISH = [[1, 1, "yes"], [1, 1, "yes"], [1, 0, "no"], [0, 1, "no"], [0, 1, "no"]]
NAMES = ["不浮出水面是否可以生存", "是否有脚蹼"]
LETTERS = [[1, "A", "yes"], [1, "A", "yes"], [1, "B", "no"], [0, "A", "no"], [0, "B", "no"]]


@pytest.mark.parametrize(
    ("labels", "bits"),
    [
        ("yes yes no no no", 0.9709505944546686),
        ("maybe yes no no no", 1.3709505944546687),
        ("a b c d e", 2.321928094887362),
    ],
)
def test_entropy(labels, bits):
    assert id3py.entropy(labels.split()) == pytest.approx(bits, abs=1e-12)


def test_entropy_of_equal_labels_is_positive_zero():
    assert id3py.entropy("aaaaa") == 0
    assert math.copysign(1, id3py.entropy("aaaaa")) == 1


@pytest.mark.parametrize(
    ("column", "value", "rows"),
    [
        (0, 0, [["A", "no"], ["B", "no"]]),
        (0, 1, [["A", "yes"], ["A", "yes"], ["B", "no"]]),
        (1, "A", [[1, "yes"], [1, "yes"], [0, "no"]]),
        (1, "B", [[1, "no"], [0, "no"]]),
    ],
)
def test_split(column, value, rows):
    assert id3py.split(LETTERS, column, value) == rows


def test_best_feature():
    assert id3py.best_feature([*LETTERS[:4], [0, "A", "no"]]) == 0
    assert id3py.best_feature([["a", "p", "yes"], ["a", "q", "no"]]) == 1
    assert id3py.best_feature([["a", "yes"], ["a", "no"]]) is None


def test_majority_takes_the_first_of_equals():
    assert id3py.majority(["b", "a", "a", "b", "c"]) == "b"


def test_fish_tree_character_for_character():
    tree = id3py.create_tree(FISH, NAMES)
    assert repr(tree) == repr(id3py.fit(example("fish")).to_dict()) == FISH_DICT
    assert id3py.classify(tree, NAMES, [1, 1]) == "yes"


def test_column_name_with_a_comma():
    table = example("game-cheat")
    assert table.names[:2] == ["鬼畜摇摆,一秒内来回走位十几次?", "百分百走位躲技能?"]
    assert id3py.fit(table).classify([1, 1]) == "y"


def test_xor_is_learned_although_no_first_split_gains():
    rows = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
    assert id3py.create_tree(rows, "ab") == {"a": {0: {"b": {0: 0, 1: 1}}, 1: {"b": {0: 1, 1: 0}}}}


def test_arguments_are_never_changed():
    rows, names = copy.deepcopy(FISH), list(NAMES)
    id3py.classify(id3py.create_tree(rows, names), names, rows[0])
    id3py.split(rows, 0, 1)
    assert (rows, names) == (FISH, NAMES)


@pytest.mark.parametrize(
    ("rows", "tree"),
    [
        ([["a", "no"], ["a", "yes"], ["a", "yes"]], "yes"),
        ([["a", "no"], ["a", "yes"], ["b", "yes"]], {"yes": {"a": "no", "b": "yes"}}),
        ([["a", "only"]], "only"),
        ([["a", "same"], ["b", "same"]], "same"),
        ([["a", 0], ["b", 1]], {"yes": {"a": 0, "b": 1}}),
        ([["?", "p"], ["", "q"], [None, "r"]], {"yes": {"?": "p", "": "q", None: "r"}}),
    ],
)
def test_small_cases_with_a_column_named_like_a_class(rows, tree):
    assert id3py.create_tree(rows, ["yes"]) == tree


def test_bare_dict_names_what_it_cannot_classify():
    with pytest.raises(id3py.DataError, match=r"是否有脚蹼.* 7, only for: 0, 1"):
        id3py.classify(id3py.create_tree(FISH, NAMES), NAMES, [1, 7])


def test_a_key_is_a_threshold_only_in_a_pair():
    assert id3py.classify({"age": {"<=30": "young", ">30": "old"}}, ["age"], [30]) == "young"
    bands = {"age": {"<=30": "a", "31...40": "b", ">40": "c"}}
    assert id3py.classify(bands, ["age"], ["<=30"]) == "a"
    with pytest.raises(id3py.DataError):
        id3py.classify(bands, ["age"], [25])


@pytest.mark.parametrize(
    ("rows", "names"),
    [([], []), ([[1, "a"], [1]], ["x"]), ([[1, 2, "a"]], ["x"]), ([[1, 2, "a"]], "xx")],
)
def test_misshapen_input_is_refused(rows, names):
    with pytest.raises(id3py.DataError):
        id3py.create_tree(rows, names)
