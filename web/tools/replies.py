"""Writes web/replies.d.ts from the annotations of id3py.workbench, so replies are typed once."""

from collections.abc import Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from id3py.workbench import OPERATIONS

FILE = Path(__file__).parent.parent / "replies.d.ts"
HEAD = "// Written by `python -m web.tools.replies` from id3py/workbench. Do not edit it.\n"
HEAD += "// biome-ignore-all format: it is compared with what the program writes\n\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
PLAIN |= {Any: "unknown"}


def declarations() -> str:
    interfaces: dict[str, str] = {}
    lines = [
        f"  {name}: {spell(get_type_hints(operation)['return'], interfaces)};\n"
        for name, operation in OPERATIONS.items()
    ]
    return (
        HEAD + "".join(interfaces.values()) + f"export interface Replies {{\n{''.join(lines)}}}\n"
    )


def spell(kind: Any, interfaces: dict[str, str]) -> str:
    """The type in TypeScript. Each TypedDict that it needs is added to `interfaces`."""
    if kind in PLAIN:
        return PLAIN[kind]
    if is_typeddict(kind):
        fields = [
            f"  {name}{'?' if name in kind.__optional_keys__ else ''}: {spell(hint, interfaces)};\n"
            for name, hint in get_type_hints(kind).items()
        ]
        interfaces[kind.__name__] = f"export interface {kind.__name__} {{\n{''.join(fields)}}}\n"
        return str(kind.__name__)
    origin, parts = get_origin(kind), [spell(part, interfaces) for part in get_args(kind)]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(parts))
    if origin in (list, Sequence):
        return f"Array<{parts[0]}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    raise TypeError(f"{kind} cannot cross to the page")


if __name__ == "__main__":
    FILE.write_bytes(declarations().encode())
