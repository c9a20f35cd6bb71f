"""The page that gives the licence of everything that the site ships."""

from __future__ import annotations

import html
import json
import re
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

from .steps import WEB, fill

Licence = tuple[str, str]  # a heading and a text
LICENCE_FILE = re.compile(r"(\w+-)?(licen[cs]e|copying|notice)(?!.*\.(py|js)$)", re.IGNORECASE)


def notices_page(packages: Iterable[Path], wheels: Iterable[Path]) -> str:
    """`packages` are the folders of the npm packages in the bundle."""
    kept = sorted(WEB.glob("licences/*.txt"))
    licences = [*map(of_package, packages), *map(of_wheel, wheels), *map(of_file, kept)]
    sections = []
    for heading, text in licences:
        if not text:
            sys.exit(f"build.py: {heading} cannot be shipped, as it has no licence file.")
        sections.append(f"<h2>{html.escape(heading)}</h2><pre>{html.escape(text)}</pre>")
    return fill("notices.html", licences="\n".join(sections))


def of_package(folder: Path) -> Licence:
    about = json.loads((folder / "package.json").read_bytes())
    files = [file for file in sorted(folder.iterdir()) if LICENCE_FILE.match(file.name)]
    text = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    return f"{about['name']} {about['version']}", text


def of_wheel(wheel: Path) -> Licence:
    """With the licences of any packages that the wheel carries inside it."""
    with zipfile.ZipFile(wheel) as archive:
        files = [
            member for member in archive.namelist() if LICENCE_FILE.match(member.split("/")[-1])
        ]
        text = "\n\n".join(f"{member}\n\n{archive.read(member).decode()}" for member in files)
    name, version, *_ = wheel.name.split("-")
    return f"{name} {version}", text


def of_file(file: Path) -> Licence:
    heading, _, text = file.read_text(encoding="utf-8").partition("\n\n")
    return heading, text
