"""What can be told about her functions by reading them."""

import ast

from .source import Source

LOGARITHMS = {"log", "log2", "log10", "ln"}
FILE_READERS = {"open", "read_csv", "loadtxt", "genfromtxt"}
Loop = ast.For | ast.While


def names_in(node: ast.AST) -> set[str]:
    """The variables, functions and attributes that it mentions."""
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return names | {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}


def reach(source: Source, name: str) -> set[str]:
    """The names that a function mentions, and those of every function that it leads to."""
    reached: set[str] = set()
    pending = [name]
    while pending:
        if function := source.functions.get(pending.pop()):
            new = names_in(function) - reached
            reached |= new
            pending += new
    return reached


def parameters(function: ast.FunctionDef) -> tuple[list[str], int]:
    """Their names, and how many of them have no default."""
    names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    return names, len(names) - len(function.args.defaults)


def is_empty(function: ast.FunctionDef) -> bool:
    """Whether it has still to be written."""
    return all(
        isinstance(statement, ast.Pass | ast.Raise)
        or (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        for statement in function.body
    )


def returns_in_loop(function: ast.FunctionDef) -> bool:
    loops = [node for node in ast.walk(function) if isinstance(node, Loop)]
    return any(isinstance(node, ast.Return) for loop in loops for node in ast.walk(loop))


def returns_several(function: ast.FunctionDef) -> bool:
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    return any(isinstance(node.value, ast.Tuple) for node in returns)


def keeps_a_sum(function: ast.FunctionDef) -> bool:
    """Whether an outer loop adds to a variable that it never sets afresh."""
    for loop in (node for node in function.body if isinstance(node, Loop)):
        added: set[str] = set()
        reset: set[str] = set()
        for node in ast.walk(loop):
            match node:
                case ast.AugAssign(target=ast.Name(id=name)):
                    added.add(name)
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    (added if name in names_in(value) else reset).add(name)
        if added - reset:
            return True
    return False


def may_name_the_class(source: Source) -> bool:
    """Whether her list of names may end with the class's, to judge by her own table."""
    widths, lengths = set(), set()
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.List) and node.value.elts:
            first = node.value.elts[0]
            if isinstance(first, ast.List):
                widths.add(len(first.elts))
            elif isinstance(first, ast.Constant) and isinstance(first.value, str):
                lengths.add(len(node.value.elts))
    if widths and lengths:
        return not any(width - 1 in lengths for width in widths)
    return bool(FILE_READERS & names_in(source.tree))
