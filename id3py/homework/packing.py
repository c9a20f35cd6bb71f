"""JSON that has been compressed, to fit in a link or a code."""

import json
import zlib
from typing import Any

from ..safe_json import shallow_json

MOST_UNPACKED = 2_000_000  # bytes


def unpack(data: bytes) -> Any:
    """The value, or None if the bytes are cut off or changed. Whatever follows them is let be."""
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(data, MOST_UNPACKED).decode()
    except (zlib.error, UnicodeError):
        return None
    return shallow_json(text) if inflater.eof else None


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 9)
