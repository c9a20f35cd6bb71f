"""The LaTeX solution, compiled."""

import re
import subprocess

import pytest

import id3py
from id3py.examples import example_text
from tests.papers import (
    csv_of,
    long_words,
    lookup,
    many_classes,
    needs,
    pdf_text,
    sample,
    squeezed,
    survey,
)
from tests.support import awkward_csv, example

pytestmark = needs("xelatex", "pdftotext")

pytestmark = pytest.mark.slow


def compiled(folder, table, lang="en", **options):
    """The text of the PDF. A character that is lost, or a line that is overfull, fails the test."""
    source = id3py.solution(table, "latex", lang, **options)
    (folder / "sheet.tex").write_text(source, encoding="utf-8")
    command = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "sheet"]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "sheet.log").read_text(encoding="utf-8", errors="replace")
    assert done.returncode == 0, log[-2000:]
    assert re.findall(r"^(?:Missing character|Overfull).*", log, re.MULTILINE) == []
    return pdf_text(folder / "sheet.pdf")


def scripts():
    words = [
        "Ελλάδα",
        "Việt Nam",
        "Łódź",
        "Ґанок",
        "晴れ",
        "맑음",
        "颱風",
        "喆",
        "④ ½ ★ ≈ €",
        "ＡＢ",
    ]
    return csv_of([["место", "class"], *([it, "XY"[at % 2]] for at, it in enumerate(words * 3))])


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        pytest.param(sample("wide.csv"), "zh", id="wide"),
        pytest.param(sample("symbols.csv"), "zh", id="symbols"),
        pytest.param(sample("cyrillic.csv"), "en", id="cyrillic"),
        pytest.param(scripts(), "en", id="scripts"),
        pytest.param(survey(12, 40, 0), "en", id="forty columns"),
        pytest.param(many_classes(), "en", id="thirty classes"),
    ],
)
def test_every_cell_is_in_the_pdf(tmp_path, text, lang):
    printed = squeezed(compiled(tmp_path, id3py.parse_table(text), lang))
    header, *rows = [line.split(",") for line in text.splitlines()]
    assert [cell for row in rows for cell in row if squeezed(cell) not in printed] == []
    assert set(squeezed("".join(header))) <= set(printed)


def test_each_row_of_a_wide_table_ends_in_its_class(tmp_path):
    lines = squeezed(compiled(tmp_path, id3py.parse_table(sample("wide.csv")), "zh"))
    for number, row in enumerate(sample("wide.csv").splitlines()[1:], 1):
        assert f"{number}{row.replace(',', '')}" in lines


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(long_words(), id="long words"),
        pytest.param(awkward_csv(), id="awkward"),
        pytest.param("x,y\n" + ("word " * 700 + ",a\nb,b\n") * 3, id="taller than a page"),
        pytest.param("ЖЩШ,WIDE,y\n" + "ЩЖШЮ,HOMEWORK,щшж\nжшщюмжшщ,ßÆŒæ,ЮЖ\n" * 3, id="broad"),
    ],
)
def test_no_text_overruns_its_place(tmp_path, text):
    assert "The tree" in compiled(tmp_path, id3py.parse_table(text), criterion="c45")


def test_the_picture_has_its_chinese_labels_and_stands_for_the_outline(tmp_path):
    printed = compiled(tmp_path, example("watermelon-2.0"), "zh", book="zhou")
    picture = squeezed(printed[printed.rindex("好瓜") :])  # from the legend on
    assert all(word in picture for word in ("纹理", "稍糊", "浅白", "是:8,否:9", "并列", "0行"))
    assert "→" not in picture


def test_a_big_picture_fits_the_page_and_is_followed_by_the_outline(tmp_path):
    printed = squeezed(compiled(tmp_path, id3py.parse_table(lookup(8, 8, 8))))
    assert re.search("[0-9]+ofits585nodes.*c2=v0→X", printed)


def test_control_characters_in_the_picture_do_no_harm(tmp_path):
    rows = [["a\x00\x1bb", "x\ud800y"], ["c\x0c\uffffd", "};\\end{tikzpicture}%"]] * 2
    printed = compiled(tmp_path, id3py.make_table(rows, ["k\x7f", "y"]))
    assert "};\\end{tikzpicture}%" in squeezed(printed.split("The tree")[-1])


def test_a_character_that_no_font_has_is_shown_by_its_code(tmp_path):
    table = id3py.parse_table("sign,class\n\U00013000,X\nשלום עולם,Y\nمشمس,X\n" + "😀,Y\n" * 2)
    assert "13000" in compiled(tmp_path, table)  # an Egyptian hieroglyph


def test_chinese_conditions_keep_their_spaces(tmp_path):
    printed = compiled(tmp_path, example("watermelon-2.0"), "zh")
    assert re.search("清晰 +且 +根蒂", printed)


@pytest.mark.parametrize(
    ("text", "options", "pages"),
    [
        pytest.param(example_text("noisy"), {"prune": "pessimistic"}, 8, id="noisy, pruned"),
        pytest.param(survey(), {"criterion": "gain_ratio"}, 30, id="survey with gaps"),
    ],
)
def test_a_big_table_has_a_sensible_length(tmp_path, text, options, pages):
    assert 0 < compiled(tmp_path, id3py.parse_table(text), **options).count("\f") <= pages
