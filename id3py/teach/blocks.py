"""The parts that a worked text is made of. A plain string is a paragraph."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..tree.model import Tree
from .formula import Math


@dataclass
class Heading:
    level: int
    text: str


@dataclass
class Formula:
    name: str  # the left-hand side
    terms: list[Math]  # a line may break between any two


@dataclass
class Grid:
    header: list[str]
    rows: list[list[str]]
    marked: Sequence[int] = ()  # the rows that won


@dataclass
class Lines:
    """Text whose line breaks and indents matter."""

    text: str


@dataclass
class Picture:
    """A tree's diagram, for the formats that can draw."""

    tree: Tree
    lang: str
    in_words: list["Block"]  # takes its place in the others, and follows one that lacks something


Block = str | Heading | Formula | Grid | Lines | Picture
