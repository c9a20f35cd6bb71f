"""The task that a teacher sets, and each student's table."""

import hashlib
import json
import re
import unicodedata
from base64 import urlsafe_b64decode
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ..data.table import Table, make_table, parse_table
from ..data.values import fold, tidy
from ..learn.options import Options, make_options
from ..limits import MAX_RUN
from ..messages import DataError
from ..safe_json import shallow_json
from ..teach.exercise import exercise
from .packing import unpack

FORMAT, VERSION = "id3py-task", 1
KINDS = ("hand", "tree", "program")
SIZES = {"short": [14, 4, 2], "long": [20, 5, 3]}  # rows, columns and depth
# The rows and columns of a table of the teacher's own.
LARGEST = {"hand": (100, 12), "tree": MAX_RUN, "program": MAX_RUN}
RULES = ("criterion", "majority_tie", "empty_branches", "missing", "min_share", "ranges")
LIMITS = ("max_depth", "min_rows", "min_gain")
LINK = re.compile(r"#v[0-9]+\.([\w-]+)", re.ASCII)

Json = dict[str, Any]


@dataclass
class Task:
    title: str
    instructions: str
    kind: str
    size: list[int] | None  # of each student's table; None if all get the teacher's own
    table: Json | None  # its names, roles, rows and options, with nothing left to guess

    @cached_property
    def fingerprint(self) -> str:
        """Names the task in a hand-in. The instructions may be mended after it has been sent."""
        parts = [self.title, self.kind, self.size, self.table]
        return _digest(json.dumps(parts, sort_keys=True))[:10]

    @cached_property
    def options(self) -> Options:
        chosen = self.table["options"] if self.table else {}
        return make_options(**{name: chosen[name] for name in (*RULES, *LIMITS) if name in chosen})

    def table_for(self, student: str, lang: str = "en") -> Table:
        """One that is made for her has the same rows in every language, in other words."""
        if self.size is None:
            return self._own_table
        seed = int(_digest(f"{self.fingerprint} {_folded(student)}")[:12], 16)
        rows, columns, depth = self.size
        return _exercise_table(seed, rows, columns, depth, lang)

    def as_json(self) -> Json:
        fields = ("title", "instructions", "kind", "size", "table")
        return {"format": FORMAT, "version": VERSION} | {
            name: getattr(self, name) for name in fields
        }

    @cached_property
    def _own_table(self) -> Table:
        assert self.table is not None
        names, rows = self.table["names"], self.table["rows"]
        roles = dict(zip(names, self.table["roles"]))
        table = make_table(rows, names, roles=roles, spellings=dict.fromkeys(names, "apart"))
        _check_size(table, self.kind)
        return table


def student_key(student: str) -> str:
    """An ID is the same in any case and width of letter, and with any spaces, seen or unseen."""
    return _folded(visible_id(student))


def visible_id(student: str) -> str:
    """The ID without the invisible characters that come along when it is copied from a page."""
    return "".join(letter for letter in student if unicodedata.category(letter) != "Cf").strip()


def _folded(student: str) -> str:
    """The ID as it seeds a table. This is part of the task's format, so it cannot change."""
    return fold(student).replace(" ", "")


def recorded(table: Table, options: Options, kind: str) -> Json:
    """The columns in use and the rules of growing. A program follows plain ID3, and has none."""
    _check_size(table, kind)
    columns = [column for column in table.columns if column.role not in ("ignored", "class")]
    columns.append(table.classes)
    rules = () if kind == "program" else (*RULES, *LIMITS)
    return {
        "names": [column.name for column in columns],
        "roles": [column.role for column in columns],
        "rows": list(map(list, zip(*(column.cells() for column in columns)))),
        "options": {name: getattr(options, name) for name in rules},
    }


def task_of(saved: Any) -> Task:
    """The task in its stored form, checked."""
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise DataError("bad_task")
    if saved.get("version") != VERSION:
        raise DataError("newer_task")
    try:
        title, instructions, kind = saved["title"], saved["instructions"], saved["kind"]
        task = Task(title, instructions, kind, saved["size"], _tidied(saved["table"]))
        is_sound = isinstance(title, str) and isinstance(instructions, str) and kind in KINDS
        if not is_sound or (task.size is None) == (task.table is None):
            raise DataError("bad_task")
        _ = task.options, task.table_for("")
    except (LookupError, TypeError, ValueError, AttributeError):
        raise DataError("bad_task") from None
    return task


def read_task(text: str) -> Task:
    """The task in its link, or in the file that the page saves, which is a lesson file."""
    saved = shallow_json(text)
    if saved is None and (link := LINK.search(text)):
        code = link[1][: len(link[1]) - (len(link[1]) % 4 == 1)]  # base64 has no such length
        saved = unpack(urlsafe_b64decode(code + "=="))
    try:
        return task_of(saved["lesson"]["homework"]["task"])
    except (LookupError, TypeError):
        raise DataError("bad_task") from None


def _tidied(table: Any) -> Any:
    """JavaScript writes 1.0 as 1, which must not change the fingerprint."""
    return json.loads(json.dumps(table), parse_float=lambda text: tidy(float(text)))


def _check_size(table: Table, kind: str) -> None:
    rows, columns = LARGEST[kind]
    inputs = [role for role in table.roles.values() if role in ("category", "number")]
    count = table.total if kind == "program" else len(table)
    if count > rows or len(inputs) > columns:
        raise DataError("task_too_big", rows=f"{rows:,}", columns=columns)


@lru_cache(maxsize=1_000)
def _exercise_table(seed: int, rows: int, columns: int, depth: int, lang: str) -> Table:
    return parse_table(exercise(seed, rows, columns, depth, lang=lang, traps=True), -1, header=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
