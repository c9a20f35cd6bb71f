"""What Present, Regions and the grid ask of Python, and the examples in each language."""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.examples import BOOKS, example_text
from id3py.examples.words import translations
from id3py.messages import LANGUAGES
from tests.support import ROOT, example, tables
from tests.unit.test_workbench import Page


def page_of(rows, numeric):
    names = [f"c{at}" for at in range(len(numeric))]
    lines = [[*names, "class"], *(["?" if cell is None else cell for cell in row] for row in rows)]
    roles = [[name, "number" if is_so else "category"] for name, is_so in zip(names, numeric)]
    text = "".join(",".join(map(str, line)) + "\n" for line in lines)
    return Page(data=text, book="", roles=roles, reading={"header": True, "separator": "comma"})


@given(tables())
def test_each_dot_goes_to_the_pile_that_its_cell_names(drawn):
    stage = page_of(*drawn).ask("stage", index=0)
    assert sorted(number for number, _, _ in stage["dots"]) == list(range(1, len(drawn[0]) + 1))
    for sorting in stage["sortings"]:
        for (number, _, _), place in zip(stage["dots"], sorting["places"]):
            cell, name = (
                drawn[0][number - 1][int(sorting["name"][1:])],
                sorting["piles"][place]["name"],
            )
            if isinstance(cell, float):
                assert (cell <= float(name[2:])) == (name[0] == "≤")
            else:
                assert name == (cell or "?")


def test_a_count_is_that_many_dots_and_a_large_table_is_scaled():
    stage = Page(data=example_text("employees")).ask("stage", index=0)
    assert Counter(color for _, color, _ in stage["dots"]) == {0: 52, 1: 113}
    stage = Page(data=example_text("tic-tac-toe")).ask("stage", index=0)
    assert (len(stage["dots"]), stage["perDot"]) == (200, "One dot for about 5 rows")


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.sampled_from("ab")), min_size=1))
def test_the_leaves_tile_the_plane_and_each_holds_its_own_rows(rows):
    page = page_of(rows, [True, True])
    nodes, plane = page.ask("tree")["tree"]["nodes"], page.ask("regions", path=[])
    leaves = [region for region in plane["regions"] if not region["divide"]]
    areas = [
        (x1 - x0) * (y1 - y0)
        for x0, y0, x1, y1 in (region["box"] for region in plane["regions"][:1] + leaves)
    ]
    assert sum(areas[1:]) == pytest.approx(areas[0])
    for region in leaves:
        x0, y0, x1, y1 = region["box"]
        inside = [point for point in plane["points"] if x0 < point[0] <= x1 and y0 < point[1] <= y1]
        assert len(inside) == sum(nodes[region["id"]][5][1::2])


def test_regions_start_below_a_fork_on_a_category():
    page = Page(data=example_text("weather-numeric"))
    assert page.ask("regions", path=[]) is None
    assert len(page.ask("regions", path=[["outlook", "sunny"]])["points"]) == 5


def test_depth_overfits_the_orchard():
    shallow, deep = (id3py.cross_validate(example("orchard"), max_depth=n) for n in (2, None))
    assert shallow.accuracy > deep.accuracy


def test_mending_keeps_what_the_file_declared():
    arff = "@relation r\n@attribute a {1,5,9}\n@attribute y {no,yes}\n@data\n1,no\n5,yes\n9,no"
    reply = Page(data=arff).ask("mended", row=3, cells=[["y", "yes"]])
    assert (reply["isPlain"], reply["recorded"]["roles"]) == (False, [["a", "category"]])
    assert reply["data"] == "a\ty\n1\tno\n5\tyes\n9\tyes\n"


def test_a_new_point_has_the_tables_decimal_mark():
    page = Page(data="x;z;y\n1,5;2,5;a\n7,25;9,5;b\n")
    reply = page.ask("mended", row=None, cells=[["x", 3.125], ["z", 4], ["y", "a"]])
    assert (reply["isPlain"], reply["data"].split("\n")[3]) == (True, "3,125;4;a")


@pytest.mark.parametrize("name", BOOKS)
def test_an_example_is_in_the_readers_language_with_the_books_figures(name):
    printed = example(name)
    english, chinese = (id3py.parse_table(example_text(name, lang)) for lang in ("en", "zh"))
    assert example_text(name, "en").isascii() and not "".join(chinese.names).isascii()
    for table in (english, chinese):
        assert list(id3py.gains(table).values()) == list(id3py.gains(printed).values())
        for other in (english, chinese) if len(table) < 200 else ():
            assert id3py.check(table, id3py.fit(other).to_dict()).correct


def test_a_wrong_tree_in_the_other_language_is_still_wrong():
    wrong = {"风力": {"弱": "是", "强": "否"}}
    assert "It splits on Wind" in str(id3py.check(example("play-tennis"), wrong))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_two_words_of_a_column_share_a_translation(lang):
    for name in BOOKS:
        words = translations(name, lang)
        for column in example(name).columns:
            assert len({words.get(value, value) for value in column.values}) == len(column.values)


def test_a_third_language_needs_only_a_catalogue(tmp_path):
    shutil.copytree(ROOT / "id3py", tmp_path / "id3py")
    shutil.copytree(ROOT / "web/tools", tmp_path / "web/tools")
    sentences = json.loads((ROOT / "id3py/locales/en.json").read_bytes())
    sentences |= {"page.language": "Deutsch", "words.play": "Outlook=Wetter"}
    (tmp_path / "id3py/locales/de.json").write_text(json.dumps(sentences))
    command, environment = (
        [sys.executable, "-m", "web.tools.start"],
        os.environ | {"PYTHONPATH": ""},
    )
    built = json.loads(subprocess.check_output(command, cwd=tmp_path, env=environment))
    assert built["start"]["words"]["de"]["language"] == "Deutsch"
    assert built["start"]["first"]["de"]["data"].startswith("Wetter,")
    assert built["packs"]["learn-de"]["nodes"][0]["sortings"][0]["name"] == "Wetter"
