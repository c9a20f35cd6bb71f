"""A tree that is printed as indented lines, as Weka's is, or as if-then rules.

In all such forms, the words on the way to a leaf run: column, value, column, value ... class.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...data.feature import Feature
from ...data.values import fold, parse_number
from ...limits import check_depth
from ...messages import DataError
from ...tree.nested import Nested, parts_of
from .words import Splitter

# Our own rule for the values that have no branch, which is no part of the tree.
OTHERWISE = re.compile(r"(?: is anything else THEN |为其他值，则)")
# A student's rule for all the cases that no other rule covers.
CATCH_ALL = re.compile(r"\b(?:else(?!\s+if\b)|otherwise|default)\b|否则", re.IGNORECASE)
LONGEST_LINE = 100_000


@dataclass(eq=False)
class Line:
    number: int
    text: str
    paragraph: int  # how many empty lines came before it
    indent: int
    words: list[str]
    children: list["Line"] = field(default_factory=list)


def read_outline(text: str, columns: list[Feature]) -> Nested | None:
    """The tree among the lines of `text`, or None if no lines look like one."""
    return _Reader(columns).read(text)


def catch_all_line(text: str, columns: list[Feature]) -> Line | None:
    """A line, such as "ELSE No", that gives a class but is no branch of the tree in `text`."""
    reader = _Reader(columns)
    with suppress(DataError):
        if reader.read(text) is not None:
            return next(filter(reader.is_catch_all, reader.lines), None)
    return None


class _Reader:
    def __init__(self, columns: list[Feature]) -> None:
        self.splitter = Splitter(columns)
        (self.target,) = (column for column in columns if column.role == "class")
        self.names = {fold(column.name) for column in columns if column is not self.target}
        self.lines: list[Line] = []  # all that hold words
        self.leaf_lines: dict[str, set[Line]] = {}  # those that gave a leaf, by the root's column
        self.root = ""  # the column at the root of the tree that was read

    def is_catch_all(self, line: Line) -> bool:
        if any(fold(word) not in self.splitter.known for word in CATCH_ALL.findall(line.text)):
            return True
        if line.children or line in self.leaf_lines.get(self.root, ()):
            return False
        return self.target.has_value(line.words[-1].split()[-1])

    def read(self, text: str) -> Nested | None:
        lines = self._outermost(self._nested_lines(text))
        by_root: dict[str, list[Line]] = {}
        for line in lines:
            if self._may_be_tree(line):
                by_root.setdefault(fold(line.words[0]), []).append(line)
        trees, errors = {}, {}
        for root, group in by_root.items():
            try:
                trees[root] = self._tree(group)
            except DataError as error:
                errors[root] = error
        # Under a name that the table lacks, only a real fork with real classes is taken for a tree.
        likely = [root for root in trees if root in self.names or self._has_classes(trees[root])]
        if not likely:
            for root in errors.keys() & self.names:
                raise errors[root]
            return self._lone_leaf(lines)
        root = max(likely, key=lambda root: (root in self.names, len(_leaves(trees[root]))))
        # Lines that lost their indentation would pass for a smaller tree, and be called wrong.
        paragraphs = {line.paragraph for line in by_root[root]}
        for other, group in by_root.items():
            is_tree_line = other in self.names or other in likely or root not in self.names
            for line in group if other != root and is_tree_line else ():
                if line.paragraph in paragraphs and self._has_known_word(line):
                    raise _unreadable(line)
        self.root = root
        return trees[root]

    def _nested_lines(self, text: str) -> list[Line]:
        """The unindented lines, each with those that are indented under it."""
        stack = [Line(0, "", 0, -1, [])]
        paragraph = 0
        for number, written in enumerate(text.split("\n"), 1):
            indent, words = self.splitter.split(written[:LONGEST_LINE])
            if not written.strip():
                paragraph += 1
            elif words and not OTHERWISE.search(written):
                while stack[-1].indent >= indent:
                    stack.pop()
                check_depth(len(stack) // 2)
                stack[-1].children.append(line := Line(number, written, paragraph, indent, words))
                stack.append(line)
                self.lines.append(line)
        return stack[0].children

    def _outermost(self, lines: list[Line]) -> list[Line]:
        """These lines, with a title such as "Tree:" replaced by what stands under it."""
        found = []
        for line in lines:
            found += line.children if self._is_title(line) else [line]
        return found

    def _is_title(self, line: Line) -> bool:
        """Whether the line says nothing about the table, and no branches stand under it."""
        words = [*line.words, *(child.words[0] for child in line.children)]
        if (
            not line.children
            or self._has_known_word(line)
            or any(word[0] in "<>≤≥" for word in words)
        ):
            return False
        return all(
            fold(word) in self.names or fold(word) not in self.splitter.known for word in words
        )

    def _has_known_word(self, line: Line) -> bool:
        return any(fold(word) in self.splitter.known for word in line.words)

    def _may_be_tree(self, line: Line) -> bool:
        """A name alone, or with a figure as in "Outlook: 0.247", is some other output."""
        if line.children or len(line.words) > 2:
            return True
        return len(line.words) == 2 and self._is_value(line.words[1])

    def _is_value(self, word: str) -> bool:
        return fold(word) in self.splitter.known or not parse_number(word)

    def _tree(self, lines: list[Line]) -> Nested:
        tree: dict[str, Any] = {}
        pending: list[tuple[list[str], Line]] = [([], line) for line in reversed(lines)]
        while pending:
            above, line = pending.pop()
            # A line may repeat the column that the line above it named.
            repeats = len(above) % 2 == 1 and len(line.words) > 1 and line.words[0] == above[-1]
            words = above + (line.words[1:] if repeats else line.words)
            pending += [(words, child) for child in reversed(line.children)]
            if not line.children:
                self._add_leaf(tree, words, line)
                self.leaf_lines.setdefault(fold(words[0]), set()).add(line)
        return tree

    def _add_leaf(self, tree: dict[str, Any], words: list[str], line: Line) -> None:
        *way, leaf = words
        if len(way) % 2 == 1 and fold(way[-1]) not in self.names:
            way.pop()  # the class column's name, as in THEN Play = Yes
        if not way or len(way) % 2 == 1:
            raise _unreadable(line)
        check_depth(len(way) // 2)
        level = tree
        for at, word in enumerate(way[:-1]):
            is_column = at % 2 == 0
            if is_column and level and word not in level:  # a node asks about one column
                raise _unreadable(line)
            level = level.setdefault(word, {})
            if not isinstance(level, dict):
                raise _unreadable(line)
        is_null = leaf == "null" and not self.target.has_value(leaf)
        label = None if is_null or line.text.endswith(" (0.0)") else leaf  # Weka's empty branches
        if level.setdefault(way[-1], label) != label:
            raise _unreadable(line)

    def _has_classes(self, tree: Nested) -> bool:
        """Whether the tree has two leaves or more, and most are classes of the table."""
        leaves = _leaves(tree)
        return len(leaves) > 1 and 2 * sum(map(self.target.has_value, leaves)) > len(leaves)

    def _lone_leaf(self, lines: list[Line]) -> str | None:
        """The class of a tree that is one leaf: its only line, or Weka's ": yes (3.0)"."""
        marked = [line for line in lines if line.text.startswith(": ")]
        found = lines if len(lines) == 1 else marked
        if len(found) == 1 and len(found[0].words) <= 2 and not found[0].children:
            leaf = found[0].words[-1]
            return leaf if self.target.has_value(leaf) else None
        return None


def _leaves(tree: Nested) -> list[str]:
    return [part for part in parts_of(tree) if isinstance(part, str)]


def _unreadable(line: Line) -> DataError:
    return DataError("bad_outline", line=line.number, text=line.text.strip())
