"""The still picture, read back from its SVG."""

import re
import subprocess
import sys
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest

import id3py
from id3py.cli import main
from id3py.picture import palette
from id3py.picture.tidy import middles
from tests.papers import long_words, lookup, many_classes
from tests.support import AWKWARD, ROOT, TENNIS, awkward_csv, example

SVG = "{http://www.w3.org/2000/svg}"
ORANGE, BLUE = "#e69f00", "#3a9ad9"


def picture(tree, lang="en"):
    return ElementTree.fromstring(id3py.render(tree, "svg", lang).encode())


def words(element):
    return [it.text for it in element.findall(f"{SVG}text")]


def nodes(svg):
    return svg.findall(f"{SVG}g[@data-id]")


def edges(svg):
    return svg.findall(f"{SVG}path[@stroke]")


def test_play_tennis_is_drawn_as_in_mitchells_book():
    svg = picture(id3py.fit(example("play-tennis")))
    assert words(svg) == ["PlayTennis", "No", "Yes"]
    assert [words(it) for it in nodes(svg)] == [
        ["Outlook", "No: 5, Yes: 9"],
        ["Sunny", "Humidity", "No: 3, Yes: 2"],
        ["High", "No", "3 rows"],
        ["Normal", "Yes", "2 rows"],
        ["Overcast", "Yes", "4 rows"],
        ["Rain", "Wind", "No: 2, Yes: 3"],
        ["Weak", "Yes", "3 rows"],
        ["Strong", "No", "2 rows"],
    ]
    dots = [it.get("fill") for it in nodes(svg)[0] if it.get("fill") in (ORANGE, BLUE)]
    assert dots == [ORANGE] * 5 + [BLUE] * 9
    sunny, overcast, rain = (float(it.get("stroke-width")) for it in edges(svg)[:3])
    assert sunny == rain > overcast


def test_the_svg_stands_alone():
    svg = picture(id3py.fit(example("play-tennis")))
    width, height = svg.get("width"), svg.get("height")
    assert svg.get("viewBox") == f"0 0 {width} {height}"
    assert svg[0].attrib == {"width": width, "height": height, "fill": "#ffffff"}
    assert not {name for it in svg.iter() for name in it.attrib} & {"id", "style", "class"}


def test_a_tree_without_counts_shows_none():
    svg = picture(id3py.Tree.from_dict(TENNIS))
    assert [words(it) for it in nodes(svg)[:2]] == [["Outlook"], ["Sunny", "Humidity"]]
    assert [it.get("stroke-dasharray") for it in edges(svg)] == [None] * 7
    assert [words(it) for it in nodes(picture(id3py.Tree.from_dict("yes")))] == [["yes"]]


def test_an_empty_branch_a_tie_and_a_forced_split_are_marked():
    svg = picture(id3py.fit(example("watermelon-2.0"), book="zhou"), "zh")
    assert ["浅白", "是", "0 行"] in map(words, nodes(svg))
    assert sum("stroke-dasharray" in it.attrib for it in edges(svg)) == 1
    assert words(nodes(svg)[1]) == ["清晰", "根蒂", "是: 7, 否: 2", "并列"]
    forced = id3py.fit(example("play-tennis"), force={(): "Wind"})
    assert words(nodes(picture(forced))[0])[-1] == "forced"


def test_shared_rows_are_a_bar_with_their_weights():
    table = id3py.parse_table("a,y\np,no\nq,yes\nq,yes\nq,yes\n?,no")
    _, left, right = nodes(picture(id3py.fit(table)))
    assert words(left)[-1] == "1.25 rows"
    assert "".join(words(right)) == "qyesno: 0.75, yes: 3"
    assert [it.get("fill") for it in right.findall(f"{SVG}rect")[1:]] == [ORANGE, BLUE]


def test_a_pruned_tree_is_drawn_as_it_ends_up():
    assert len(nodes(picture(id3py.fit(example("noisy"), prune="pessimistic")))) == 5


def test_a_very_deep_tree_is_whole():
    nested = "end"
    for level in range(250):
        nested = {f"c{level}": {"stop": "here", "go": nested}}
    assert len(nodes(picture(id3py.Tree.from_dict(nested)))) == 501


def test_a_thousand_classes_make_a_small_picture():
    rows = [["abc"[at % 3], f"species{at}"] for at in range(1000)]
    svg = picture(id3py.fit(id3py.make_table(rows, ["kind", "class"])))
    assert words(svg)[-1] == "and 980 more classes"
    assert words(nodes(svg)[0]) == ["kind", "1000 rows"]
    assert len(list(svg.iter())) < 200


def test_hostile_text_stays_text():
    svg = picture(id3py.fit(id3py.parse_table(awkward_csv())))
    assert {it.tag.removeprefix(SVG) for it in svg.iter()} == {"svg", "g", "rect", "path", "text"}
    assert all("".join(words(node)).startswith(it) for node, it in zip(nodes(svg)[1:], AWKWARD))
    svg = picture(id3py.Tree.from_dict({"a\x00b": {"c\ud800d": "e\uffff\x1b\nf", "]]>": "<!--"}}))
    assert [words(it) for it in nodes(svg)] == [["a b"], ["c d", "e   f"], ["]]>", "<!--"]]


def random_nested(random, depth):
    def text():
        letters = random.choice(["abcdefg hij", "色泽根蒂敲声", "WM", "il1"])
        return "x" + "".join(random.choices(letters, k=random.choice([1, 2, 3, 6, 12, 90])))

    if depth == 0 or random.random() < 0.25:
        return text()
    keys = [f"{text()}{at}" for at in range(random.randint(1, 4))]
    return {text(): {key: random_nested(random, depth - 1) for key in keys}}


def random_tree(seed):
    random = Random(seed)
    if seed % 2:
        return id3py.Tree.from_dict(random_nested(random, random.randint(1, 5)))
    columns = [["a", "阴天", "rather long", None]] * 3 + [["yes", "否", "perhaps not"]]
    rows = [list(map(random.choice, columns)) for _ in range(random.randint(4, 40))]
    return id3py.fit(id3py.make_table(rows, ["sky", "温度", "wind", "class"]))


def extent(element):
    """(left, top, right, bottom). Chinese is taken at 1 em, and other text about as in Arial."""
    x, y = float(element.get("x")), float(element.get("y"))
    if element.tag == f"{SVG}rect":
        return x, y, x + float(element.get("width")), y + float(element.get("height"))
    size = int(element.get("font-size"))
    ems = dict.fromkeys("il1fjt:,. ", 0.28) | {"W": 0.94, "M": 0.83}
    width = size * sum(1 if it >= "一" else ems.get(it, 0.55) for it in element.text.strip())
    left = x - width / 2 if element.get("text-anchor") == "middle" else x
    return left, y - 0.88 * size, left + width, y + 0.22 * size


def meet(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def within(one, other):
    return other[0] <= one[0] and other[1] <= one[1] and one[2] <= other[2] and one[3] <= other[3]


@pytest.mark.parametrize("seed", range(60))
def test_nothing_overlaps_and_all_is_inside_the_picture(seed):
    svg = picture(random_tree(seed), "zh" if seed % 3 else "en")
    whole = (0, 0, int(svg.get("width")), int(svg.get("height")))
    boxes = [extent(node[0]) for node in nodes(svg)]
    labels = [extent(it) for it in svg.iter(f"{SVG}text")]
    assert all(within(it, whole) for it in boxes + labels)
    assert not any(meet(*pair) for kind in (boxes, labels) for pair in combinations(kind, 2))
    assert all(within(it, box) for it in labels for box in boxes if meet(it, box))


def test_a_small_subtree_stands_midway_between_two_big_ones():
    parents = [-1, 0, 1, 0, 0, 4]
    assert middles(parents, [10, 10, 90, 10, 10, 90], gap=10) == [0, -50, -50, 0, 50, 50]


def test_the_layout_takes_any_depth():
    assert middles(list(range(-1, 19_999)), [10] * 20_000, gap=10) == [0] * 20_000


def corners_of(path):
    """The corners of a path of straight lines; none for a circle."""
    corners = []
    for command, figures in re.findall("([Mhva])([^a-z]*)", path):
        numbers = [float(it) for it in re.findall(r"-?[0-9.]+", figures)]
        if command == "a":
            return []
        if command == "M":
            corners += zip(numbers[::2], numbers[1::2])
        else:
            x, y = corners[-1]
            corners.append((x + numbers[0], y) if command == "h" else (x, y + numbers[0]))
    return corners


def test_the_colours_and_shapes_are_those_of_the_page():
    script = (ROOT / "web/views/classes.js").read_text(encoding="utf-8")
    assert re.findall('"(#[0-9a-f]{6})"', script) == palette.COLORS
    assert [corners_of(it) for it in re.findall('"(M.*z)"', script)] == palette.CORNERS


def test_the_command_prints_the_picture(capsys):
    assert main(["--example", "watermelon-2.0", "--format", "svg", "--lang", "zh"]) == 0
    svg = ElementTree.fromstring(capsys.readouterr().out)
    assert (svg.get("aria-label"), words(nodes(svg)[0])[0]) == ("决策树图", "纹理")


def test_the_drawing_code_is_not_loaded_at_the_start():
    code = "import sys, id3py.workbench; print('id3py.picture.shapes' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "False\n"


def test_only_html_and_latex_solutions_have_the_picture_in_place_of_the_outline():
    forms = ("html", "latex", "markdown", "text")
    texts = [id3py.solution(example("play-tennis"), form) for form in forms]
    assert ["<svg" in it for it in texts] == [True, False, False, False]
    assert ["tikz" in it for it in texts] == [False, True, False, False]
    shown = [it.split(' class="repeated"')[0] for it in texts]
    assert ["Yes  (Yes: 4)" in it for it in shown] == [False, False, True, True]


@pytest.mark.parametrize(
    "text", [lookup(8, 8, 8), long_words(), many_classes()], ids=["nodes", "texts", "counts"]
)
def test_the_outline_follows_a_picture_that_leaves_something_out(text):
    ending = id3py.solution(id3py.parse_table(text), "html").split("</svg>")[1]
    assert ("<pre" in ending, "repeated" in ending) == (True, False)
