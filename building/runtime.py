"""Python for the browser: Pyodide and the wheels, compiled to bytecode."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .steps import CACHE, PYODIDE, ROOT, WEB, cached, digest, pip, run

# Loaded only when a file or a program needs them: micropip, and what micropip installs.
WHEELS = {
    "micropip": ["micropip==0.11.1"],
    "chardet": ["chardet==7.8.0"],
    "openpyxl": ["et_xmlfile==2.0.0", "openpyxl==3.1.5"],
    "numpy": ["numpy==2.6.0"],
}
PLATFORM = "pyemscripten_2026_0_wasm32"


def source_wheels() -> list[Path]:
    """Our own wheel, and those that the browser installs beside it."""
    wanted = [pin for pins in WHEELS.values() for pin in pins]
    for_browser = ("--only-binary=:all:", "--python-version=3.14", f"--platform={PLATFORM}")
    theirs = cached(
        CACHE / "wheels",
        str(wanted),
        lambda to: pip("download", "--no-deps", *for_browser, "-d", to, *wanted),
    )
    key = digest(ROOT / "id3py", ROOT / "pyproject.toml", ROOT / "README.md")
    ours = cached(
        CACHE / "id3py",
        key,
        lambda to: pip("wheel", "--no-deps", "--no-build-isolation", "-w", to, ROOT),
    )
    return [*ours.glob("*.whl"), *sorted(theirs.glob("*.whl"))]


def compiled(archive: Path) -> Path:
    """The archive with its Python files as bytecode."""
    key = digest(archive, *sorted(WEB.glob("tools/compile.*")), PYODIDE / "package.json")
    folder = CACHE / "compiled" / archive.name.split("-")[0]
    cached(
        folder,
        key,
        lambda to: run("node", "tools/compile.mjs", archive, to / archive.name, cwd=WEB),
    )
    return folder / archive.name


def publish(site: Path, files: Iterable[Path]) -> str:
    """Copy files into a folder named by their content, so that no cache can mix two releases."""
    files = list(files)
    folder = site / "python" / digest(*files)
    folder.mkdir(parents=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
    return folder.relative_to(site).as_posix() + "/"


def add_runtime(site: Path) -> dict[str, Any]:
    """Add Pyodide and the wheels, and return where the worker finds them."""
    core = [PYODIDE / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")]
    base = publish(site, core)
    archives = map(compiled, [PYODIDE / "python_stdlib.zip", *source_wheels()])
    urls = {
        archive.name.split("-")[0]: publish(site, [archive]) + archive.name for archive in archives
    }
    wheels = {name: [urls[pin.split("==")[0]] for pin in pins] for name, pins in WHEELS.items()}
    first = [base + "pyodide.asm.wasm", urls["python_stdlib.zip"], urls["id3py"]]
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text(encoding="utf-8"))
    return {
        "base": base,
        "stdlib": urls["python_stdlib.zip"],
        "lock": {"info": lock["info"], "packages": {}},
        "wheels": wheels | {"id3py": [urls["id3py"]]},
        "sizes": {url: (site / url).stat().st_size for url in first},
    }
