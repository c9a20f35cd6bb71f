"""Finds which of her functions has each role, by its name or by what it does."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, SupportsIndex

from .cases import CLASSES, NAMES, VALUES, Case, in_numbers
from .crashes import SURELY_HERS, Stopped, kind_of
from .forms import FORMS, Form
from .judging import best_columns, commonest
from .program import Program
from .slips import slip_in
from .source import Source
from .traits import LOGARITHMS, is_empty, may_name_the_class, names_in, parameters, reach
from .trying import BLOCKED, Attempt, Function, ordinary_cases

# Names are compared in lower case and without underscores.
TUTORIAL = {
    "entropy": "calcshannonent",
    "split": "splitdataset",
    "best_feature": "choosebestfeaturetosplit",
    "majority": "majoritycnt",
    "create_tree": "createtree",
    "classify": "classify",
}
# In the order in which they are tried: "best_split" chooses a feature, and does not split.
LIKELY_NAMES = {
    "best_feature": "best|choose|select.*(feat|attr)|最优|最佳|最好",
    "create_tree": "(creat|build|make|grow|gen|construct|learn|train).*tree|^id3$|建.*树|生成.*树",
    "classify": "classif|predict|分类|预测",
    "majority": "major|vote|mostcommon|mostfreq|plurality|多数|表决",
    "entropy": "entrop|shannon|^(calc?|get|compute)?ent$|shang$|熵",
    "split": "split|subset|partition|划分",
}
# Other algorithms, and other jobs with like names.
OTHER_NAMES = re.compile("c45|cart|gini|ratio|cond|contin|series|prun|plot|test$|all$|条件")
DATA_NAMES = re.compile(r"data|rows|set|label|class|ample|tree|list|target|table|rec|^y$|[^ -~]")
NOT_OF_LISTS = {"iloc", "loc", "columns", "shape", "values", "value_counts", "groupby", "unique"}
NOT_OF_LISTS |= {"keys", "items", "get", "size", "T", "drop", "tolist", "astype", "flatten"}
PROBES = 6


@dataclass
class Match:
    function: Function
    probes: list[Attempt]
    slip: str | None

    @property
    def right(self) -> int:
        return sum(probe.is_right for probe in self.probes)

    @property
    def answers(self) -> int:
        """How many of its answers were at least the right kind of thing."""
        role = self.function.role
        return sum(not probe.crash and _is_of_kind(role, probe.answer) for probe in self.probes)

    @property
    def crashes(self) -> set[str]:
        return {kind_of(probe.crash) for probe in self.probes if probe.crash}

    @property
    def rank(self) -> tuple[bool, bool, bool, int, int, bool]:
        is_sure = self.slip not in (None, "no_return")
        is_hers = bool(self.crashes & SURELY_HERS)
        function = self.function
        names, _ = parameters(function.program.source.functions[function.name])
        is_as_named = self.answers > 0 and function.form.is_named_by(names)
        return self.right == PROBES, is_sure, is_as_named, self.right, self.answers, is_hers


def role_by_name(name: str) -> str | None:
    if OTHER_NAMES.search(_simple(name)):
        return None
    likely = (role for role, pattern in LIKELY_NAMES.items() if re.search(pattern, _simple(name)))
    return next((role for role in TUTORIAL if is_usual_name(role, name)), next(likely, None))


def is_usual_name(role: str, name: str) -> bool:
    return _simple(name) in (TUTORIAL[role], _simple(role))


def find(program: Program, role: str, free: list[str]) -> Match | None:
    """The likeliest function for a role among those that have none yet."""
    matches = []
    for name in free:
        is_elsewhere = any(is_usual_name(other, name) for other in TUTORIAL if other != role)
        if is_elsewhere or is_empty(program.source.functions[name]):
            continue
        match = best_form(program, role, name)
        if match and _is_believable(match):
            matches.append(match)

    def likelihood(match: Match) -> tuple[object, ...]:
        name = match.function.name
        is_rival = bool(OTHER_NAMES.search(_simple(name)))
        is_named = role_by_name(name) == role
        return is_usual_name(role, name), not is_rival, match.rank[0], is_named, match.rank

    return max(matches, key=likelihood, default=None)


def best_form(program: Program, role: str, name: str) -> Match | None:
    """The way of calling a function under which it does best; None if it takes other things."""

    def tried(form: Form) -> Match:
        function = Function(program, role, name, form)
        probes = function.attempts(_probes(role))
        return Match(function, probes, slip_in(role, program.source.functions[name], probes))

    names, _ = parameters(program.source.functions[name])
    forms = sorted(_forms(program, role, name), key=lambda form: not form.is_named_by(names))
    # Code for dicts often leans on her own table, so a crash under that form proves nothing.
    matches = [tried(form) for form in forms]
    matches = [
        match for match in matches if match.answers or "records" not in match.function.form.parts
    ]
    if role != "classify" and not any(match.answers for match in matches):
        coded = [tried(replace(form, numbers=True)) for form in forms]
        matches += [match for match in coded if match.right > PROBES / 2 or match.slip]
    best = max(matches, key=lambda match: match.rank, default=None)
    return None if best is None or _has_another_shape(best) else best


def _forms(program: Program, role: str, name: str) -> Iterator[Form]:
    source = program.source
    has_numpy = "numpy" in source.imports and "numpy" in sys.modules
    for form in (Form(tuple(parts.split())) for parts in FORMS[role]):
        if not form.suits(*parameters(source.functions[name])):
            continue
        if "header" in form.parts and not may_name_the_class(source):
            continue
        if form.parts == ("labels",) and _looks_inside_labels(program, name):
            continue
        yield form
        if has_numpy and role != "classify":
            yield replace(form, arrays=True)


def _looks_inside_labels(program: Program, name: str) -> bool:
    """Code for rows can seem to work on words, by taking a letter for the class."""
    crash = program.call(name, [in_numbers(_probes("majority")[0]).labels]).crash
    return crash is not None and "'int' object is not subscriptable" in crash.message.text()


@cache
def _probes(role: str) -> list[Case]:
    """A few cases with one right answer each, which a lucky function would not get."""
    cases = [case for case in ordinary_cases(role) if len(case.rows) > 3 and len(case.names) > 1]
    cases = [case for case in cases if len(set(case.labels)) > len(commonest(case.labels)) == 1]
    if role == "best_feature":
        cases = [case for case in cases if len(best_columns(case.rows)) == 1]
    return cases[:: len(cases) // PROBES][:PROBES]


def _is_believable(match: Match) -> bool:
    function = match.function
    if match.right == PROBES:
        return True
    if OTHER_NAMES.search(_simple(function.name)):
        return False
    if role := role_by_name(function.name):
        return role == function.role
    has_signs = match.right or match.rank[1] or match.crashes & SURELY_HERS
    # Few other functions give a logarithm's sum, or a dict of our column names.
    is_telling = function.role in ("entropy", "create_tree") and match.answers
    return bool(has_signs or is_telling) and _reads_like(function, function.program.source)


def _reads_like(function: Function, source: Source) -> bool:
    reached = reach(source, function.name)
    has_log, is_recursive = bool(reached & LOGARITHMS), function.name in reached
    is_called = any(function.name in reach(source, other) for other in source.functions)
    match function.role:
        case "entropy":
            return bool(names_in(source.functions[function.name]) & LOGARITHMS)
        case "best_feature":
            return has_log and not is_recursive and len(function.form.parts) == 1
        case "create_tree":
            return has_log and is_recursive
        case "classify":
            return not has_log and (is_recursive or not is_called)
    # The other two are helpers of the function that builds the tree.
    builders = [other for other in source.functions if reach(source, other) & LOGARITHMS]
    is_helper = any(function.name in names_in(source.functions[other]) for other in builders)
    return is_helper and not has_log and not is_recursive


def _is_of_kind(role: str, answer: Any) -> bool:
    match role:
        case "entropy":
            return type(answer) in (int, float)
        case "split":
            return isinstance(answer, list)
        case "best_feature":
            return type(answer) is int
        case "create_tree" if isinstance(answer, dict):
            return not answer or any(key in NAMES or type(key) is int for key in answer)
    return answer in CLASSES or type(answer) is int


def _has_another_shape(match: Match) -> bool:
    """Whether it is written for other things than our lists and dicts, rather than wrong."""
    function = match.function
    # A tree may be a dict with other keys than ours.
    telling = SURELY_HERS - {"key"} if function.role == "classify" else SURELY_HERS
    if match.answers or match.slip or match.crashes & (telling | set(BLOCKED)):
        return False
    is_usual = is_usual_name(function.role, function.name)
    answers = [probe.answer for probe in match.probes if not probe.crash]
    if answers:  # nodes of her own, say, where a nested dict was expected
        is_plain = all(isinstance(answer, str | float | None) for answer in answers)
        return not is_plain and not (is_usual and function.role == "majority")
    node = function.program.source.functions[function.name]
    if not is_usual and not DATA_NAMES.search(parameters(node)[0][0].lower()):
        return True
    arguments = map(_watched, function.form.arguments(match.probes[0].case))
    return kind_of(function.program.call(function.name, list(arguments)).crash) == "shape"


class _Watched(list[Any]):
    """A list that tells when it is used as a DataFrame, an array or a dict."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, SupportsIndex | slice) and key not in (*VALUES, *CLASSES, None):
            raise Stopped("shape")
        return super().__getitem__(key)

    def __getattr__(self, name: str) -> Any:
        raise Stopped("shape") if name in NOT_OF_LISTS else AttributeError(name)


class _WatchedTree(dict[Any, Any]):
    """A nested dict that tells when it is used as a node of her own."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name.startswith("_") else Stopped("shape")

    def __missing__(self, key: Any) -> Any:
        is_ours = not isinstance(key, str) or key in (*NAMES, *VALUES)
        raise KeyError(key) if is_ours else Stopped("shape")


def _watched(value: Any) -> Any:
    if isinstance(value, dict):
        return _WatchedTree(value)
    return _Watched(map(_watched, value)) if isinstance(value, list) else value


def _simple(name: str) -> str:
    return name.lower().replace("_", "")
