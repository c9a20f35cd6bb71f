"""Builds, serves, tests and benchmarks id3py. It needs only Python and Node.

python3 build.py serve [--port N]   build the site, and serve it on 127.0.0.1
python3 build.py site               write the site to dist/
python3 build.py test [ARGS]        linters, type checkers and tests; ARGS go to pytest alone
python3 build.py bench [ARGS]       time id3py against its peers; see --help
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import argparse
import base64
import contextlib
import functools
import hashlib
import html
import http.server
import json
import os
import shutil
import string
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
WEB, DIST, CACHE, VENV = ROOT / "web", ROOT / "dist", ROOT / ".cache", ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYODIDE = WEB / "node_modules/pyodide"

# What micropip installs in the browser: the first at start-up, the others when a file needs them.
WHEELS = {
    "micropip": ["micropip==0.11.1"],
    "chardet": ["chardet==7.8.0"],
    "openpyxl": ["et_xmlfile==2.0.0", "openpyxl==3.1.5"],
}
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def run(*command: object, cwd: Path = ROOT, capture: bool = False) -> str:
    words = [shutil.which(str(command[0])) or str(command[0]), *map(str, command[1:])]
    output = subprocess.PIPE if capture else None
    done = subprocess.run(words, cwd=cwd, stdout=output, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"build.py: this step failed: {' '.join(words)}")
    return done.stdout or ""


def digest(*parts: Path | str | bytes) -> str:
    """A short name for the content of these files, folders and texts."""
    summary = hashlib.sha256()
    for part in parts:
        if not isinstance(part, Path):
            summary.update(part.encode() if isinstance(part, str) else part)
            continue
        for file in sorted(part.rglob("*")) if part.is_dir() else [part]:
            if file.is_file() and "__pycache__" not in file.parts:
                summary.update(file.relative_to(part).as_posix().encode() + file.read_bytes())
    return summary.hexdigest()[:12]


def cached(folder: Path, key: str, make: Callable[[Path], object]) -> Path:
    """The folder, made afresh by `make` unless it was last made for the same `key`."""
    stamp = folder / ".made-for"
    if not stamp.exists() or stamp.read_text() != key:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(key)
    return folder


def set_up(group: str) -> None:
    """Install the npm packages, and one of pyproject.toml's dependency groups."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("build.py: id3py needs Python 3.11 or later.")
    import tomllib

    for tool in ("node", "npm"):
        if not shutil.which(tool):
            sys.exit(f"build.py: {tool} was not found. Install Node.js 20 or later, with npm.")
    install = functools.partial(
        run, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=WEB
    )
    cached(WEB / "node_modules", digest(WEB / "package-lock.json"), lambda _: install())
    cached(VENV, sys.version + str(ROOT), lambda folder: run(sys.executable, "-m", "venv", folder))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = project["dependency-groups"][group] + project["project"]["dependencies"] * (
        group != "site"
    )
    cached(VENV / f"group-{group}", str(needs), lambda _: pip("install", *needs))


def pip(*arguments: object) -> None:
    run(PYTHON, "-m", "pip", *arguments, "--quiet", "--disable-pip-version-check")


def set_up_browser() -> None:
    """Find Chrome or Chromium, or get one. The tests read its path from ID3PY_BROWSER."""

    def installed() -> str | None:
        return os.environ.get("ID3PY_BROWSER") or next(
            filter(None, map(shutil.which, BROWSERS)), None
        )

    can_apt = hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")
    missing = ["chromium", "fonts-noto-cjk"] * (not installed()) + ["graphviz"] * (
        not shutil.which("dot")
    )
    if missing and can_apt:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", *missing)
    if path := installed():
        os.environ["ID3PY_BROWSER"] = path
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def source_wheels() -> list[Path]:
    """Our own wheel, and those that the browser installs beside it."""
    wanted = [pin for pins in WHEELS.values() for pin in pins]
    for_browser = ("--only-binary=:all:", "--python-version=3.14", "--platform=any")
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
    urls = {it.name.split("-")[0]: publish(site, [it]) + it.name for it in archives}
    wheels = {name: [urls[pin.split("==")[0]] for pin in pins] for name, pins in WHEELS.items()}
    first = [base + "pyodide.asm.wasm", urls["python_stdlib.zip"], urls["micropip"], urls["id3py"]]
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text(encoding="utf-8"))
    return {
        "base": base,
        "stdlib": urls["python_stdlib.zip"],
        "lock": {"info": lock["info"], "packages": {}},
        "wheels": wheels | {"id3py": [urls["id3py"]]},
        "sizes": {url: (site / url).stat().st_size for url in first},
    }


def fill(template: str, **slots: str) -> str:
    return string.Template((WEB / template).read_text(encoding="utf-8")).substitute(slots)


def add_notices(site: Path) -> str:
    """Add the page of licences, and return its name."""
    texts = {}
    for wheel in source_wheels()[1:]:
        with zipfile.ZipFile(wheel) as archive:
            names = [
                it for it in archive.namelist() if ".dist-info/" in it and "LICEN" in it.upper()
            ]
            texts[" ".join(wheel.name.split("-")[:2])] = b"\n".join(
                map(archive.read, names)
            ).decode()
    for name, version in json.loads((WEB / "package.json").read_bytes())["dependencies"].items():
        for file in (WEB / "node_modules" / name).glob("*LICEN[CS]E*"):
            texts[f"{name} {version}"] = file.read_text(encoding="utf-8")
    parts = (f"<h2>{name}</h2><pre>{html.escape(text)}</pre>" for name, text in texts.items())
    return write_named(site, "notices", fill("notices.html", licences="\n".join(parts)))


def write_named(site: Path, stem: str, page: str) -> str:
    name = f"{stem}-{digest(page)}.html"
    (site / name).write_bytes(page.encode())
    return name


def minified(script: str, *flags: str) -> str:
    return run(
        "npm", "exec", "--", "esbuild", script, "--minify", *flags, cwd=WEB, capture=True
    ).strip()


def add_page(site: Path, runtime: dict[str, Any]) -> str:
    """Add the scripts, the styles and index.html, and return the name of its content-named copy."""
    entries = json.loads(run("node", "tools/bundle.mjs", site, cwd=WEB, capture=True))
    start = json.loads(run(sys.executable, "-m", "web.tools.start", capture=True))
    start |= {"runtime": runtime, "worker": entries["worker.js"][0], "notices": add_notices(site)}
    boot = minified("boot.js", "--target=es2015")
    page = fill(
        "index.html",
        main=entries["main.js"][0],
        preloads="".join(
            f'<link rel="modulepreload" href="{it}" />' for it in entries["main.js"][1:]
        ),
        styles=entries["styles.css"][0],
        icon=entries["icon.svg"][0],
        boot=boot,
        boot_hash="sha256-" + base64.b64encode(hashlib.sha256(boot.encode()).digest()).decode(),
        description=html.escape(start["words"]["en"]["description"]),
        noscript=html.escape(" ".join(words["no_script"] for words in start["words"].values())),
        start=json.dumps(start, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    (site / "index.html").write_bytes(page.encode())
    return write_named(site, "page", page)


def add_service_worker(site: Path, page: str) -> None:
    files = sorted(it.relative_to(site).as_posix() for it in site.rglob("*") if it.is_file())
    release = {
        "name": digest(*files),
        "page": page,
        "files": [it for it in files if it != "index.html"],
    }
    script = f"globalThis.RELEASE={json.dumps(release)};\n{minified('sw.js')}\n"
    (site / "sw.js").write_bytes(script.encode())


def site() -> None:
    set_up("site")
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    add_service_worker(DIST, add_page(DIST, add_runtime(DIST)))
    (DIST / ".nojekyll").touch()
    print("The site is in dist/", flush=True)


class Handler(http.server.SimpleHTTPRequestHandler):
    # Some systems map these wrongly, and browsers then refuse to run them.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the browser left in mid-download
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="build.py serve")
    parser.add_argument(
        "--port", type=int, default=8000, help="another is taken if this one is in use"
    )
    port = parser.parse_args(arguments).port
    site()
    handler = functools.partial(Handler, directory=str(DIST))
    try:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


def test(arguments: list[str]) -> None:
    site()
    set_up("test")
    set_up_browser()
    if not arguments:
        run(PYTHON, "-m", "ruff", "check")
        run(PYTHON, "-m", "ruff", "format", "--check")
        run(PYTHON, "-m", "mypy")
        run("node", WEB / "node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings")
        run("npm", "exec", "--", "tsc", cwd=WEB)
    run(PYTHON, "-m", "pytest", *arguments)


def bench(arguments: list[str]) -> None:
    site()
    set_up("bench")
    set_up_browser()
    run(PYTHON, "-m", "tests.bench", *arguments)


if __name__ == "__main__":
    commands = {"serve": serve, "test": test, "bench": bench}
    if sys.argv[1:] == ["site"]:
        site()
    elif sys.argv[1:] and sys.argv[1] in commands:
        commands[sys.argv[1]](sys.argv[2:])
    else:
        sys.exit(__doc__)
