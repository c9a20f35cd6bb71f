"""ID3 decision trees, with the arithmetic behind every split.

Glossary, with the play-tennis table as the sample:

    table        rows of cells under named columns
    class        the column to predict (PlayTennis), or one of its values ("Yes"); also "label"
    category     a column with one branch for each value (Outlook: Sunny, Overcast, Rain)
    gap          a missing cell
    count        how many rows one line of the table stands for, if it has a column for that
    weight       how much of a row is at a node: its count, unless a gap shared it among branches
    counts       the weight of each class at a node: {"No": 5, "Yes": 9}
    fork, leaf   a node that asks about a column, and a node that answers with a class
    criterion    the rule that picks a split, such as the highest gain; see learn/criteria.py
    tally        the class counts in each branch of a split
    cut          a place to divide a numeric column, and never anything else
    threshold    the number that is written for a cut: Humidity <= 77.5
    path         a node's name, as the branches from the root: (("Outlook", "Sunny"),)
    nested dict  a tree as {column: {value: subtree or class}}
    working      the arithmetic at a node, as a student would write it
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from .api import (
    check,
    check_code,
    check_test_trees,
    count_trees,
    load_tree,
    parse_rows,
    read_rows,
    save_tree,
    solution,
    test_tables,
    working,
)
from .basics import best_feature, classify, create_tree, entropy, majority, split
from .data.table import Table, make_table, parse_table, read_table
from .display import show
from .export import render
from .learn.evaluate import Score, cross_validate, evaluate, hold_out
from .learn.given import prune
from .learn.training import fit, gains
from .messages import DataError, DataWarning
from .teach import notebook as notebook  # tells `display` what each object looks like
from .teach.exercise import exercise
from .tree.model import Tree

if TYPE_CHECKING:
    from .estimator import ID3Classifier as ID3Classifier
else:

    def __getattr__(name: str) -> type:
        """scikit-learn is optional and slow to load, so that waits until it is asked for."""
        if name != "ID3Classifier":
            raise AttributeError(f"module 'id3py' has no attribute {name!r}")
        if find_spec("sklearn") is None:
            raise ImportError("ID3Classifier needs scikit-learn: install id3py[sklearn].")
        from .estimator import ID3Classifier

        return ID3Classifier


__all__ = [
    "DataError",
    "DataWarning",
    "Score",
    "Table",
    "Tree",
    "best_feature",
    "check",
    "check_code",
    "check_test_trees",
    "classify",
    "count_trees",
    "create_tree",
    "cross_validate",
    "entropy",
    "evaluate",
    "exercise",
    "fit",
    "gains",
    "hold_out",
    "load_tree",
    "majority",
    "make_table",
    "parse_rows",
    "parse_table",
    "prune",
    "read_rows",
    "read_table",
    "render",
    "save_tree",
    "show",
    "solution",
    "split",
    "test_tables",
    "working",
]
