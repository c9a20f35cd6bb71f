"""The script that the child process runs. It imports this very copy of id3py.

The folder that holds id3py is often site-packages. If that folder went on PYTHONPATH, its packages
would hide the standard library's, so id3py alone is loaded from there.
"""

import importlib.util
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    location = Path(__file__).resolve().parents[1] / "__init__.py"
    spec = importlib.util.spec_from_file_location("id3py", location)
    assert spec is not None and spec.loader is not None
    sys.modules["id3py"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    runpy.run_module("id3py.code.session", run_name="__main__")
