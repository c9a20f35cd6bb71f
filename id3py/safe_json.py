"""Reads JSON from outside. Deep nesting in `json` itself would end the browser's Python."""

import json
import re
from typing import Any

DEEPEST = 8


def shallow_json(text: str) -> Any:
    """The value; None if the text is not JSON, or nests more deeply than any of our formats."""
    brackets = re.sub(r'"(?:[^"\\]|\\.)*+"|[^"\[\]{}]++', "", text)
    for _ in range(DEEPEST):
        brackets = brackets.replace("[]", "").replace("{}", "")
    try:
        return None if brackets else json.loads(text.lstrip("\ufeff"))
    except ValueError:
        return None
