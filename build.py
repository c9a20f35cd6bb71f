"""Builds, serves, tests and benchmarks id3py. It needs only Python and Node.

python3 build.py serve [--port N]   build the site, and serve it on 127.0.0.1
python3 build.py site               write the site to dist/
python3 build.py smoke              write the site, and try it once in a browser
python3 build.py quick              linters, type checkers and the quick tests
python3 build.py test [ARGS]        linters, type checkers and tests; ARGS go to pytest alone
python3 build.py bench [ARGS]       time id3py against its peers; see --help
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import argparse
import sys

from building.install import set_up, set_up_browser, set_up_test_programs
from building.server import serve_site
from building.site import build_site
from building.steps import PYTHON, WEB, run


def serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="build.py serve")
    parser.add_argument(
        "--port", type=int, default=8000, help="another is taken if this one is in use"
    )
    port = parser.parse_args(arguments).port
    build_site()
    serve_site(port)


def smoke() -> None:
    build_site()
    set_up("smoke")
    set_up_browser()
    run(PYTHON, "-m", "tests.smoke")


def quick() -> None:
    set_up_tests()
    lint()
    run_pytest("-m", "not slow", "tests/unit", "tests/browser/test_main_flow.py")


def test(arguments: list[str]) -> None:
    set_up_tests()
    set_up_test_programs()
    if not arguments:
        lint()
    run_pytest(*arguments)


def set_up_tests() -> None:
    build_site()
    set_up("test")
    set_up_browser()


def lint() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run("node", WEB / "node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings")
    run("npm", "exec", "--", "tsc", cwd=WEB)


def run_pytest(*arguments: str) -> None:
    """Run one process of tests for each core. Each has its own browser."""
    run(PYTHON, "-m", "pytest", "--numprocesses=logical", "--dist=worksteal", *arguments)


def bench(arguments: list[str]) -> None:
    build_site()
    set_up("bench")
    set_up_browser()
    run(PYTHON, "-m", "tests.bench", *arguments)


if __name__ == "__main__":
    plain_commands = {"site": build_site, "smoke": smoke, "quick": quick}
    commands = {"serve": serve, "test": test, "bench": bench}
    name, *arguments = sys.argv[1:] or [""]
    if name in plain_commands and not arguments:
        plain_commands[name]()
    elif name in commands:
        commands[name](arguments)
    else:
        sys.exit(__doc__)
