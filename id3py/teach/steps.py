"""The recursion, and then the pruning, one step at a time."""

from dataclasses import dataclass

from ..learn.options import MARGIN
from ..rounding import percent
from ..tree.model import PruneStep, Tree
from ..tree.nested import fork_text, nested_text
from ..tree.nodes import Node, Path, find
from ..tree.outline import weight_text
from .working import Explorer
from .writer import Writer

# Lines of the pseudocode, which the catalogue holds under "steps.code".
CALL, ONE_CLASS, NO_SPLIT, CHOOSE, RECURSE, RETURN = 0, 1, 2, 3, 5, 6


@dataclass
class Step:
    path: Path
    line: int  # of the pseudocode
    sentence: str
    newest: Node  # the last node that exists so far
    returned: str | None  # for a return: the nested dict that is handed back
    so_far: str  # the whole nested dict, with … where a call has not yet returned

    @property
    def is_call(self) -> bool:
        return self.line in (CALL, RECURSE)


class Recursion:
    """The steps that grow a tree. Each is worded only when it is asked for."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self._events: list[tuple[int, Path, Node]] = []
        self._add(explorer.training.tree.root, ())

    def __len__(self) -> int:
        return len(self._events)

    def step(self, index: int, writer: Writer) -> Step:
        line, path, newest = self._events[index]
        working = self.explorer.at(path)
        node, split = working.node, working.node.grown
        returned = (
            nested_text(node, with_pruned=True) if line in (ONE_CLASS, NO_SPLIT, RETURN) else None
        )
        if line in (CALL, RECURSE):
            key = "step.call" if path else "step.start"
            sentence = writer.say(key, rule=writer.rule(working), rows=writer.class_counts(working))
        elif split is None:
            sentence = " ".join(writer.outcome(working))
        elif line == CHOOSE:
            sentence = writer.choice(working, split.feature.name, split.forced)[0]
        else:
            sentence = writer.say("step.return" if path else "step.done", column=split.feature.name)
        here = returned or (fork_text(split, ["…"]) if split and line == CHOOSE else "…")
        return Step(path, line, sentence, newest, returned, self._so_far(path, here))

    def _add(self, node: Node, path: Path) -> Node:
        """Add the steps for one call, and return the last node that it makes."""
        self._events.append((RECURSE if path else CALL, path, node))
        if node.grown is None:
            self._events.append((ONE_CLASS if node.reason == "one_class" else NO_SPLIT, path, node))
            return node
        self._events.append((CHOOSE, path, node))
        for key, child in node.grown.branches.items():
            newest = self._add(child, (*path, (node.grown.feature.name, key)))
        self._events.append((RETURN, path, newest))
        return newest

    def _so_far(self, path: Path, text: str) -> str:
        trail = find(self.explorer.training.tree.root, path)
        for (_, parent), (_, key) in reversed(list(zip(trail, path))):
            assert parent.grown is not None
            parts = []
            for other, child in parent.grown.branches.items():
                parts.append(f"{other!r}: {text if other == key else nested_text(child, True)}")
                if other == key:
                    break
            text = fork_text(parent.grown, parts)
        return text


def prune_sentence(step: PruneStep, total: int | None, writer: Writer) -> str:
    """One pruning step in words. `total` is the number of validation rows, if any were used."""

    def figure(value: float) -> str:
        if total is None:
            return writer.figure(value)
        return f"{weight_text(value)}/{total} ({percent(value / total)})"

    key = f"prune.{step.decision}" if total is not None else f"prune.estimate_{step.decision}"
    if total is None and step.decision == "prune" and step.after > step.before + MARGIN:
        key = "prune.no_better"
    before, after = figure(step.before), figure(step.after)
    return writer.say(key, column=step.column, label=step.node.label, before=before, after=after)


def pruned_after(tree: Tree, index: int) -> list[Node]:
    """The forks that stand as leaves once pruning step `index` is done."""
    done, later = tree.pruning[: index + 1], tree.pruning[index + 1 :]
    undecided = [step.node for step in later if step.decision in ("split", "stop")]
    return [step.node for step in done if step.decision in ("prune", "stop")] + undecided
