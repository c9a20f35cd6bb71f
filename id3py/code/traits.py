"""What can be told about a program's functions by reading them."""

import ast
import re
from functools import cached_property
from types import UnionType

from .source import Source

LOGARITHMS = {"log", "log2", "log10", "ln", "xlogy"}
Loop = ast.For | ast.While


class Outline:
    """The functions, methods and classes of a program by their bare names, and who calls whom."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes: dict[str, list[ast.AST]] = {}
        self.classes: set[str] = set()
        for node in ast.walk(source.tree):
            match node:
                case ast.FunctionDef(name=name) if name != "__init__":
                    self.nodes.setdefault(name, []).append(node)
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                    self.nodes.setdefault(name, []).append(node.value)
                case ast.ClassDef(name=name, body=body):
                    self.classes.add(name)
                    # To call a class is to call its __init__.
                    self.nodes[name] = [
                        part for part in body if getattr(part, "name", "") == "__init__"
                    ]
        self.mentions = {
            name: set().union(*map(names_in, nodes)) for name, nodes in self.nodes.items()
        }
        self.top_level_names = names_in(source.tree)
        self._reached: dict[str, set[str]] = {}

    def reach(self, name: str) -> set[str]:
        """The names that a function mentions, and those of every function that it leads to."""
        if name not in self._reached:
            reached: set[str] = set()
            pending = [name]
            while pending:
                new = self.mentions.get(pending.pop(), set()) - reached
                reached |= new
                pending += new
            self._reached[name] = reached
        return self._reached[name]

    def family(self, name: str) -> list[str]:
        """The function, and all of the program's functions that it leads to."""
        return [other for other in self.nodes if other == name or other in self.reach(name)]

    @cached_property
    def logarithms(self) -> set[str]:
        """The names that stand for a logarithm here. SciPy's `entropy` holds one."""
        names = set(LOGARITHMS)
        for node in ast.walk(self.source.tree):
            if isinstance(node, ast.alias) and node.name in (*LOGARITHMS, "entropy"):
                names.add(node.asname or node.name)
        if "scipy" in self.source.imports:
            names.add("entropy")
        return names

    def has_logarithm(self, name: str) -> bool:
        return bool(self.mentions.get(name, set()) & self.logarithms)

    def leads_to_logarithm(self, name: str) -> bool:
        return bool(self.reach(name) & self.logarithms)

    def is_recursive(self, name: str) -> bool:
        return name in self.reach(name)

    def grows_trees(self, name: str) -> bool:
        """Whether this is the recursion at the heart of a builder."""
        return self.is_recursive(name) and self.leads_to_logarithm(name)

    def has(self, name: str, kind: type[ast.AST] | UnionType) -> bool:
        return any(isinstance(part, kind) for part in self.parts(name))

    def parts(self, name: str) -> list[ast.AST]:
        return [part for node in self.nodes.get(name, []) for part in ast.walk(node)]

    def definition(self, name: str) -> ast.FunctionDef | None:
        nodes = [node for node in self.nodes.get(name, []) if isinstance(node, ast.FunctionDef)]
        return max(nodes, key=lambda node: node.lineno, default=None)

    def returns_a_value(self, name: str) -> bool:
        return any(isinstance(part, ast.Return) and part.value for part in self.parts(name))

    def is_answer_used(self, name: str) -> bool:
        """Whether the program anywhere does something with what this function returns."""
        parts = list(ast.walk(self.source.tree))
        thrown_away = [part.value for part in parts if isinstance(part, ast.Expr)]
        calls = [part for part in parts if isinstance(part, ast.Call) and called_name(part) == name]
        return any(call not in thrown_away for call in calls)

    def fields_set_from(self, method: str) -> list[str]:
        """The fields in which a script stores its answer, as in `model.tree = model.fit(X, y)`."""
        script: list[ast.stmt] = [
            node for node in self.source.tree.body if not isinstance(node, ast.ClassDef)
        ]
        fields = []
        for part in ast.walk(ast.Module(script, [])):
            match part:
                case ast.Assign(
                    targets=[ast.Attribute(value=ast.Name(id=holder), attr=field)],
                    value=ast.Call(func=ast.Attribute(value=ast.Name(id=caller), attr=called)),
                ) if called == method and holder == caller:
                    fields.append(field)
        return fields

    def subtracts_sets(self, name: str) -> bool:
        """Whether a function's family takes something out of a collection as only a set allows."""
        for member in self.family(name):
            for part in self.parts(member):
                match part:
                    case ast.BinOp(op=ast.Sub(), right=taken) if _is_set(taken):
                        return True
                    case ast.AugAssign(op=ast.Sub(), value=taken) if _is_set(taken):
                        return True
        return bool(self.reach(name) & {"difference", "difference_update", "discard"})

    def words_in(self, name: str) -> set[str]:
        """The function's own name, and those of its variables."""
        return {name, *(part.id for part in self.parts(name) if isinstance(part, ast.Name))}

    def literals(self, name: str) -> list[str]:
        """The short texts that a function's family uses as keys, compares with or returns."""
        found: list[ast.AST | None] = []
        for part in (part for member in self.family(name) for part in self.parts(member)):
            match part:
                case ast.Subscript(slice=ast.Tuple(elts=keys)) | ast.Dict(keys=keys):
                    found += keys
                case ast.Subscript(slice=key) | ast.Return(value=key) | ast.Assign(value=key):
                    found.append(key)
                case ast.Compare(left=left, comparators=others):
                    found += [left, *others]
                case ast.IfExp(body=body, orelse=other):
                    found += [body, other]
                case ast.Call(args=[first, *_]) if called_name(part) not in ("print", "format"):
                    found.append(first)
                case ast.arguments(defaults=defaults):
                    found += defaults
        texts = [part.value for part in found if isinstance(part, ast.Constant)]
        return list(dict.fromkeys(text for text in texts if isinstance(text, str) and text.strip()))

    def outer_names(self, name: str) -> set[str]:
        """The variables that a function's family reads from outside itself."""
        outer: set[str] = set()
        for member in self.family(name):
            parts = self.parts(member)
            names = [part for part in parts if isinstance(part, ast.Name)]
            local = {part.id for part in names if isinstance(part.ctx, ast.Store)}
            local |= {part.arg for part in parts if isinstance(part, ast.arg)}
            for part in parts:
                if isinstance(part, ast.Global):
                    local -= set(part.names)
            outer |= {part.id for part in names} - local
        return outer


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


def _is_set(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return called_name(node) in ("set", "frozenset")
    return isinstance(node, ast.Set | ast.SetComp)


def simple(name: str) -> str:
    """A name in lower case and without underscores, as names are compared."""
    return name.lower().replace("_", "")


def is_named(name: str, pattern: str) -> bool:
    return bool(re.search(pattern, simple(name)))


def names_in(node: ast.AST) -> set[str]:
    """The variables, functions and attributes that it mentions, apart from its own variables."""
    parts = list(ast.walk(node))
    names = [part for part in parts if isinstance(part, ast.Name)]
    local = {part.id for part in names if isinstance(part.ctx, ast.Store)}
    local |= {part.arg for part in parts if isinstance(part, ast.arg)}
    # A variable may share its name with a function, as in `entropy = 0`, and is then no call of it.
    found = {part.id for part in names} - local
    found |= {called_name(part) for part in parts if isinstance(part, ast.Call)}
    for part in parts:
        if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Load):
            found.add(part.attr)
    return found


def variables_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def parameters(function: ast.FunctionDef) -> tuple[str, ...]:
    return tuple(parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args))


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


def has_no_set(function: ast.FunctionDef) -> bool:
    """Whether it has none of the usual ways to list each value only once."""
    return not re.search(r"\b(set|unique|Counter)\(|\{", ast.unparse(function))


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
                    (added if name in variables_in(value) else reset).add(name)
        if added - reset:
            return True
    return False
