"""Reads the tree that a program grew, whether it is nested dicts, tagged dicts or node objects.

The walker does not know the program's field names. It looks for the table's own words: the values
show which field holds the branches, and the classes show where the leaves are.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .traits import is_named
from .values import Strange, is_single, library_of, plain, shown, text_of
from .words import Words

DEEPEST = 60
NOT_THE_TREE = (
    r"parent|father|^data|rows|examples|samples|subset|instances|records|^df$|^[xy]$"
    r"|gain|entropy|depth|level|weight|^ids?$|index(es|ices)|indices|mapping|domain"
)
COUNT_FIELDS = r"count|distrib|prob|freq|votes|num"
LABEL_FIELDS = (r"label|class|pred|result|answer|verdict|decision|leaf|output|categ|target", r"val")
FALLBACK_FIELDS = r"major|default|common|usual|most|fallback"
EDGE_FIELDS = r"val|edge|branch|condition|key"
PLACE_FIELDS = r"feat|attr|col|index|idx|split|axis|dim|question"
FALLBACK_KEYS = r"^(default|majority|other|else|unknown|none|\*)"
CONDITION = re.compile(r"(.+?)\s*(?:==?|:|_| is )\s*(.+)")

Fields = list[tuple[Any, Any]]
Branch = tuple[Any, Any, Any]  # the column that its key names or None, its value, and its child


@dataclass(frozen=True)
class Reading:
    """How one program's trees are read."""

    route: tuple[Any, ...] = ("result",)  # from what the call left behind to the root
    column_by: str = "name"  # or "place", "place among those left", or "values"
    has_bare_leaves: bool = False  # whether a leaf is just its class


def fields_of(node: Any) -> Fields:
    """The named parts of a dict, a list or an object."""
    if isinstance(node, Mapping):
        return list(node.items())
    if isinstance(node, tuple) and hasattr(node, "_fields"):
        return list(zip(node._fields, node))
    if isinstance(node, list | tuple):
        return list(enumerate(node))
    if is_single(node) or callable(node) or library_of(node) in ("numpy", "pandas", "builtins"):
        return []
    slots = [name for name in getattr(type(node), "__slots__", ()) if hasattr(node, name)]
    return [
        *getattr(node, "__dict__", {}).items(),
        *((name, getattr(node, name)) for name in slots),
    ]


def follow(start: Any, route: tuple[Any, ...]) -> Any:
    for key in route:
        start = next((value for name, value in fields_of(start) if name == key), None)
    return start


def routes_from(start: Any, steps: int = 3) -> Iterator[tuple[Any, ...]]:
    """The ways to everything that could be a root, the shortest first."""
    level: list[tuple[tuple[Any, ...], Any]] = [((), start)]
    for _ in range(steps):
        level = [
            ((*route, key), value)
            for route, node in level
            for key, value in _tree_fields(node)[:20]
            if fields_of(value)
        ]
        yield from (route for route, _ in level[:60])


class Walker:
    def __init__(self, words: Words, reading: Reading, offset: int = 0) -> None:
        """`offset` is the number of cells that a row has before its first attribute."""
        self.words, self.reading, self.offset = words, reading, offset
        self.has_wrapped_leaves = False

    def read(self, node: Any, used: tuple[Any, ...] = (), depth: int = 0) -> Any:
        """The tree as the tutorial's nested dict. `used` has the columns on the way to the node."""
        if depth > DEEPEST:
            return Strange("…")
        if branches := self.branches(node):
            return self._fork(node, branches, used, depth)
        # An edge can be an object of its own, with the next node inside it.
        inner = [value for _, value in _tree_fields(node) if fields_of(value)]
        below = self.read(inner[0], used, depth + 1) if len(inner) == 1 else None
        if isinstance(below, dict):
            return below
        label = self.label(node)
        is_bare = not fields_of(node)
        if label is not None and (is_bare or not self.reading.has_bare_leaves):
            self.has_wrapped_leaves |= not is_bare
            return label
        if below is None or isinstance(below, Strange) or self.reading.has_bare_leaves:
            return Strange(shown(plain(node), 80), node is None)
        return below

    def branches(self, node: Any) -> list[Branch]:
        fields = _tree_fields(node)
        if any(value is True and is_named(str(key), "leaf|terminal") for key, value in fields):
            return []
        holders = [value for key, value in fields if not is_named(str(key), COUNT_FIELDS)]
        for holder in (node, *holders):
            if found := self._by_key(holder) or self._in_pairs(holder):
                return found
        for holder in holders:
            if found := self._on_children(holder) or self._side_by_side(holder, holders):
                return found
        return []

    def label(self, node: Any) -> Any:
        """The class that a leaf gives, or None."""
        if library_of(node) in ("numpy", "pandas") or isinstance(node, set):
            node = plain(node)
        if isinstance(node, list) and len(node) == 1:
            node = node[0]
        if is_single(node):
            return self._class_in(node)
        if isinstance(node, Mapping) and (commonest := self._commonest(node)) is not None:
            return commonest
        fields = sorted(_tree_fields(node), key=lambda field: _label_rank(field[0]))
        if not self.words.is_text:  # Any small number would pass for a class.
            fields = [field for field in fields if _label_rank(field[0]) < len(LABEL_FIELDS)]
        labels = [self._class_in(value) for _, value in fields if not isinstance(value, bool)]
        labels += [self._commonest(value) for _, value in fields if isinstance(value, Mapping)]
        labels = [label for label in labels if label is not None]
        # A list of several classes has decided nothing.
        return labels[0] if labels and not (isinstance(node, list) and labels[1:]) else None

    def names_in(self, node: Any, branches: list[Branch]) -> list[Any]:
        """The columns that a fork names: in its own fields, or else on its branches."""
        own = [word for field in _tree_fields(node) for word in field]
        below = [value for _, _, child in branches[:1] for _, value in _tree_fields(child)]
        words = [*(column for column, _, _ in branches), *own]
        names = [self.words.name_of(word) for word in words if isinstance(word, str)]
        fitting = [self.words.name_of(word) for word in below if isinstance(word, str)]
        fitting = [name for name in fitting if name in self.words.columns_with(branches[0][1])]
        return [name for name in dict.fromkeys([*names, *fitting]) if name is not None]

    def _fork(self, node: Any, branches: list[Branch], used: tuple[Any, ...], depth: int) -> Any:
        column = self._column(node, branches, used)
        if column is None:
            return Strange(shown(plain(node), 80))
        known = {
            text_of(value): value for value in self.words.values[self.words.names.index(column)]
        }
        return {
            column: {
                known.get(text_of(value), value): self.read(child, (*used, column), depth + 1)
                for _, value, child in branches
            }
        }

    def _column(self, node: Any, branches: list[Branch], used: tuple[Any, ...]) -> Any:
        owners = [self.words.columns_with(value) for _, value, _ in branches]
        fitting = [name for name in self.words.names if all(name in names for names in owners)]
        if self.reading.column_by == "values":
            return fitting[0] if len(fitting) == 1 else None
        if self.reading.column_by == "name":
            # A node may also carry the name of the column that its parent asked about.
            names = self.names_in(node, branches)
            return min(names, key=lambda name: (name not in fitting, name in used), default=None)
        names = list(self.words.names)
        if self.reading.column_by == "place among those left":
            names = [name for name in names if name not in used]
        place = self._place(node, branches)
        return names[place - self.offset] if place - self.offset in range(len(names)) else None

    def _place(self, node: Any, branches: list[Branch]) -> int:
        """The number by which a fork names its column, or -1."""
        fields = [(key, plain(value)) for key, value in fields_of(node) if not fields_of(value)]
        numbers = [plain(branches[0][0])]
        numbers += [value for key, value in fields if is_named(str(key), PLACE_FIELDS)]
        if isinstance(node, Mapping) and len(node) == 1:
            numbers += plain(list(node))
        elif isinstance(node, list | tuple):
            numbers += [value for _, value in fields]
        return next((number for number in numbers if type(number) is int), -1)

    def _branch(self, key: Any, child: Any) -> Branch | None:
        """The key may be a value, a text such as "sky=clear", or a pair of column and value."""
        parts = CONDITION.fullmatch(key) if isinstance(key, str) else None
        if self.words.columns_with(key):
            return None, plain(key), child
        if parts and self.words.columns_with(parts[2]):
            return parts[1], parts[2], child
        if isinstance(key, tuple) and len(key) == 2 and self.words.columns_with(key[1]):
            return key[0], plain(key[1]), child
        return None

    def _by_key(self, holder: Any) -> list[Branch]:
        """{value: child}, perhaps beside a few other keys"""
        if not isinstance(holder, Mapping):
            return []
        found = {key: self._branch(key, child) for key, child in holder.items()}
        # With numbers for values, {0: {...}} is a fork on column 0, and not a branch for 0.
        if len(found) == 1 and not self.words.is_text:
            (child,) = holder.values()
            if isinstance(child, Mapping) and len(child) > 1 and self._by_key(child):
                return []
        others = [key for key in found if not found[key] and not is_named(str(key), FALLBACK_KEYS)]
        # A branch that we cannot name, such as "not clear", must not be taken for a missing one.
        if any(
            self.branches(holder[key]) or self._class_in(holder[key])
            for key in others
            if not _is_field(key)
        ):
            return []
        return [branch for branch in found.values() if branch]

    def _in_pairs(self, holder: Any) -> list[Branch]:
        """[(value, child), ...], perhaps after the column's name"""
        if not isinstance(holder, list | tuple):
            return []
        pairs = [item for item in holder if isinstance(item, list | tuple)]
        if len(holder) - len(pairs) > 1 or any(len(pair) != 2 for pair in pairs):
            return []
        return _if_complete([self._branch(*pair) for pair in pairs])

    def _on_children(self, holder: Any) -> list[Branch]:
        """[child, ...], where each child holds the value that leads to it"""
        children = list(holder.values()) if isinstance(holder, Mapping) else holder
        if not isinstance(children, list | tuple):
            return []
        return _if_complete([self._edge_of(child) for child in children])

    def _edge_of(self, child: Any) -> Branch | None:
        fields = [] if isinstance(child, list | tuple) else fields_of(child)
        if not self.words.is_text:
            fields = [field for field in fields if is_named(str(field[0]), EDGE_FIELDS)]
        branches = (
            self._branch(value, child) for _, value in fields if not isinstance(value, bool)
        )
        return next(filter(None, branches), None)

    def _side_by_side(self, children: Any, holders: list[Any]) -> list[Branch]:
        """[child, ...] beside [value, ...]"""
        if not isinstance(children, list | tuple) or not children:
            return []
        if any(not fields_of(child) and self._class_in(child) is None for child in children):
            return []
        for holder in holders:
            keys = plain(holder) if library_of(holder) == "numpy" else holder
            if (
                holder is not children
                and isinstance(keys, list | tuple)
                and len(keys) == len(children)
            ):
                found = _if_complete([self._branch(*pair) for pair in zip(keys, children)])
                if found:
                    return found
        return []

    def _class_in(self, word: Any) -> Any:
        """The class that a word is, or that a text such as "red (3)" holds."""
        label = self.words.class_of(word)
        if label is None and isinstance(word, str) and self.words.is_text:
            found = {self.words.class_of(part) for part in re.findall(r"\w+", word)} - {None}
            label = found.pop() if len(found) == 1 else None
        return label

    def _commonest(self, counts: Mapping[Any, Any]) -> Any:
        """The answer of a leaf such as {"red": 3, "blue": 1}."""
        amounts = {self.words.class_of(key): plain(count) for key, count in counts.items()}
        if None in amounts or not all(type(count) in (int, float) for count in amounts.values()):
            return None
        return max(amounts, key=amounts.__getitem__, default=None)


def _tree_fields(node: Any) -> Fields:
    """A node's fields, without those that hold its rows or its parent."""
    if isinstance(node, Mapping) and len(node) == 1:  # The key is then a column's name.
        return fields_of(node)
    return [field for field in fields_of(node) if not is_named(str(field[0]), NOT_THE_TREE)]


def _is_field(key: Any) -> bool:
    return isinstance(key, str) and key.isidentifier()


def _label_rank(key: Any) -> int:
    """A node may hold its majority beside its class. The class counts."""
    if is_named(str(key), FALLBACK_FIELDS):
        return len(LABEL_FIELDS) + 1
    ranks = [rank for rank, pattern in enumerate(LABEL_FIELDS) if is_named(str(key), pattern)]
    return min(ranks, default=len(LABEL_FIELDS))


def _if_complete(branches: list[Branch | None]) -> list[Branch]:
    """The branches, if each one was understood and no value comes twice."""
    found = [branch for branch in branches if branch]
    values = {text_of(value) for _, value, _ in found}
    return found if len(values) == len(branches) else []
