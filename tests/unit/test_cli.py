"""The command line."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from id3py.cli import main
from id3py.examples import example_text
from tests.support import FISH_DICT, ROOT, SAMPLES, TENNIS
from tests.unit.test_formats import workbook


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, stdin="", **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(command.split()), *capsys.readouterr()

    return run


def test_fish_from_standard_input(run):
    status, out, err = run("- --format dict", example_text("fish"))
    assert (status, out, err) == (0, FISH_DICT + "\n", "id3py: The tree predicts “属于鱼类”.\n")


def test_classify_keeps_going_past_an_odd_row(run):
    status, out, err = run(
        "--example play-tennis --classify rows", rows="Rain,Hot,High,Weak\nRain\nFog,Hot,High,Weak"
    )
    assert (status, out) == (2, "Yes\n?\nYes\n")
    assert "Row 2 has 1 cell" in err
    assert "Row 3: Outlook = Fog has no branch" in err


def test_answers_line_up_with_rows_around_empty_ones(run):
    rows = "Sunny,Hot,High,Weak\n\nRain,Hot,High,Weak\n,,,\nSunny,Hot,High,Weak\n"
    status, out, err = run("--example play-tennis --classify rows", rows=rows)
    assert (status, out.split("\n")) == (0, ["No", "", "Yes", "Yes", "No", ""])
    assert "Rows 2, 4 are empty" in err


@pytest.mark.parametrize("flags", ["", "--format dict", "--folds 2", "--classify table"])
def test_the_command_says_which_column_it_predicts(run, flags):
    table = (SAMPLES / "class-not-last.csv").read_text("utf-8")
    assert "predicts “Survived”" in run(f"table {flags}", table=table)[2]
    assert "predicts “Port”" in run(f"table --target Port {flags}")[2]


def test_roles_and_spellings_are_obeyed(run):
    padded, genes = (
        (SAMPLES / it).read_text("utf-8") for it in ("zero-padded.csv", "genotypes.csv")
    )
    assert "balance ≤ 191" in run("padded --role balance=number", padded=padded)[1]
    assert "Gene = Aa" in run("genes", genes=genes)[1]
    assert "Gene = Aa" not in run("genes --spellings Gene=merge")[1]


def test_a_workbook_of_training_and_test_rows(run, tmp_path):
    train = [line.split(",") for line in example_text("play-tennis").splitlines()]
    (tmp_path / "book").write_bytes(workbook(train, [train[0], train[3]]))
    status, out, err = run("book --classify book")
    assert (status, out, "S0, S1. Choose one of them. Use --rows-sheet" in err) == (2, "", True)
    assert run("book --classify book --rows-sheet S1")[:2] == (0, "Yes\n")
    assert run("book --prune pre --validation book --validation-sheet S1")[0] == 0


def test_notices_go_to_stderr(run):
    status, out, err = run("table --target 0 --format dict", table="p,a\nq,b\np,a\nq,b")
    assert (status, out) == (0, "{'Column B': {'a': 'p', 'b': 'q'}}\n")
    assert "read as data" in err


@pytest.mark.parametrize(
    "command",
    [
        "",
        "absent",
        ".",
        "ragged",
        "ragged --format nope",
        "--example xor --target z",
        "--example xor --folds 1",
        "--example xor --role A",
        "--example xor --force Z",
        "ragged --encoding nope",
        "ragged --encoding hex",
        "--example xor --force Typo --folds 3",
        "--example xor --force Typo --folds 3 --by-depth",
        "--example xor --force Typo --check tree",
        "--example xor --folds 2.5",
        "--example xor --role A=number --role A=ignored",
        "--example xor --explain",
        "--example xor --confidence 0.1",
        "--example xor --folds 2 --format dot",
        "--example xor --rows 9",
        "--example xor --sheet one",
        "--exercise 1 --max-depth 1",
        "tree --prune pessimistic",
        "tree --max-depth 0",
        "tree --target A",
        "tree --no-header",
    ],
)
def test_a_refusal_is_one_line_and_status_2(run, command):
    status, out, err = run(command, ragged="a,b,y\n1,2,x\n1,x\n1,2,z", tree=repr(TENNIS))
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_refusals_can_be_in_chinese(run):
    assert "没有数据行" in run("table --lang zh", table="a,b")[2]


def test_check_marks_every_file(run):
    files = {"good": repr(TENNIS), "bad": "{'Wind': {'Weak': 'Yes'}}", "broken": "{'Wind':"}
    assert run("--example play-tennis --check good", **files)[0] == 0
    assert run("--example play-tennis --check good bad")[0] == 1
    status, out, err = run("--example play-tennis --check broken bad good")
    assert (status, [line[:10] for line in out.splitlines()]) == (2, ["bad: The f", "good: Corr"])
    assert "broken" in err


def test_check_expands_the_wildcards_that_a_shell_has_left(run, tmp_path):
    (tmp_path / "hw[1]").mkdir()
    files = {"hw[1]/b.txt": "{'Wind': {'Weak': 'Yes'}}", "hw[1]/a.txt": repr(TENNIS), "c.txt": ""}
    status, out, _ = run("--example play-tennis --check hw[1]/*.txt", **files)
    marked = [Path(line.split(":")[0]).name for line in out.splitlines()]
    assert (status, marked) == (1, ["a.txt", "b.txt"])
    status, out, err = run("--example play-tennis --check *.py hw[1]/a.tx?")
    assert (status, "Correct" in out, "Cannot read *.py" in err) == (2, True, True)


def in_a_shell(command, unbuffered=""):
    done = subprocess.run(
        f"{shlex.quote(sys.executable)} -m id3py {command}",
        shell=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        capture_output=True,
        encoding="utf-8",
    )
    return done.returncode, done.stdout, done.stderr.splitlines()


needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full here")
FULL = "id3py: Cannot write the output: No space left on device."


@needs_full_disk
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("--exercise 1 > /dev/full", [FULL]),
        ("--help > /dev/full", [FULL]),
        ("--example noisy --format html > /dev/full", [FULL]),
        ("--example fish > /dev/full", [FULL]),
        ("--example fish >&-", ["id3py: Cannot write the output: Bad file descriptor."]),
        ("- <&-", ["id3py: Cannot read stdin: Bad file descriptor."]),
        ("- 0> /dev/null", ["id3py: Cannot read stdin: Bad file descriptor."]),
        ("--example fish --classify - <&-", ["id3py: Cannot read stdin: Bad file descriptor."]),
        ("--example fish > /dev/full 2>&1", []),
    ],
)
def test_a_full_disk_or_a_closed_stream_is_one_line_and_status_2(command, lines, unbuffered):
    assert in_a_shell(command, unbuffered) == (2, "", lines)


@needs_full_disk
@pytest.mark.parametrize("redirection", ["2> /dev/full", "2>&-", "<&-"])
def test_the_result_needs_only_standard_output(redirection):
    assert in_a_shell(f"--example fish --format dict {redirection}")[:2] == (0, FISH_DICT + "\n")


@needs_full_disk
def test_a_reader_that_leaves_early_is_no_error():
    assert in_a_shell("--example noisy --format html | head -c 9") == (0, "<!doctype", [])


def test_zhous_pruning(run):
    command = "--example watermelon-2.0-train --force 脐部 --prune pre --validation rows"
    _, out, _ = run(f"{command} --format dict", rows=example_text("watermelon-2.0-validation"))
    assert out == "{'脐部': {'凹陷': '是', '稍凹': '是', '平坦': '否'}}\n"
    assert "3/7 (42.9%) to 5/7 (71.4%)" in run(f"{command} --format solution")[1]
    assert "not a test.\nAccuracy 71.4%" in run(f"{command} --test rows")[1]


def test_forcing_below_the_root_and_ranges(run):
    _, out, _ = run(
        "--example weather-numeric --force outlook=sunny temperature --ranges temperature=70,80"
    )
    assert "|   temperature ∈ (70, 80]" in out


def test_a_saved_tree_classifies_without_its_table(run):
    saved = run("--example fish --format json")[1]
    assert (
        run("tree --classify - --explain", "1 1", tree=saved)[1]
        == "yes\t不浮出水面是否可以生存 = 1 → 是否有脚蹼 = 1\n"
    )


def test_progress_shows_only_on_a_terminal(run, monkeypatch):
    assert run("--example noisy --folds 3")[2] == "id3py: The tree predicts “Result”.\n"
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "%\r" in run("--example noisy --folds 3 --by-depth")[2]


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_installed_outside_the_checkout_without_and_with_the_extra(source, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    target = (
        f"git+{ROOT.as_uri()}" if source == "git" else next((ROOT / ".cache/id3py").glob("*.whl"))
    )
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([scripts / "pip", "install", "--quiet", target], check=True, cwd=tmp_path)
    (tmp_path / "fish.csv").write_text(example_text("fish"), encoding="gbk")
    (tmp_path / "rows.csv").write_text("1,1\n1,0\n")
    command = [scripts / "id3py", "fish.csv", "--classify", "rows.csv"]
    assert (
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        == b"yes\nno\n"
    )

    program = (
        "import id3py; print(id3py.ID3Classifier().fit([['p'], ['q']], [1, 2]).predict([['q']]))"
    )
    command = [scripts / "python", "-c", program]
    without = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "install id3py[sklearn]" in without.stderr
    address = target if source == "git" else target.as_uri()
    extra = "id3py[sklearn] @ " + address.replace(
        "://", "://localhost"
    )  # an older pip wants a host
    subprocess.run(
        [scripts / "pip", "install", "--quiet", "--no-compile", extra], check=True, cwd=tmp_path
    )
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout == "[2]\n"
