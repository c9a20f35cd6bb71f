"""The ways in which people's functions take their arguments, and give their answers."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from .cases import Case, frozen
from .judging import tree_of

# The likeliest come first. `_part` says what each word stands for.
FORMS = {
    "entropy": ["rows", "labels", "counts", "shares", "rows last", "records target"],
    "split": ["rows column value", "column value rows", "rows value column"],
    "best_feature": [
        "rows",
        "rows names",
        "rows columns",
        "cells labels",
        "rows header",
        "records names target",
        "records target names",
    ],
    "majority": ["labels", "rows", "records target"],
    "create_tree": [
        *("rows names", "rows header", "names rows", "rows names empty", "rows names zero"),
        *("cells labels names", "rows names columns", "rows columns names"),
        *("rows names rows names", "records names target", "records target names"),
    ],
    "classify": [
        *("tree names row", "tree row names", "row tree names", "row names tree"),
        *("tree record", "record tree"),
    ],
}
# What a parameter's name says about which argument it wants.
HINTS = {
    "column": "axis|index|idx|col",
    "value": "val",
    "tree": "tree",
    "names": "labels|names|header",
    "row": "vec|row|sample",
}
AS_ARRAYS = ("rows", "cells", "labels", "counts", "shares")


@dataclass(frozen=True)
class Form:
    parts: tuple[str, ...]
    arrays: bool = False  # NumPy's, in place of lists
    numbers: bool = False  # in place of words

    def arguments(self, case: Case) -> list[Any]:
        """New lists every time, since her function may change them."""
        return [self.packed(part, _part(part, case)) for part in self.parts]

    def packed(self, part: str, value: Any) -> Any:
        return sys.modules["numpy"].array(value) if self.arrays and part in AS_ARRAYS else value

    def case_of(self, arguments: Sequence[Any]) -> Case:
        """The case that a call of hers stands for. Raises an error if it stands for none."""
        given = dict(reversed(list(zip(self.parts, arguments))))
        if "rows" in given:
            rows = given["rows"]
            if any(isinstance(row, str) for row in rows):
                raise TypeError
        elif "records" in given:
            keys = [*given.get("names", []), given["target"]]
            rows = [[record[key] for key in keys] for record in given["records"]]
        elif "cells" in given:
            rows = [[*cells, label] for cells, label in zip(given["cells"], given["labels"])]
        else:
            rows = [[label] for label in given["labels"]]
        numbered = [f"[{at}]" for at in range(len(rows[0]) - 1)] if rows else []
        names = given["header"][:-1] if "header" in given else given.get("names", numbered)
        case = Case(frozen(rows), tuple(names), given.get("column", 0), given.get("value"))
        hash(case)  # a list where a cell should be is refused here
        return case

    def is_named_by(self, parameters: list[str]) -> bool:
        """Whether her parameters say, as in `entropy(labels)`, that this is the form she means."""
        return self.parts == tuple(parameters) and not self.arrays

    def suits(self, parameters: list[str], required: int) -> bool:
        if not required <= len(self.parts) <= len(parameters):
            return False
        for parameter, part in zip(parameters, self.parts):
            hints = [other for other in self.parts if other in HINTS]
            hinted = [other for other in hints if re.search(HINTS[other], parameter.lower())]
            if hinted and part in HINTS and part not in hinted:
                return False
        return True


def meaning(role: str, case: Case, answer: Any) -> Any:
    """The part of an answer that counts: a function may give more, or a name for an index."""
    if role == "entropy" and isinstance(answer, tuple):
        return next((part for part in answer if type(part) is float), answer)
    if role == "create_tree" and isinstance(answer, tuple) and answer:
        return answer[0] if isinstance(answer[0], dict) or answer[0] in case.labels else answer
    if role != "best_feature":
        return answer
    for part in answer if isinstance(answer, tuple | list) else [answer]:
        if type(part) is int:
            return part
        if part in case.names:
            return case.names.index(part)
    return answer


def _part(part: str, case: Case) -> Any:
    match part:
        case "rows":
            return [list(row) for row in case.rows]
        case "records":
            return [dict(zip(_part("header", case), row)) for row in case.rows]
        case "target":
            return "class"
        case "cells":
            return [list(row[:-1]) for row in case.rows]
        case "labels":
            return case.labels
        case "counts":
            return list(Counter(case.labels).values())
        case "shares":
            return [count / len(case.rows) for count in Counter(case.labels).values()]
        case "names":
            return list(case.names)
        case "header":
            return [*case.names, "class"]
        case "columns":
            return list(range(len(case.names)))
        case "tree":
            return deepcopy(tree_of(case))
        case "row":
            return [case.value or cell for cell in case.rows[-1][:-1]]
        case "record":
            return dict(zip(case.names, _part("row", case)))
    return {"column": case.column, "value": case.value, "last": -1, "zero": 0, "empty": []}[part]
