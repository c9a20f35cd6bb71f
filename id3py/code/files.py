"""A program in a file: Python's text, or the code cells of a notebook."""

import json
import re

from ..data.formats import decode
from ..limits import check_program
from ..messages import DataError

NOTEBOOK = re.compile(r'\s*\{\s*"(cells|metadata|nbformat)"')


def program_in(data: bytes, encoding: str | None = None) -> str:
    text = decode(data, encoding)[0].replace("\r\n", "\n")
    if NOTEBOOK.match(text):
        try:
            cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
            text = "\n\n".join("".join(cell["source"]) for cell in cells)
        except (ValueError, LookupError, TypeError):
            raise DataError("code_notebook") from None
    check_program(text)
    return text
