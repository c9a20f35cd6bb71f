"""A test score in sentences and tables."""

from ..learn.evaluate import Score
from ..rounding import percent
from .document import Block, Grid
from .writer import Writer


def headline(score: Score, writer: Writer) -> list[str]:
    """What was measured, the result, and the baseline that it has to beat."""
    kind = "leave_one_out" if score.folds == score.total else score.kind
    return [
        writer.say(f"score.{kind}", folds=score.folds),
        writer.say(
            "score.result",
            accuracy=percent(score.accuracy),
            error=percent(score.error_rate),
            correct=score.correct,
            total=score.total,
        ),
        writer.say("score.baseline", accuracy=percent(score.baseline)),
    ]


def per_class(score: Score, writer: Writer) -> Grid:
    rows = [
        [
            str(label),
            *(
                "–" if share is None else percent(share)
                for share in (score.precision(label), score.recall(label))
            ),
        ]
        for label in score.classes
    ]
    return Grid(
        [writer.say(f"score.{heading}") for heading in ("class", "precision", "recall")], rows
    )


def depth_table(kind: str, curve: list[tuple[int, float, float]], writer: Writer) -> Grid:
    header = [writer.say(key) for key in ("score.depth", "curve.training", f"curve.{kind}")]
    return Grid(header, [[str(depth), percent(a), percent(b)] for depth, a, b in curve])


def report(score: Score, writer: Writer) -> list[Block]:
    classes = score.classes
    counts = [[str(a), *(str(score.count(a, b)) for b in classes)] for a in classes]
    confusion = Grid([writer.say("score.corner"), *map(str, classes)], counts)
    return [*headline(score, writer), "", confusion, "", per_class(score, writer)]
