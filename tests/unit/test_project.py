"""Rules that hold across the project: the catalogue, the direction of imports, and the docs."""

import ast
import re
import shlex
import subprocess
import sys

import pytest

from id3py.examples import example_text
from id3py.messages import SLOT, catalogue
from tests.support import ROOT

# Each part may import only from the parts before it.
LAYERS = [
    "messages",
    "limits",
    "display",
    "collector",
    "quiet",
    "rounding",
    "safe_json",
    "data",
    "examples",
    "rows",
    "tree",
    "learn",
    "basics",
    "picture",
    "export",
    "teach",
    "code",
    "homework",
    "api",
    "estimator",
    "workbench",
    "cli",
]
PYTHON = {path: path.read_text(encoding="utf-8") for path in (ROOT / "id3py").rglob("*.py")}
SCRIPTS = "".join(
    path.read_text(encoding="utf-8")
    for it in ("*.js", "views/*.js", "homework/*.js")
    for path in (ROOT / "web").glob(it)
)
DOCS = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def test_both_languages_have_the_same_sentences_and_slots():
    english, chinese = catalogue("en"), catalogue("zh")
    assert list(english) == list(chinese)
    for key in english:
        plain = {name for name, one, _ in SLOT.findall(english[key]) if not one}
        every = {name for name, _, _ in SLOT.findall(english[key])}
        assert plain <= {name for name, _, _ in SLOT.findall(chinese[key])} <= every, key


def test_every_sentence_that_the_code_names_exists():
    python = "".join(PYTHON.values())
    keys = {f"error.{it}" for it in re.findall(r'DataError\(\s*"(\w+)"', python)}
    keys |= set(re.findall(r'(?:Message|say)\(\s*(?:[\w.]*lang,\s*)?"([\w.]+)"', python))
    keys |= {f"page.{it}" for it in re.findall(r'\bt\("([\w.]+)"', SCRIPTS)} - {"page.comma"}
    homework = "".join(it.read_text(encoding="utf-8") for it in ROOT.glob("web/homework/*.js"))
    keys |= {f"homework.{it}" for it in re.findall(r'\bsay\("([\w.]+)"', homework)}
    assert len(keys) > 200
    assert keys - set(catalogue("en")) == set()


def test_imports_run_one_way():
    for path, source in PYTHON.items():
        parts = path.relative_to(ROOT / "id3py").with_suffix("").parts
        for node in ast.walk(ast.parse(source)) if parts[0] in LAYERS else ():
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                assert LAYERS.index(node.module.split(".")[0]) < LAYERS.index(parts[0]), path


def name_bound_by(node):
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.alias():
            return node.asname or node.name
        case ast.MatchMapping():
            return node.rest
    return getattr(node, "name", None)  # def, class, except ... as, and captures in patterns


def test_nothing_is_called_it():
    places = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path, source in PYTHON.items()
        for node in ast.walk(ast.parse(source))
        if name_bound_by(node) == "it"
    ]
    assert places == []


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The files that the docs' samples speak of."""
    for name, example in {
        "tennis": "play-tennis",
        "weather": "weather-numeric",
        "train": "watermelon-2.0-train",
        "validation": "watermelon-2.0-validation",
    }.items():
        (tmp_path / f"{name}.csv").write_text(example_text(example), encoding="utf-8")
    (tmp_path / "rows.csv").write_text("Sunny,Cool,High,Weak\nRain,Mild,High,Weak\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return tmp_path


@pytest.mark.parametrize(
    "path", [it for it in DOCS if blocks(it, "python")], ids=lambda it: it.name
)
def test_python_samples_run_and_give_what_their_comments_say(path, folder):
    scope = {}
    for source in blocks(path, "python"):
        for statement in ast.parse(source).body:
            said = source.split("\n")[statement.end_lineno - 1].partition("  # → ")[2]
            if said:
                assert repr(eval(ast.unparse(statement), scope)) == said
            else:
                exec(ast.unparse(statement), scope)


@pytest.mark.parametrize(
    "path",
    [it for it in DOCS if "\nid3py " in "\n".join(["", *blocks(it, "sh")])],
    ids=lambda it: it.name,
)
def test_command_samples_run(path, folder):
    for line in "".join(blocks(path, "sh")).splitlines():
        if line.startswith("id3py "):
            command, _, output = line.partition(" > ")
            done = subprocess.run(
                [sys.executable, "-m", *shlex.split(command, comments=True)], capture_output=True
            )
            assert (done.returncode, bool(done.stdout)) == (0, True), line
            if output:
                (folder / output.split()[0]).write_bytes(done.stdout)


def test_a_missing_prerequisite_is_named(tmp_path):
    command = [sys.executable, ROOT / "build.py", "site"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, "Install Node.js" in done.stderr) == (1, True)
