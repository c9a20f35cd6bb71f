"""Adds two things to a program before it runs: a count of its steps, and a watch on its calls."""

import ast

TICK = "__tick__"
WATCH = "__watch__"


def instrument(tree: ast.AST) -> None:
    """Puts a call of TICK in every loop, and WATCH as the innermost decorator of every function.

    Counting steps, and not seconds, makes an endless loop stop at the same place everywhere.
    """
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, ast.copy_location(ast.Expr(_tick()), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick())
        elif isinstance(node, ast.FunctionDef):
            node.decorator_list.append(ast.copy_location(ast.Name(WATCH, ast.Load()), node))
    ast.fix_missing_locations(tree)


def _tick() -> ast.expr:
    return ast.Call(ast.Name(TICK, ast.Load()), [], [])
