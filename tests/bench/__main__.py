"""python3 build.py bench: each ratio comes from one run, with both sides timed in turn."""

import argparse
import os
import platform
from pathlib import Path

from tests.bench import accuracy, browser, features, frames, numeric, page, peers
from tests.bench.tables import from_file, generated
from tests.bench.timing import heading

UCI = Path(__file__).resolve().parents[3] / "shared/cases/uci"
SEVEN = ["tic-tac-toe", "car", "kr-vs-kp", "splice", "mushroom", "nursery", "connect-4"]
PARTS = {
    "peers": peers.run,
    "frames": frames.run,
    "browser": browser.run,
    "numbers": lambda _: (numeric.against_scikit_learn(), page.numbers(numeric.tables())),
    "growth": lambda _: (numeric.growth(), numeric.depth()),
    "download": lambda _: browser.downloads_alone(),
    "accuracy": lambda _: accuracy.run(UCI),
    "python": lambda _: features.in_python(),
    "command": lambda _: features.on_the_command_line(),
    "page": lambda _: page.features(),
    "marking": lambda _: page.marking(),
    "largest": lambda _: page.largest(),
}


def tables(folder):
    if folder:
        return {path.stem: from_file(path) for path in sorted(folder.glob("*.csv"))}
    if UCI.is_dir():
        return {name: from_file(UCI / f"{name}.csv") for name in [*SEVEN, "adult-train"]}
    return {
        "1,000 x 9": generated(1000, 9, noise=0.02),
        "10,000 x 20": generated(10_000, 20, classes=3, noise=0.02),
        "50,000 x 40": generated(50_000, 40, values=3),
        "numbers and gaps": generated(30_000, 14, numeric=6, gaps=0.005),
    }


parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; the first two by default")
parser.add_argument("--tables", type=Path, metavar="FOLDER", help="CSV files: header, class last")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
heading(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
chosen = tables(arguments.tables)
for part in arguments.parts or ["peers", "browser"]:
    PARTS[part](chosen)
