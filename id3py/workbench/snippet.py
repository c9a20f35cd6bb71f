"""A Python program that gives what the page shows now."""

from dataclasses import fields

from ..learn.options import Options
from .lesson import Lesson

INLINE = 20_000  # longer pasted text is read from a file


def snippet(lesson: Lesson) -> str:
    lines = ["import id3py", ""]
    if lesson.given is None:
        lines += [
            f"table = {_read(lesson, 'data', _reading(lesson))}",
            f"tree = id3py.fit({_fit(lesson)})",
        ]
    elif lesson.given.root.counts:
        lines.append(f"tree = id3py.load_tree({lesson.file_names.get('data', 'tree.json')!r})")
    else:
        lines.append(f"tree = id3py.Tree.from_dict({lesson.given.to_dict()!r})")
    lines.append("print(tree.to_dict())")
    if lesson.fields["rows"].strip():
        lines.append(f"print(tree.classify_all({_rows(lesson, 'rows', 'tree')}))")
    return "\n".join(lines)


def _source(lesson: Lesson, field: str) -> tuple[bool, str]:
    """Whether the field is to be read from a file, and its name or its text as a literal."""
    source = lesson.fields[field]
    if not isinstance(source, str):
        return True, repr(lesson.file_names[field])
    if len(source) > INLINE:
        return True, repr(f"{field}.csv")
    return False, "\n" + "".join(f"    {line!r}\n" for line in source.splitlines(keepends=True))


def _read(lesson: Lesson, field: str, arguments: dict[str, object]) -> str:
    from_file, source = _source(lesson, field)
    if not from_file:
        arguments = {
            name: it for name, it in arguments.items() if name not in ("encoding", "sheet")
        }
    more = "".join(f", {name}={value!r}" for name, value in arguments.items())
    if more and not from_file:
        source, more = source.rstrip("\n"), ",\n    " + more[2:] + ",\n"
    return f"id3py.{'read' if from_file else 'parse'}_table({source}{more})"


def _rows(lesson: Lesson, field: str, like: str) -> str:
    from_file, source = _source(lesson, field)
    return f"id3py.{'read' if from_file else 'parse'}_rows({like}, {source})".replace(
        ", \n", ",\n", 1
    )


def _reading(lesson: Lesson) -> dict[str, object]:
    table = lesson.table
    chosen = {name: it for name, it in lesson.fields["reading"].items() if it is not None}
    if "target" in chosen:
        chosen["target"] = table.target
    roles = {name: role for name, role in lesson.fields["roles"] if name in table.names}
    return chosen | ({"roles": roles} if roles else {})


def _fit(lesson: Lesson) -> str:
    options, default = lesson.options, Options()
    arguments = ["table"]
    for name in (option.name for option in fields(Options)):
        if (value := getattr(options, name)) != getattr(default, name):
            text = _rows(lesson, name, "table") if name == "validation" else repr(value)
            arguments.append(f"{name}={text}")
    return ", ".join(arguments)
