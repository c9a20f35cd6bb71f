"""Seeded tables of any shape, each a header and then rows of strings."""

import csv
from random import Random


def generated(
    rows, columns, classes=2, numeric=0, gaps=0.0, values=4, first_values=None, noise=0.2
):
    """The class follows two columns at each end, but a share of the classes is `noise`."""
    random = Random(rows + columns)
    sizes = [first_values or values] + [values] * (columns - 1)
    table = [[*(f"c{at}" for at in range(columns)), "class"]]
    for _ in range(rows):
        draws = [random.random() for _ in range(columns)]
        level = (draws[0] + draws[1] / 2 + draws[-1] / 3 + draws[-2] / 4) / 2.1
        label = int((random.random() if random.random() < noise else level) * classes)
        cells = [
            f"{100 * draw:.1f}" if at >= columns - numeric else f"v{int(draw * size)}"
            for at, (draw, size) in enumerate(zip(draws, sizes))
        ]
        table.append(
            [*("?" if gaps and random.random() < gaps else it for it in cells), f"k{label}"]
        )
    return table


def as_csv(table):
    return "".join(",".join(row) + "\n" for row in table)


def from_file(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file))
