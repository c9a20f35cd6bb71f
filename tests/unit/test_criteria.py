"""Other courses' answer keys, a criterion from outside, and the accelerator."""

import json
import random
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.learn import criteria
from id3py.learn.criteria import CRITERIA, Criterion, Impurity
from id3py.learn.fast import ladder, subset
from id3py.learn.grow import Grower
from id3py.learn.options import Options
from id3py.learn.search import Search
from id3py.learn.training import Training
from id3py.messages import LANGUAGES, catalogue
from id3py.tree.nodes import flatten
from tests.reference import Reference
from tests.support import CASES, counted_tables, example, needs_cases, table_of, tables
from tests.unit.test_teaching import formulas_in
from tests.unit.test_workbench import Page

COURSES = ["employees", "fische", "tan-abc"]


def course(name):
    key = json.loads((CASES / "courses/expected.json").read_text(encoding="utf-8"))[name]
    return key, id3py.read_table(CASES / "courses" / key["file"])


@needs_cases
@pytest.mark.parametrize("name", COURSES)
def test_a_courses_figures(name):
    key, table = course(name)
    assert table.target == key["class"]
    assert [column for column, role in table.roles.items() if role == "count"] == (
        [key["count"]] if key["count"] else []
    )
    for entry in key["figures"]:
        found = id3py.working(table, entry["at"], criterion=key["criterion"])
        if entry["column"]:
            found = found.columns[entry["column"]]
        assert getattr(found, entry["what"]) == pytest.approx(entry["exact"], abs=1e-6), entry


@needs_cases
@pytest.mark.parametrize("name", COURSES)
def test_a_courses_trees(name):
    key, table = course(name)
    for entry in key["trees"]:
        force = {(): entry["force_root"]} if entry["force_root"] else {}
        options = {"criterion": key["criterion"], "max_depth": entry["max_depth"], "force": force}
        assert id3py.fit(table, **options).to_dict() == entry["tree"]
        assert id3py.check(table, entry["tree"], **options).correct
        score = id3py.evaluate(table, **options)
        assert score.total - score.correct == entry["training_errors"]
        for tie in entry["ties"]:
            assert id3py.working(table, tie["at"], **options).best == tie["between"]


def test_errors_are_worked_as_counts_and_as_rates():
    text = id3py.solution(example("play-tennis"), "text", criterion="error")
    for line in (
        "Errors = 14 − 9 = 5",
        "Errors after(Outlook) = 2 + 0 + 2 = 4",
        "Errors saved(Outlook) = 5 − 4 = 1",
        "Error rate = 1 − 9/14 = 0.357",
        "Drop in error rate(Outlook) = 0.357 − 0.286 = 0.071",
    ):
        assert line in text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_criterion_has_its_sentences(lang):
    keys = {key for criterion in CRITERIA.values() for key in criterion.sentence_keys()}
    assert keys - set(catalogue(lang)) == set()


def test_growing_by_gain_runs_the_books_entropy(monkeypatch):
    calls = []
    monkeypatch.setattr(criteria, "log2", lambda share: calls.append(share) or 0.0)
    id3py.fit(example("play-tennis"))
    assert 2 / 5 in calls


def cubes(counts):
    """No book uses this: it is here because nothing in the package can know it."""
    return 1 - sum((count / sum(counts)) ** 3 for count in counts)


@pytest.fixture(scope="module")
def toy():
    impurity = Impurity(cubes, "cubes", "cubes_after", "cubes_drop", start="1", term="− p × p × p")
    sentences = {
        "criterion.cubes": "the cube rule",
        "symbol.cubes": "C",
        "measure.cubes": "Cubes",
        "term.cubes": "How mixed the rows are.",
        "term.cubes_drop": "How much less mixed they get.",
        "measure.cubes_drop": "Drop in cubes",
        "formula.cubes_after": "Cubes after({column})",
        "formula.cubes_drop": "Drop in cubes({column})",
        "best.cubes_drop": "the biggest drop in cubes",
        "practice.hint_cubes_drop": "Cube the shares.",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(CRITERIA, "cubes", Criterion("cubes", impurity))
        assert set(CRITERIA["cubes"].sentence_keys()) == set(sentences)
        for key, sentence in sentences.items():
            patch.setitem(catalogue("en"), key, sentence)
        yield {"criterion": "cubes"}


@given(tables(most_rows=12))
def test_a_criterion_from_outside_grows_works_and_marks(toy, drawn):
    table, expected = table_of(*drawn), Reference(*drawn, impurity=cubes).tree()
    assert id3py.fit(table, **toy).to_dict() == expected
    assert id3py.check(table, expected, **toy).correct
    text = id3py.solution(table, "text", digits=8, **toy)
    assert "log2" not in text and "by the cube rule" in text
    for worked_out, printed, line in formulas_in(text):
        assert worked_out == pytest.approx(printed, abs=1e-6), line


def test_a_criterion_from_outside_is_worded_as_it_asks(toy):
    table = example("play-tennis")
    text = id3py.solution(table, "text", **toy)
    assert "C = 1 − 5/14 × 5/14 × 5/14 − 9/14 × 9/14 × 9/14 = 0.689" in text
    assert "Outlook has the biggest drop in cubes, 0.174, so split on it." in text
    verdict = id3py.check(table, {"Wind": {"Weak": "Yes", "Strong": "No"}}, **toy)
    assert (verdict.correct, verdict.gains["Outlook"]) == (False, pytest.approx(0.17449, abs=1e-5))
    steps = [[0, "figure", "", "0.689"], [0, "help", "", ""]]
    node = Page(options=toy).ask("practice", steps=steps)["node"]
    asked = node["questions"][0]["whole"]
    assert (asked["id"], asked["label"], asked["mark"]) == ("", "Cubes", "right")
    assert node["hint"].endswith("Cube the shares.")


def test_a_criterion_may_score_its_own_way(monkeypatch):
    class FewBranches(Criterion):
        score_name = "per_branch"

        def score(self, tally):
            return self.impurity.gain(tally) / len(tally.branches) ** 2

    monkeypatch.setitem(CRITERIA, "few", FewBranches("few", criteria.ENTROPY))
    assert next(iter(id3py.fit(example("play-tennis"), criterion="few").to_dict())) == "Humidity"
    with pytest.raises(KeyError, match=r"criterion\.few"):  # and not nonsense
        id3py.solution(example("play-tennis"), criterion="few")
    for key in set(CRITERIA["few"].sentence_keys()) - set(catalogue("en")):
        monkeypatch.setitem(catalogue("en"), key, "Own({column})" if "formula" in key else "own")
    assert "Own(Humidity) = 0.038" in id3py.solution(
        example("play-tennis"), criterion="few", format="text"
    )


def both_ways(table, **options):
    """Every node as the accelerator grows it, and as the plain search does."""
    fast = Training(table, Options(**options))
    search = fast.search
    plain = Search(search.criterion, fast.root, search.classes, search.min_share)
    assert type(search) is not Search
    return [
        [
            (key, node.label, node.reason, node.split and (node.split.threshold, node.split.tied))
            for _, key, node in flatten(root)
        ]
        for root in (fast.tree.root, Grower(fast.options, plain).grow(fast.root))
    ]


@given(
    counted_tables(most_count=5000),
    st.sampled_from(list(CRITERIA)),
    st.sampled_from(["weights", "value"]),
)
def test_the_accelerator_equals_the_plain_search(drawn, criterion, missing):
    fast, plain = both_ways(table_of(*drawn), criterion=criterion, missing=missing)
    assert fast == plain


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("gaps", "most_count"), [(0, 1), (0.05, 1), (0.05, 40)])
def test_so_it_does_on_long_masks_and_stretches(criterion, classes, gaps, most_count, monkeypatch):
    monkeypatch.setattr(ladder, "SHORT", 300)
    monkeypatch.setattr(subset, "LONG", 300)
    monkeypatch.setattr(subset, "SPARSE", 4)
    rng, rows = random.Random(classes), []
    for _ in range(1200):
        cells = [rng.randrange(200), round(sqrt(rng.random()), 2), rng.choice("abc")]
        label = int(cells[0] / 70 + 2 * cells[1] + rng.random() / 2) % classes
        rows.append((*(None if rng.random() < gaps else cell for cell in cells), f"k{label}"))
    counts = [rng.randint(1, most_count) for _ in rows]
    table = table_of(rows, [True, True, False], counts)
    fast, plain = both_ways(table, criterion=criterion, max_depth=4)
    assert fast == plain
    assert len(fast) > 8
