"""The build: any checkout, the programs that it installs, and the licences that it ships."""

import html
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from building import install
from building.notices import notices_page
from building.steps import CACHE, DIST, PYODIDE, ROOT, WEB


def git(*arguments, cwd):
    command = ["git", "-c", "core.autocrlf=true", *arguments]
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_windows_checkout_has_lf_sources_and_untouched_fixtures(tmp_path):
    files = {
        ".gitattributes": (ROOT / ".gitattributes").read_bytes(),
        ".ci/run": b"true\n",
        "web/main.js": b"start();\n",
        "id3py/examples/xor.csv": b"a,y\n",
        "tests/fixtures/link.txt": b"#link\n",
        "tests/fixtures/samples/windows.csv": b"a,y\r\np,q\r\n",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    git("init", cwd=tmp_path)
    git("add", ".", cwd=tmp_path)
    git("checkout-index", "--all", "--prefix=out/", cwd=tmp_path)
    assert {name: (tmp_path / "out" / name).read_bytes() for name in files} == files


@pytest.mark.slow
def test_a_checkout_under_a_chinese_name_builds_on_an_ascii_console(tmp_path):
    checkout = tmp_path / "课程 1"
    left_out = shutil.ignore_patterns(".*", "dist", "node_modules", "__pycache__")
    shutil.copytree(ROOT, checkout, ignore=left_out)
    shutil.copytree(CACHE, checkout / ".cache")
    shutil.copy(WEB / ".npmrc", checkout / "web")
    shutil.rmtree(checkout / ".cache/id3py")
    ascii_console = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    subprocess.run(
        [sys.executable, checkout / "build.py", "site"], env=os.environ | ascii_console, check=True
    )
    assert (checkout / "dist/index.html").read_bytes() == (DIST / "index.html").read_bytes()


@pytest.fixture
def installations(monkeypatch):
    """A machine with apt and sudo but nothing else. Lists the commands that install something."""
    commands = []

    def run(command, **_):
        if "install" in command:
            commands.append(command)
        return subprocess.CompletedProcess(command, 0, b"")

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(shutil, "which", lambda name: name if name in ("apt-get", "sudo") else None)
    return commands


@pytest.mark.parametrize(("user", "ci", "program"), [(0, "", "apt-get"), (1000, "true", "sudo")])
def test_firefox_and_latex_are_installed_for_root_and_in_ci(
    installations, monkeypatch, user, ci, program
):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    monkeypatch.setenv("CI", ci)
    install.set_up_test_programs()
    for package in ("firefox-esr", "texlive-xetex"):
        [command] = [it for it in installations if package in it]
        assert (command[0], "--no-install-recommends" in command) == (program, True)


def test_nothing_is_installed_on_a_users_own_computer(installations, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.delenv("CI", raising=False)
    install.set_up_test_programs()
    assert installations == []


@pytest.fixture(scope="module")
def licences():
    """The built page's texts, by their headings, each as one line."""
    page = next(DIST.glob("notices-*.html")).read_text(encoding="utf-8")
    sections = re.findall(r"<h2>(.*?)</h2><pre>(.*?)</pre>", page, re.DOTALL)
    return {heading: " ".join(html.unescape(text).split()) for heading, text in sections}


def text_under(name, licences):
    return " ".join(text for heading, text in licences.items() if name in heading)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("panzoom", "OTHER DEALINGS IN THE SOFTWARE"),
        ("idb-keyval", "END OF TERMS AND CONDITIONS"),
        ("Pyodide", "Exhibit B"),
        ("CPython", "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2"),
        ("Emscripten", "OTHER DEALINGS WITH THE SOFTWARE"),
        ("musl", "Rich Felker"),
        ("zstd", "Meta Platforms"),
        ("lzma", "liblzma is in the public domain"),
        ("micropip", "Donald Stufft"),  # for the copy of `packaging` inside it
    ],
)
def test_a_licence_is_given_in_full(licences, name, words):
    assert words in text_under(name, licences)


def test_every_package_that_is_shipped_has_its_licence(licences):
    packages = set(json.loads((WEB / "package.json").read_bytes())["dependencies"])
    wheels = {it.name.split("-")[0] for it in DIST.rglob("*.whl")}
    names = {heading.split()[0].lower() for heading in licences}
    assert packages | wheels <= names | {"id3py"}


def test_the_kept_licences_are_those_for_this_pyodide():
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    assert f"Pyodide {version}." in (WEB / "licences/README.md").read_text(encoding="utf-8")


def test_a_package_with_no_licence_stops_the_build(tmp_path):
    (tmp_path / "package.json").write_text('{"name": "bare", "version": "1.0"}')
    with pytest.raises(SystemExit, match=r"bare 1\.0 cannot be shipped"):
        notices_page([tmp_path], [])
