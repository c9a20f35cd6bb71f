"""Right programs of different shapes, their versions with one bug, and the truth about each.

The truth comes from a caller that was written for that program, and from the plain ID3 here. It
shares no code with the checker.
"""

import ast
import contextlib
import io
import signal
from collections import Counter
from copy import deepcopy
from functools import cache
from math import log2
from random import Random

import numpy as np
import pandas as pd

from tests.planted import program

SWAPS = {
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Gt: ast.Lt, ast.NotIn: ast.In, ast.In: ast.NotIn,
    ast.Lt: ast.Gt, ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.FloorDiv,
    ast.Or: ast.And, ast.And: ast.Or,
}  # fmt: skip
OTHER_NAMES = {"max": "min", "min": "max", "argmax": "argmin", "argmin": "argmax"}
OTHER_NAMES |= {"append": "extend", "extend": "append", "sum": "max", "log2": "sqrt"}


def changes_of(node):
    """The other things that a student might have written in place of this node."""
    match node:
        case ast.Compare(ops=[op]) if type(op) in SWAPS:
            yield ast.Compare(node.left, [SWAPS[type(op)]()], node.comparators)
            if isinstance(op, ast.Eq) and not isinstance(node.comparators[0], ast.Constant):
                yield ast.Compare(node.left, [ast.Is()], node.comparators)
        case ast.BinOp(op=op) if type(op) in SWAPS:
            yield ast.BinOp(node.left, SWAPS[type(op)](), node.right)
            yield node.right
        case ast.BoolOp(values=values):
            yield ast.BoolOp(SWAPS[type(node.op)](), values)
            yield values[0]
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=int(value)):
            yield ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.Name(id=name, ctx=ast.Load()) if name in OTHER_NAMES:
            yield ast.Name(OTHER_NAMES[name], ast.Load())
        case ast.Attribute(attr=name) if name in OTHER_NAMES:
            yield ast.Attribute(node.value, OTHER_NAMES[name], ast.Load())
        case ast.Return(value=value):
            yield ast.Expr(value)
        case ast.AugAssign(target=target, value=value):
            yield ast.Assign([target], value)
        case ast.If() | ast.Delete() | ast.Expr(value=ast.Call()):
            yield ast.Pass()
        case ast.For(body=body):
            yield ast.For(node.target, node.iter, [*body, ast.Break()], [])


def mutants(source):
    """Each version with one change, and the name of the function that was changed."""

    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            return new if node is old else self.generic_visit(node)

    tree = ast.parse(source)
    owners = {}
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            owners |= dict.fromkeys(map(id, ast.walk(function)), function.name)
    for at, node in enumerate(ast.walk(tree)):
        for choice in range(len(list(changes_of(node))) if id(node) in owners else 0):
            copy = deepcopy(tree)
            old = list(ast.walk(copy))[at]
            new = list(changes_of(old))[choice]
            yield owners[id(node)], ast.unparse(ast.fix_missing_locations(Replacer().visit(copy)))


def nested(node, names, column, children, label):
    """A tree of objects or tagged dicts as a nested dict."""
    if not children(node):
        return label(node)
    name = column(node) if column(node) in names else names[column(node)]
    below = children(node).items()
    return {name: {key: nested(one, names, column, children, label) for key, one in below}}


def by_names(builder, classifier, order="tree names row"):
    def call(scope, rows, names):
        tree = scope[builder](rows, list(names))

        def classify(row):
            given = {"tree": tree, "names": list(names), "row": row}
            return scope[classifier](*(given[part] for part in order.split()))

        return tree, classify if classifier else None

    return call


def records(rows, names, target):
    return [dict(zip([*names, target], row)) for row in rows]


def call_methods(scope, rows, names):
    model = scope["ID3"]()
    tree = model.create_tree(rows, list(names))
    return tree, lambda row: model.classify(tree, list(names), row)


def call_classes(scope, rows, names):
    root = scope["build_tree"](rows, list(names))
    tree = nested(root, names, lambda n: n.column, lambda n: n.children, lambda n: n.label)
    return tree, lambda row: scope["predict"](root, list(names), row)


def call_fitting(scope, rows, names):
    model = scope["DecisionTree"]()
    model.fit(np.array([row[:-1] for row in rows]), np.array([row[-1] for row in rows]))
    tree = nested(model.root, names, lambda n: n.feature, lambda n: n.children, lambda n: n.label)
    return tree, lambda row: model.predict(np.array([rows[0][:-1], row]))[1]


def call_tagged(scope, rows, names):
    root = scope["learn"](records(rows, names, "play"), list(names))
    parts = (lambda n: n["attribute"], lambda n: n.get("branches"), lambda n: n["label"])
    return nested(root, names, *parts), lambda row: scope["predict"](root, dict(zip(names, row)))


def call_x_and_y(scope, rows, names):
    cells, labels = [row[:-1] for row in rows], [row[-1] for row in rows]
    root = scope["create_tree"](cells, labels, list(range(len(names))))
    parts = (
        lambda n: next(iter(n)),
        lambda n: isinstance(n, dict) and next(iter(n.values())),
        lambda n: n,
    )
    return nested(root, names, *parts), lambda row: scope["classify"](root, row)


def call_frame(scope, rows, names):
    frame = pd.DataFrame(rows, columns=[*names, "goal"])
    return scope["grow_tree"](frame, list(names), "goal"), None


CALLERS = {
    "tutorial": by_names("createTree", "classify"),
    "modern": by_names("create_tree", "classify"),
    "renamed": by_names("grow", "guess"),
    "keeping": by_names("grow", "answer", "row tree names"),
    "arrays": lambda scope, rows, names: (scope["build_tree"](np.array(rows), list(names)), None),
    "records": lambda s, rows, names: (s["id3"](records(rows, names, "y"), "y", list(names)), None),
    "methods": call_methods,
    "classes": call_classes,
    "fitting": call_fitting,
    "tagged": call_tagged,
    "x_and_y": call_x_and_y,
    "frame_right": call_frame,
}


def right_program(name):
    """Without the tutorial's last lines, which need a file and a plotting package."""
    source = program(name).replace("import matplotlib.pyplot as plt\nimport treePlotter\n", "")
    return source.partition("def storeTree")[0]


def bits(rows):
    counts = Counter(row[-1] for row in rows).values()
    return sum(count / len(rows) * log2(len(rows) / count) for count in counts)


def parts_by(rows, at):
    return {row[at]: [other for other in rows if other[at] == row[at]] for row in rows}


def gain_of(rows, at):
    return bits(rows) - sum(len(part) * bits(part) for part in parts_by(rows, at).values()) / len(
        rows
    )


def best_of(rows, left):
    gains = {at: gain_of(rows, at) for at in left}
    return [at for at in left if gains[at] > max(gains.values()) - 1e-9]


def always_gains(rows, left):
    """Whether the tree never meets a zero gain, for which the book's own code has no answer."""
    if bits(rows) == 0 or not left:
        return True
    return all(
        gain_of(rows, at) > 0.001
        and all(always_gains(part, left - {at}) for part in parts_by(rows, at).values())
        for at in best_of(rows, left)
    )


def is_id3_tree(tree, rows, names, left):
    counts = Counter(row[-1] for row in rows)
    if len(counts) == 1 or not left:
        return isinstance(tree, str) and counts[tree] == max(counts.values())
    ((name, branches),) = tree.items()
    at = names.index(name)
    parts = parts_by(rows, at)
    if at not in best_of(rows, left) or set(branches) != set(parts):
        return False
    return all(is_id3_tree(branches[key], parts[key], names, left - {at}) for key in parts)


@cache
def truth_tables():
    random, tables = Random(2027), []
    while len(tables) < 120:
        width, classes = random.randint(1, 4), ["cat", "ant", "bee"][: random.randint(2, 3)]
        kinds = [["on", "off", "half"][: random.randint(2, 3)] for _ in range(width)]
        rows = [
            [*map(random.choice, kinds), random.choice(classes)]
            for _ in range(random.randint(2, 14))
        ]
        if bits(rows) and always_gains(rows, set(range(width))):
            tables.append((rows, [f"c{at}" for at in range(width)]))
    return tables


def walk(tree, names, row):
    while isinstance(tree, dict):
        ((name, branches),) = tree.items()
        tree = branches[row[names.index(name)]]
    return tree


def behaves_rightly(name, source):
    """Whether this version grows a right tree for every table, and classifies its rows by it."""

    def give_up(*_):
        raise TimeoutError

    def fresh(rows):
        return [["".join(cell) for cell in row] for row in rows]

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 4)
    try:
        with contextlib.redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
            exec(source, scope := {"__name__": "program"})
            for rows, names in truth_tables()[:: 4 if name == "frame_right" else 1]:
                tree, classify = CALLERS[name](scope, fresh(rows), names)
                if not is_id3_tree(tree, rows, names, set(range(len(names)))):
                    return False
                for row in fresh(rows) if classify else ():
                    if classify(row[:-1]) != walk(tree, names, row):
                        return False
    except Exception:
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    return True
