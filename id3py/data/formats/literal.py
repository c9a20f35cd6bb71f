"""Finds the lists and dicts in Python or JSON text. Nothing is ever run.

`ast.literal_eval` alone will not do. It refuses a whole tutorial file, NumPy's `np.str_('a')` and
trees over 100 levels deep, and it needs a hundred times the text's size in memory.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, cast

from ...limits import MAX_DEPTH, MAX_ROWS, surely_too_many_rows
from ...messages import DataError
from ...quiet import warnings_ignored
from .counting import check_run

GAP = r"[ \t\r\n]*+"
PLAIN = r"""(?:'[^'"\\\x00-\x1f]*+'|"[^'"\\\x00-\x1f]*+"|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]++)?+)"""
COMMENT = r"""\#.*+|//.*+|\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''"""  # or a docstring
TEXT = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+"|[‘“][^’”\n]{0,999}+[’”]"""
TOKEN = re.compile(
    rf"{COMMENT}|,\s*+dtype=[^)\n]*+"  # NumPy prints the type after an array
    rf"|[uUb]?(?P<text>{TEXT})"
    # A whole row of plain cells is one token, which `json` reads ten times as fast.
    # A column that is past the row limit is not, so that it is counted before it is read.
    rf"|(?P<row>\[{GAP}(?:{PLAIN}{GAP},{GAP}){{1,{MAX_ROWS}}}+{PLAIN}{GAP}\])"
    r"|(?P<open>[\[{(])|(?P<close>[\]})])|(?P<comma>[,，])|(?P<colon>[:：])"
    # A call that only wraps a value, as Python prints these types.
    r"|(?P<call>(?:np\.|numpy\.)(?:str_|bool_?|u?int\d*|float\d*|array)\(|array\(|OrderedDict\("
    r"|defaultdict\((?:<[^\n]{0,200}?>|\w++),)"
    r"|(?P<word>[-+]?[\w.]++(?:(?<=[0-9][eE])[-+][0-9]+)?+\(?)|(?P<other>\S)"
)
NUMBER = re.compile(r"([-+]?(?:[0-9]{1,40}\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)L?")
WORDS = {"true": True, "false": False, "none": None, "null": None, "nan": None, "np.nan": None}
CLOSERS = {"[": "]", "{": "}", "(": ")"}  # any call ends as "(" does

# These only find where an item ends, which is all that counting needs.
BARE = r"""[^\[\]{}()'"‘“#/]"""
FLAT = rf"[\[{{(](?:{BARE}++|{COMMENT}|{TEXT})*+[\]}})]"
NESTED = rf"[\[{{(](?:{BARE}++|{COMMENT}|{TEXT}|{FLAT})*+[\]}})]"  # np.str_('a') may be a cell
NO_CELL = rf"""(?:(?:{TEXT}):\s*+)?+(?:null|None|NaN|nan|""|'')"""
EMPTY = rf"(?:{NO_CELL}|[\[{{(](?:[\s,]++|{NO_CELL})*+[\]}})])"  # an empty row is no row
BETWEEN = rf"(?:[\s,，]++|{COMMENT}|{EMPTY})*+"
LIST_ITEM = rf"{BETWEEN}(?:{NESTED}|{COMMENT}|{TEXT}|(?:(?![,，]){BARE})++)++[,，]"
LINE_ITEM = rf"{BETWEEN}{NESTED}[ \t,，]*+\n"  # as in JSON Lines
LONG_LIST = 1_000  # once this many items are read, the rest are counted


@dataclass
class Found:
    """One outermost list or dict: its value, or else where it stops making sense."""

    start: int
    value: object = None
    end: int = 0
    fault: int | None = None


@dataclass(slots=True)
class _Bracket:
    opener: str
    start: int
    items: list[object] = field(default_factory=list)
    awaited: str = ""  # the punctuation that must come before the next item


def find_literals(text: str) -> Iterator[Found]:
    """Each outermost [...] or {...}, and each (...) that is not a call, in order."""
    tokens = TOKEN.finditer(text)
    firsts = (token for token in tokens if token.lastgroup in ("open", "row"))
    for count, first in enumerate(firsts, 1):
        if count == LONG_LIST:
            _check_rest(LINE_ITEM, text, 0, first.start())
        yield _read(first, tokens)


def literal_at(text: str, start: int) -> Found:
    """The list, dict or wrapped value that opens at `start`."""
    tokens = TOKEN.finditer(text, start)
    return _read(next(tokens), tokens)


def fault_error(text: str, position: int) -> DataError:
    """The refusal of a list or dict that goes wrong at `position`."""
    start = text.rfind("\n", 0, position) + 1
    near = text[max(start, position - 20) : position + 30].split("\n")[0]
    return DataError("bad_literal", line=text.count("\n", 0, position) + 1, text=near.strip())


def _read(first: re.Match[str], tokens: Iterator[re.Match[str]]) -> Found:
    """Read up to the bracket that closes `first`, with a stack so that depth is safe."""
    if first.lastgroup == "row":
        return Found(first.start(), _scalar("row", first[0]), first.end())
    stack = [_Bracket(first[0], first.start())]
    token = first
    for token in tokens:
        kind, top = token.lastgroup, stack[-1]
        if kind is None:
            continue
        if kind == top.awaited:
            top.awaited = ""
            continue
        try:
            if kind == "close":
                value = _close(stack.pop(), token[0])
                if not stack:
                    return Found(first.start(), value, token.end())
            elif top.awaited or len(stack) > 2 * MAX_DEPTH + 4:
                break
            elif kind in ("open", "call"):
                stack.append(_Bracket(token[0], token.start()))
                continue
            else:
                value = _scalar(kind, token[kind])
        except (ValueError, TypeError):
            break
        top = stack[-1]
        top.items.append(value)
        if len(top.items) == LONG_LIST:
            _check_rest(LIST_ITEM, token.string, top.start, token.end())
        top.awaited = "colon" if top.opener == "{" and len(top.items) % 2 else "comma"
    return Found(first.start(), fault=token.start())


def _check_rest(item: str, text: str, start: int, reached: int) -> None:
    """Refuse a list that has too many items after the first ones, from `start` to `reached`."""
    room = (len(text) - reached) * LONG_LIST // (reached - start)  # for so many more like them
    if 2 * room > surely_too_many_rows():  # later items may be shorter
        check_run(item, text, reached)


def _close(bracket: _Bracket, closer: str) -> object:
    if closer != CLOSERS.get(bracket.opener, ")"):
        raise ValueError(closer)
    if bracket.opener == "{":
        pairs = dict(zip(bracket.items[::2], bracket.items[1::2], strict=True))
        if 2 * len(pairs) < len(bracket.items):
            raise ValueError("a key is repeated")
        return pairs
    if bracket.opener in CLOSERS:
        return bracket.items
    (wrapped,) = bracket.items
    is_pairs = bracket.opener == "OrderedDict(" and isinstance(wrapped, list)
    return dict(cast(list[Any], wrapped)) if is_pairs else wrapped


def _scalar(kind: str, text: str) -> object:
    if kind == "row":
        return json.loads(text.replace("'", '"'))
    if kind == "text":
        return _unescape(text) if "\\" in text else text[1:-1]
    if number := NUMBER.fullmatch(text):  # Python 2 prints an L after some
        return int(number[1]) if number[1].lstrip("+-").isdigit() else float(number[1])
    word = text.lower().replace("np.true_", "true").replace("np.false_", "false")
    if word not in WORDS:
        raise ValueError(text)
    return WORDS[word]


def _unescape(quoted: str) -> str:
    import ast  # only needed here, and slow to load in the browser

    try:
        return str(json.loads(quoted))
    except ValueError:
        pass
    with warnings_ignored("<unknown>"):  # Python's, about an escape such as \d
        try:
            text = str(ast.literal_eval(quoted))
        except SyntaxError as error:
            raise ValueError(quoted) from error
    with contextlib.suppress(UnicodeError):  # Python 2 prints Chinese as its bytes in UTF-8
        return text.encode("latin-1").decode()
    return text
