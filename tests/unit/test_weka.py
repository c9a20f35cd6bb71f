"""The books "weka" and "c45" against Weka 3.6.14."""

from pathlib import Path

import pytest

import id3py
from tests.support import example

SAMPLES = Path("/usr/share/doc/weka/examples")  # where Debian's package has them
# From: java weka.classifiers.trees.J48 -S -t FILE
LEAVES = {
    "breast-cancer": 4,
    "contact-lenses": 4,
    "credit-g": 103,
    "diabetes": 20,
    "glass": 30,
    "ionosphere": 18,
    "iris": 5,
    "labor": 2,
    "segment-challenge": 34,
    "segment-test": 26,
    "soybean": 70,
    "unbalanced": 1,
    "vote": 6,
}


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="Weka's sample files are not installed")
@pytest.mark.parametrize(("name", "leaves"), LEAVES.items())
def test_leaves_as_j48s_without_raising(name, leaves):
    assert id3py.fit(id3py.read_table(SAMPLES / f"{name}.arff"), book="c45").leaves == leaves


def test_a_threshold_is_a_value_of_the_table():
    tree = id3py.fit(example("weather-numeric"), book="c45")
    assert tree.to_dict()["outlook"]["sunny"] == {"humidity": {"<=75": "yes", ">75": "no"}}
    assert tree.classify({"outlook": "sunny", "humidity": 76}) == "no"


def test_equal_classes_go_to_the_first_that_is_declared():
    head = "@relation r\n@attribute a {x,y}\n@attribute c {yes,no}\n@data\n"
    table = id3py.parse_table(head + "x,no\nx,yes\ny,no\ny,no")
    assert id3py.fit(table, book="weka").to_dict() == {"a": {"x": "yes", "y": "no"}}
    assert id3py.fit(table).to_dict() == {"a": {"x": "no", "y": "no"}}
