"""Timing, and printing the results as Markdown."""

import gc
import time


def once(action):
    """Milliseconds for one run."""
    gc.collect()
    start = time.perf_counter()
    result = action()  # held until the clock has stopped, so that freeing it is not timed
    elapsed = 1000 * (time.perf_counter() - start)
    del result
    return elapsed


def race(*actions, budget_ms=3000):
    """The best time of each, from 3 to 25 turns, so that a busy moment hits all of them alike."""
    turns = []
    while len(turns) < 3 or (len(turns) < 25 and sum(map(sum, turns)) < budget_ms):
        turns.append([once(action) for action in actions])
    return [min(times) for times in zip(*turns)]


def heading(text):
    print(f"\n### {text}\n", flush=True)


def row(*cells, header=False):
    def text(cell):
        return cell if isinstance(cell, str) else f"{cell:,.{int(cell < 100 and cell % 1 > 0)}f}"

    print("| " + " | ".join(map(text, cells)) + " |", flush=True)
    if header:
        print("|" + " --- |" * len(cells))


def times(ratio):
    return f"{ratio:.2f}x"


def verdict(label, value, target, at_least=True):
    met = value >= target if at_least else value <= target
    bound = "at least" if at_least else "at most"
    print(
        f"\n{label}: {value:,.2f} (target: {bound} {target}; {'met' if met else 'MISSED'})",
        flush=True,
    )
