"""Installs what the build and the tests need."""

from __future__ import annotations

import functools
import os
import shutil
import subprocess
import sys

from .steps import PYTHON, ROOT, VENV, WEB, cached, digest, pip, run

# Chromium's headless shell comes first, as it opens a page in half the time of the whole browser.
HEADLESS_SHELL = "chromium-headless-shell"
BROWSERS = [HEADLESS_SHELL, "chromium", "chromium-browser"]
BROWSERS += ["google-chrome", "google-chrome-stable", "chrome"]
# The Debian packages with which the tests compile the LaTeX solution, and read the PDF.
LATEX_PACKAGES = [
    "texlive-xetex",
    "texlive-lang-chinese",
    "texlive-latex-recommended",
    "texlive-pictures",
    "fonts-noto-cjk",
    "fonts-dejavu-core",
    "poppler-utils",
]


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
    needs = project["dependency-groups"][group]
    if group != "site":
        needs += project["project"]["dependencies"]
    cached(VENV / f"group-{group}", str(needs), lambda _: pip("install", *needs))


def set_up_browser() -> None:
    """Find Chrome or Chromium, or get one. The tests read its path from ID3PY_BROWSER."""
    if not find_browser():
        apt_install([HEADLESS_SHELL, "fonts-noto-cjk"], recommends=True)
    if path := find_browser():
        os.environ["ID3PY_BROWSER"] = path
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def find_browser() -> str | None:
    return os.environ.get("ID3PY_BROWSER") or find_program(*BROWSERS)


def find_program(*names: str) -> str | None:
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None)


def find_firefox() -> str | None:
    return find_program("firefox-esr", "firefox")


def set_up_test_programs() -> None:
    """Get Firefox, WebKit, Graphviz and XeLaTeX if we can. Their tests say if we could not."""
    apt_install(["webkit2gtk-driver", "xvfb"])
    if not find_firefox():
        apt_install(["firefox-esr"])
    if not find_program("dot"):
        apt_install(["graphviz"], recommends=True)
    apt_install(["fonts-liberation", "fonts-noto-cjk"])  # for the page, in whichever browser
    apt_install(LATEX_PACKAGES)


def apt_install(packages: list[str], recommends: bool = False) -> None:
    """Install any of these that are missing, if this system has apt and we may use it."""
    apt = apt_command()
    missing = [name for name in packages if apt and not has_package(name)]
    if not missing:
        return
    print(f"Installing {', '.join(missing)}", flush=True)
    flags = ["-y", "-qq", "-o", "DPkg::Lock::Timeout=600"]  # wait for any other installation
    if not recommends:
        flags.append("--no-install-recommends")
    subprocess.run([*apt, "update", "-qq"], check=False)
    if subprocess.run([*apt, "install", *flags, *missing], check=False).returncode:
        print(f"build.py: going on without {', '.join(missing)}", file=sys.stderr)


def apt_command() -> list[str]:
    """Empty unless we are root, or in CI, where the machine is ours to change."""
    if not shutil.which("apt-get"):
        return []
    if os.geteuid() == 0:
        return ["apt-get"]
    if is_ci() and shutil.which("sudo"):
        return ["sudo", "--non-interactive", "apt-get"]
    return []


def has_package(name: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", name]
    return subprocess.run(query, capture_output=True, check=False).stdout == b"installed"


def is_ci() -> bool:
    return os.environ.get("CI") == "true"
