"""What marking says about a tree."""

from dataclasses import dataclass, field

from ...display import Displayed, html_of
from ...messages import Message, say
from ...tree.nodes import Path
from ...tree.outline import one_line
from ..blocks import Heading
from ..notebook import blocks_html, framed, ranking_html
from ..working import Working
from ..writer import Writer


@dataclass(repr=False)
class Verdict(Displayed):
    correct: bool
    at: Path | None = None  # the first wrong node
    fault: Message | None = None  # what is wrong there
    slips: list[str] = field(default_factory=list)  # what may have led to it, likeliest first
    working: Working | None = None
    remarks: list[Message] = field(default_factory=list)  # what was assumed, or was let pass
    sure: bool = True  # False if the tree's names could stand for other columns too

    @property
    def gains(self) -> dict[str, float]:
        """Each column's score at the wrong node."""
        columns = self.working.columns if self.working else {}
        return {name: column.score for name, column in columns.items()}

    def sentences(self, lang: str = "en") -> list[str]:
        if self.fault is None:
            first, told = (
                say(lang, "check.correct" if self.sure else "check.correct_if"),
                self.remarks,
            )
        else:
            conditions = self.working.conditions if self.working else []
            where = say(lang, "rule.and").join(conditions) or say(lang, "place.root")
            first = say(lang, "check.wrong", where=one_line(where))
            told = [self.fault, *(Message(f"slip.{slip}") for slip in self.slips), *self.remarks]
        return [first, *(message.text(lang) for message in told)]

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return " ".join(self.sentences())

    def __repr__(self) -> str:
        return f"<Verdict: {self.sentences()[0]}>"


@html_of.register
def _verdict_html(verdict: Verdict, lang: str, digits: int) -> str:
    first, *rest = verdict.sentences(lang)
    parts = [blocks_html([Heading(2, f"{'✓' if verdict.correct else '✗'} {first}"), *rest])]
    if working := verdict.working:
        parts.append(ranking_html(working, Writer(working.training.criterion, lang, digits)))
    return framed(*parts)
