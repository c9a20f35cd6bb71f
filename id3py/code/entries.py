"""The places at which a program can be called: its builders, and its functions that classify."""

import ast
from dataclasses import dataclass
from inspect import Parameter, isclass, signature
from typing import Any

from .program import Program
from .traits import Outline, is_named, parameters

BUILDER_NAMES = (
    r"(creat|build|make|grow|gen|construct|learn|train|induce).*tree|tree(gen|build|grow|learn)"
    r"|id3|^(fit|train|build|grow|learn)$|建.*树|生成.*树"
)
OTHER_METHODS = r"c45|cart(?!esian)|gini|gainrat|ratio.*gain|splitinfo|增益率|增益比|基尼"
NOT_BUILDERS = r"plot|draw|print|show|display|visual|prun|accura|valid|forest|^test|^main$"
CLASSIFIER_NAMES = r"classify|predict|分类|预测"
NOT_CLASSIFIERS = r"accura|score|error|plot|draw|print|show|report|prob|prun|test$|^test"
TREE_NAMES = r"tree|node|root|model|^t$|^dt$|树"
ROW_NAMES = r"row|sample|instance|example|vec|query|record|case|test|point|data|obs|item|input|^x"


@dataclass(frozen=True)
class Slot:
    """One parameter."""

    function: str  # "__init__", or the name of the function or method
    name: str
    default: Any

    @property
    def has_default(self) -> bool:
        return self.default is not Parameter.empty


@dataclass(frozen=True)
class Entry:
    name: str  # of a function, a method, or a class that grows its tree when it is made
    owner: str | None  # the class, for a method
    slots: tuple[Slot, ...]

    @property
    def label(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


def is_builder(outline: Outline, name: str) -> bool:
    """Whether it is, or leads to, a function that repeats itself and works out an entropy."""
    if is_named(name, BUILDER_NAMES):
        return True
    return any(
        outline.leads_to_logarithm(member)
        and (outline.is_recursive(member) or outline.has(member, ast.While))
        for member in outline.family(name)
    )


def builders(program: Program, chosen: str | None) -> list[Entry]:
    """The outermost come first, since a wrapper is a part of the program too."""
    outline = program.outline
    entries = []
    for entry in _all_entries(program, with_constructor=True):
        is_candidate = is_builder(outline, entry.name) and not is_named(entry.name, NOT_BUILDERS)
        if chosen is not None:
            is_candidate = entry.name == chosen
        does_work = any(
            outline.has(member, ast.For | ast.While | ast.comprehension)
            for member in outline.family(entry.name)
        )
        if is_candidate and entry.slots and (does_work or outline.is_recursive(entry.name)):
            entries.append(entry)

    def order(entry: Entry) -> tuple[bool, int, bool]:
        callers = [other for other in entries if _is_above(outline, other, entry)]
        is_named_so = is_named(entry.label, BUILDER_NAMES)
        return is_named(entry.label, OTHER_METHODS), len(callers), not is_named_so

    return sorted(entries, key=order)


def classifiers(program: Program, builder: Entry, chosen: str | None) -> list[Entry]:
    """The functions that may classify a row, the outermost first."""
    outline = program.outline
    entries = []
    for entry in _all_entries(program, with_constructor=False):
        name = entry.name
        is_helper = name in outline.family(builder.name) or outline.leads_to_logarithm(name)
        if chosen is not None:
            entries += [entry] if name == chosen and entry.slots else []
            continue
        if is_helper or is_named(name, NOT_CLASSIFIERS) or not entry.slots:
            continue
        walks = outline.is_recursive(name) or outline.has(name, ast.While)
        has_row = any(is_named(slot.name, ROW_NAMES) for slot in entry.slots)
        has_tree = entry.owner or any(is_named(slot.name, TREE_NAMES) for slot in entry.slots)
        if is_named(name, CLASSIFIER_NAMES) or (walks and (has_row or has_tree)):
            entries.append(entry)
    return sorted(entries, key=lambda entry: sum(_is_above(outline, one, entry) for one in entries))


def _is_above(outline: Outline, caller: Entry, entry: Entry) -> bool:
    calls = entry.name in outline.reach(caller.name)
    return calls and caller.name not in outline.reach(entry.name)


def _all_entries(program: Program, with_constructor: bool) -> list[Entry]:
    entries = []
    for node in program.source.tree.body:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        found = program.find(node.name)
        if not callable(found) or type(found).__name__ == "Absent":
            continue
        if not isclass(found):
            entries.append(Entry(node.name, None, _slots(found, node.name)))
            continue
        constructor = _slots(found, "__init__") if with_constructor else ()
        entries.append(Entry(node.name, None, constructor))
        for method in node.body:
            if isinstance(method, ast.FunctionDef) and not method.name.endswith("__"):
                own = _slots(getattr(found, method.name, None), method.name)
                if parameters(method)[:1] == ("self",):
                    own = own[1:]
                entries.append(Entry(method.name, node.name, constructor + own))
    # A function that is defined twice counts once.
    return list({entry.label: entry for entry in entries}.values())


def _slots(function: Any, name: str) -> tuple[Slot, ...]:
    try:
        found = signature(function).parameters.values()
    except (TypeError, ValueError):
        return ()
    named = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    return tuple(Slot(name, part.name, part.default) for part in found if part.kind in named)
