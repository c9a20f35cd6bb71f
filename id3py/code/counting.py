"""Makes her code count its steps, so that an endless loop ends at the same place everywhere."""

import ast

TICK = "__tick__"


def count_steps(tree: ast.AST) -> None:
    """Puts a call of TICK, which returns True, in every loop and every function."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(_tick()), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick())
    ast.fix_missing_locations(tree)


def _tick() -> ast.expr:
    return ast.Call(ast.Name(TICK, ast.Load()), [], [])
