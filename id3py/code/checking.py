"""The check itself: each role in turn, helpers before the functions that call them."""

import ast
from typing import Any

from ..messages import Message
from .cases import ROLES
from .crashes import kind_of
from .findings import error_in, weaknesses_in
from .matching import Match, best_form, find, is_usual_name, role_by_name
from .program import Program
from .report import Finding, Report
from .stand_ins import stand_in_for, stand_in_for_missing
from .traits import LOGARITHMS, is_empty, names_in, reach
from .trying import BLOCKED, Function, ordinary_cases

ORDER = ("entropy", "split", "majority", "best_feature", "create_tree", "classify")
HELPERS = ORDER[:4]
# These are slips in the tutorial's program, but another program may be built round them.
CONVENTIONS = ("column_kept", "pair")
OF_FRAMES = {"iloc", "value_counts", "groupby"}
COMPARED = 40


class Checker:
    def __init__(self, program: Program, chosen: dict[str, str]) -> None:
        """`chosen` has her own word on a role: a function's name, or "" for none."""
        self.program, self.source = program, program.source
        defined = [*self.source.functions, *self.source.broken]
        self.chosen = {role: name for role, name in chosen.items() if name in ("", *defined)}
        self.report = Report(defined=list(dict.fromkeys(defined)))
        self.matches: dict[str, Match] = {}
        self.replaced: dict[str, Any] = {}  # her own functions, where ours stand in
        self.stood_in: set[str] = set()  # roles

    def check(self) -> Report:
        for role in ORDER:
            self._check(role)
        report = self.report
        report.functions = {
            role: report.functions[role] for role in ROLES if role in report.functions
        }
        report.errors = {role: report.errors[role] for role in ROLES if role in report.errors}
        report.weaknesses = self._weaknesses_that_show()
        report.adapter = self._adapter()
        self._gather_notes()
        return report

    def _check(self, role: str) -> None:
        match = self._match(role)
        if match is None:
            self._do_without(role)
            return
        function = match.function
        self.matches[role], self.report.functions[role] = match, function.name
        if role == "create_tree":
            self._allow_conventions(function)
        attempts = function.attempts(ordinary_cases(role))
        blocked = [made.crash for made in attempts if made.crash and kind_of(made.crash) in BLOCKED]
        if error := error_in(function, attempts):
            self.report.errors[role] = error
        elif blocked:
            self.report.unchecked[role] = blocked[0].message
        else:
            self.report.weaknesses += weaknesses_in(function, attempts)
        if role in HELPERS and (error or blocked):
            self.replaced[function.name] = self.program.names[function.name]
            self.program.names[function.name] = stand_in_for(function)
            self.stood_in.add(role)

    def _match(self, role: str) -> Match | None:
        if role in self.chosen:
            node = self.source.functions.get(self.chosen[role])
            if node is None or is_empty(node):
                return None
            # One that does another job must get no stand-in, which would break its callers.
            match = best_form(self.program, role, node.name)
            return match if match and (match.answers or match.crashes or match.slip) else None
        if any(is_usual_name(role, name) for name in self.source.broken):
            return None
        return find(
            self.program, role, [name for name in self._free() if name in self.source.functions]
        )

    def _free(self) -> list[str]:
        taken = [*self.report.functions.values(), *self.chosen.values()]
        return [name for name in self.report.defined if name not in taken]

    def _do_without(self, role: str) -> None:
        """A role whose function cannot be read, is empty, is of another shape, or is not there."""
        report, source = self.report, self.source
        named = [name for name in self._free() if role_by_name(name) == role]
        named.sort(key=lambda name: not is_usual_name(role, name))
        name = self.chosen.get(role, named[0] if named else "")
        if name in source.broken:
            report.functions[role] = name
            report.errors[role] = Finding(role, name, "syntax", crash=source.broken[name])
        elif name and not is_empty(source.functions[name]):
            report.functions[role], report.unchecked[role] = name, Message("code.crash.shape")
            return
        if role in HELPERS:
            undefined = names_in(source.tree) - set(self.program.names)
            for wanted in filter(None, [name, *(n for n in undefined if is_usual_name(role, n))]):
                self.program.names[wanted] = stand_in_for_missing(role, wanted)
                self.stood_in.add(role)

    def _allow_conventions(self, builder: Function) -> None:
        """A helper is not wrong if her tree needs it just as it is."""

        def failures() -> int:
            cases = ordinary_cases("create_tree")
            cases = cases[:: len(cases) // COMPARED]
            return len(cases) - sum(made.is_right for made in builder.attempts(cases))

        for role, error in list(self.report.errors.items()):
            name, match = error.function, self.matches.get(role)
            if match is None or role == "entropy" or name not in reach(self.source, builder.name):
                continue
            is_unknown = not match.right and not error.slip and not error.crash
            if error.slip in CONVENTIONS or error.kind == "spoils" or is_unknown:
                with self.program.replacing({name: self.replaced[name]}):
                    with_hers = failures()
                if with_hers == 0 or with_hers < failures():
                    self.program.names[name] = self.replaced.pop(name)
                    del self.report.errors[role]
                    if error.kind == "spoils":
                        error.kind = "changes"
                        self.report.weaknesses.append(error)
                    elif is_unknown:
                        self.report.unchecked[role] = Message("code.crash.shape")

    def _weaknesses_that_show(self) -> list[Finding]:
        """No answer at zero gain is one weakness, and none if `create_tree` copes with it."""
        found, report = self.report.weaknesses, self.report
        flat = [weakness for weakness in found if weakness.kind == "zero_gain"]
        is_judged = "create_tree" in report.checked and "create_tree" not in report.errors
        copes = is_judged and all(weakness.role != "create_tree" for weakness in flat)
        spare = flat if copes or "best_feature" in self.stood_in else flat[1:]
        return [weakness for weakness in found if weakness not in spare]

    def _adapter(self) -> str | None:
        """Which lines would let her tree be checked, if its shape is what stands in the way."""
        report, source = self.report, self.source
        if "create_tree" in report.checked:
            return None
        if "pandas" in source.imports or OF_FRAMES & names_in(source.tree):
            return "pandas"
        if "create_tree" in self.matches:
            return None  # it waits for another function
        if any(isinstance(node, ast.ClassDef) for node in source.tree.body):
            return "classes"
        has_builder = any(
            name in reach(source, name) and reach(source, name) & LOGARITHMS
            for name in source.functions
        )
        return "other" if has_builder or "create_tree" in report.unchecked else None

    def _gather_notes(self) -> None:
        """One for each line, and none for a line that an error shows already."""
        old = [self.source.note(line, message) for line, message in self.source.old_lines.items()]
        notes = {note.line: note for note in [*self.program.notes, *old, *self.source.notes]}
        shown = [error.line for error in self.report.errors.values()]
        self.report.notes = [notes[line] for line in sorted(notes) if line not in shown]
