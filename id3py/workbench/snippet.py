"""A Python program that gives what the page shows now."""

from dataclasses import fields

from ..learn.options import Options
from ..messages import say
from .lesson import Lesson

INLINE = 100_000  # a longer file is read from disk


def snippet(lesson: Lesson) -> str:
    lines = ["import id3py", ""]
    if lesson.given is None:
        lines += [
            f"table = {_read(lesson, 'data', _reading(lesson))}",
            f"tree = id3py.fit({_fit(lesson)})",
        ]
    elif lesson.given.root.counts:
        name = "tree.json" if isinstance(lesson.fields["data"], str) else lesson.file_names["data"]
        lines.append(f"tree = id3py.load_tree({name!r})  # {say(lesson.lang, 'snippet.saved')}")
    else:
        lines.append(f"tree = id3py.Tree.from_dict({lesson.given.to_dict()!r})")
    if lesson.given and lesson.tree is not lesson.given:
        lines.append(f"tree = id3py.prune({_pruning(lesson)})")
    lines.append("print(tree.to_dict())")
    if lesson.fields["rows"].strip():
        lines.append(f"print(tree.classify_all({_rows(lesson, 'rows', 'tree')}))")
    return "\n".join(lines)


def _source(lesson: Lesson, field: str) -> tuple[bool, str]:
    """Whether the field is to be read from a file, and its name or its text as a literal."""
    text, encoding = lesson.decoded(field)
    # Whoever got the lesson as a link has no file, so a short one is written out too.
    if text is None or (encoding and len(text) > INLINE):
        return True, repr(lesson.file_names[field])
    return False, "\n" + "".join(f"    {line!r}\n" for line in text.splitlines(keepends=True))


def _read(lesson: Lesson, field: str, arguments: dict[str, object]) -> str:
    from_file, source = _source(lesson, field)
    if not from_file:
        arguments = {name: value for name, value in arguments.items() if name != "encoding"}
    return f"id3py.{'read' if from_file else 'parse'}_table({_with(source, arguments)})"


def _with(source: str, arguments: dict[str, object]) -> str:
    """The source with keyword arguments after it, on their own line if it has several."""
    more = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    if not more:
        return source
    return f"{source.rstrip()},\n    {more},\n" if "\n" in source else f"{source}, {more}"


def _rows(lesson: Lesson, field: str, like: str) -> str:
    from_file, source = _source(lesson, field)
    if (tab := dict(lesson.fields["sheets"]).get(field)) is not None:
        source = _with(source, {"sheet": tab})
    call = f"id3py.{'read' if from_file else 'parse'}_rows({like}, {source})"
    return call.replace(", \n", ",\n", 1)


def _reading(lesson: Lesson) -> dict[str, object]:
    table = lesson.table
    names = ("target", "separator", "header", "decimal", "encoding", "sheet")
    chosen = {name: lesson.choice(name) for name in names if lesson.choice(name) is not None}
    if "target" in chosen:
        chosen["target"] = table.target
    if "sheet" in chosen:
        chosen["sheet"] = lesson.cells.sheet.tab
    by_column = {field: lesson.by_column(field) for field in ("roles", "spellings")}
    return chosen | {field: choices for field, choices in by_column.items() if choices}


def _pruning(lesson: Lesson) -> str:
    arguments = ["tree"]
    if lesson.uses_validation:
        arguments.append(_rows(lesson, "validation", "tree"))
    arguments.append(f"method={lesson.settings['prune']!r}")
    if "confidence" in lesson.chosen_options:
        arguments.append(f"confidence={lesson.settings['confidence']!r}")
    return ", ".join(arguments)


def _fit(lesson: Lesson) -> str:
    options, default = lesson.options, Options()
    arguments = ["table"]
    for name in (option.name for option in fields(Options)):
        if (value := getattr(options, name)) != getattr(default, name):
            text = _rows(lesson, name, "table") if name == "validation" else repr(value)
            arguments.append(f"{name}={text}")
    return ", ".join(arguments)
