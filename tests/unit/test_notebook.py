"""What a notebook displays, and the example notebook."""

import base64
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

import id3py
from tests.planted import program
from tests.support import AWKWARD, ROOT, awkward_csv, example

# An untrusted notebook keeps these tags, and drops <style>, <svg> and <math>.
KEPT = set("div p b i small pre table thead tbody tr th td details summary ul li img".split())  # noqa: SIM905
TENNIS = example("play-tennis")


def shown(thing):
    root = ElementTree.fromstring(thing._repr_html_().replace(" open>", ">"))
    assert {element.tag for element in root.iter()} <= KEPT
    return root


def words(thing):
    return " ".join(shown(thing).itertext())


def test_an_explanation_shows_its_sentences():
    told = id3py.fit(TENNIS).explain({"Outlook": "<b>"})
    assert words(told) == " ".join(str(told).splitlines()) and "<b>" in words(told)


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: TENNIS, ["14 rows", "Predicts PlayTennis", "Overcast", "category"]),
        (lambda: id3py.fit(TENNIS), ["Predicts PlayTennis", "5 leaves", "Humidity"]),
        (lambda: id3py.working(TENNIS), ["9/14 log2 9/14", "0.940", "0.247 ✓", "5/14 × 0.971"]),
        (lambda: id3py.working(TENNIS, [("Outlook", "Overcast")]), ["Yes: 4"]),
        (lambda: id3py.evaluate(TENNIS), ["14 of 14", "64.3%"]),
        (lambda: id3py.check(TENNIS, {"Wind": {"Weak": "Yes", "Strong": "No"}}), ["✗", "0.048"]),
        (lambda: id3py.check_code(program("modern")), ["best_feature", "majority"]),
    ],
    ids=["table", "tree", "working", "leaf", "score", "verdict", "report"],
)
def test_each_thing_is_displayed_with_what_an_untrusted_notebook_keeps(make, expected):
    thing = make()
    text = words(thing)
    assert [part for part in expected if part not in text] == []
    assert len(repr(thing)) < 150
    assert any("\u4e00" <= letter <= "\u9fff" for letter in words(id3py.show(thing, "zh")))


def test_a_tree_is_displayed_as_its_picture():
    tree = id3py.fit(TENNIS)
    (image,) = shown(tree).iter("img")
    assert base64.b64decode(image.get("src").split(",")[1]).decode() == id3py.render(tree, "svg")


def test_more_digits():
    assert "0.24675" in words(id3py.show(id3py.working(TENNIS), digits=5))


def test_users_text_stays_text():
    table = id3py.parse_table(awkward_csv())
    for thing in (table, id3py.working(table), id3py.evaluate(table), id3py.fit(table)):
        assert "mathjax_ignore" in shown(thing).get("class")
        assert "<img src=x onerror=alert(1)>" in words(thing)
    assert all(text in words(table) for text in AWKWARD)


def test_a_big_table_is_shown_in_part_with_its_class():
    names = [f"c{at}" for at in range(99)]
    table = id3py.make_table([[*["v"] * 99, "ab"[at % 2]] for at in range(500)], [*names, "kind"])
    assert "the first 20 rows, and 31 columns" in words(table)
    assert list(shown(table).iter("th"))[-1].text == "kind"


def test_the_example_notebook_runs_and_draws_a_tuned_tree(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "docs/example.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    assert any(
        "data:image/svg" in output.get("data", {}).get("text/html", "") for output in outputs
    )
    assert ElementTree.parse(tmp_path / "tree.svg").getroot().tag.endswith("svg")
