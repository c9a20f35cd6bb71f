"""The checker against one-bug versions of twelve right programs, whose truth is known."""

import re
from collections import Counter
from functools import cache

import pytest

from tests.mutants import CALLERS, behaves_rightly, mutants, right_program
from tests.planted import blamed, checked

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]

# Of the versions with a bug, the least share in which the changed function is the one named.
# A builder of an unusual shape that fails even the easy tables is not checked, so it names nothing.
FLOORS = dict.fromkeys(CALLERS, 0.1)
FLOORS |= dict.fromkeys(["tutorial", "modern", "renamed", "methods", "tagged"], 0.7)


@cache
def versions_of(name):
    return list(mutants(right_program(name)))


def test_there_are_several_hundred_versions():
    assert len(CALLERS) == 12
    assert len({source for name in CALLERS for _, source in versions_of(name)}) >= 500


@pytest.mark.parametrize("name", CALLERS)
def test_no_verdict_is_false_and_the_changed_function_is_named(name):
    assert behaves_rightly(name, right_program(name))
    assert checked(right_program(name)).verdict == "right"
    counts, accused, passed = Counter(), [], []
    for function, source in versions_of(name):
        report = checked(source)
        assert report.text("en") != report.text("zh")
        if behaves_rightly(name, source):
            counts[f"harmless, {report.verdict}"] += 1
            accused += [source] * (report.verdict == "wrong")
            continue
        passed += [source] * (report.verdict == "right")
        counts.update(["bugs", report.verdict])
        first = next(iter(report.errors.values()), None)
        counts["suspected"] += bool(first) and function in [
            *first.helpers,
            first.caller.rpartition(".")[2],
        ]
        # A report calls a constructor by the name of its class.
        own_name = (
            re.findall(r"^class (\w+)", source, re.MULTILINE)[0]
            if function == "__init__"
            else function
        )
        counts["named"] += report.verdict == "wrong" and blamed(report) == own_name
    print(name, dict(counts))  # `pytest -s` shows the figures.
    assert (accused, passed) == ([], [])
    assert counts["named"] >= FLOORS[name] * counts["bugs"]
