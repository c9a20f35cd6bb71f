"""Rows to classify, test or prune on, lined up with the columns of a tree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from ..data.coding import pick
from ..messages import DataError, Message
from .lineup import Lineup, ends_well
from .reading import CLEAR_LEAD, Cells, Reading

JUDGED_ROWS = 50  # these nearly always settle how the rest are to be read


@dataclass(eq=False)
class Rows:
    cells: Sequence[Cells]  # each row, in the order of the tree's columns
    numbers: Sequence[int]  # each row's number, from 1; an empty line takes one too
    absent: list[str] = field(default_factory=list)  # the tree's columns that the rows lack
    names: list[str] = field(default_factory=list)  # the columns that they have
    given: Sequence[Cells] = ()  # each row as it was written
    readings: list[Reading | None] = field(default_factory=list)  # where its cells went
    # The next three are by position in `cells`.
    refused: dict[int, DataError] = field(default_factory=dict)  # those that have no reading
    misnamed: list[int] = field(default_factory=list)  # those with a name that may be misspelt
    irregular: list[int] = field(default_factory=list)  # those laid out unlike the header or rest
    notices: list[Message] = field(default_factory=list)
    header: Sequence[str] = ()  # as it was written
    tab: str | None = None  # the sheet that they came from
    # Rows that come from a Table have had their class and their counts settled already.
    class_name: str | None = None
    times: Sequence[float] | None = None

    def refuse(self, at: int, error: DataError) -> None:
        self.refused[at], self.readings[at] = error, None

    def lines(self) -> Iterator[int | None]:
        """Each row's position, with None for an empty line, so that output lines up with input."""
        before = 0
        for at, number in enumerate(self.numbers):
            yield from [None] * (number - before - 1)
            yield at
            before = number


def line_up(lineup: Lineup, given: Sequence[Cells], numbers: Sequence[int]) -> Rows:
    """Rows of bare cells. Those of one width are read alike, unless one plainly differs."""
    rows = Rows([], numbers, given=given, readings=[None] * len(given))
    groups = _places_by_width(given)
    if lineup.header:
        expected, rows.header = len(lineup.header.columns), lineup.header.headings
    else:
        expected = max(
            filter(lineup.readings, groups), key=lambda reading: len(groups[reading]), default=0
        )
    for width, places in groups.items():
        group = given if len(groups) == 1 else pick(given, places)
        shared, own = _read_group(lineup, group)
        is_regular = width == expected and not (shared and shared.unusual)
        rows.irregular += pick(places, list(own)) if is_regular else places
        if len(groups) == 1:
            rows.readings = [shared] * len(given)
        else:
            for place in places:
                rows.readings[place] = shared
        for at, found in own.items():
            if len(found) == 1:
                rows.readings[places[at]] = found[0]
            else:
                rows.refuse(places[at], refusal(lineup, group[at], found, numbers[places[at]]))
    used = _arrange(rows, lineup) or list(filter(None, [lineup.header]))
    if used:
        rows.absent = [
            column.name for column in lineup.columns if all(column in way.absent for way in used)
        ]
        rows.names = list(filter(None, used[0].headings))
    return rows


def line_up_named(
    lineup: Lineup, given: Sequence[Mapping[Any, object]], numbers: Sequence[int]
) -> Rows:
    """Rows that name their own cells. A column that is left out is a missing cell."""
    readings = [lineup.by_names(list(row)) for row in given]
    rows = Rows([], numbers, given=[list(row.values()) for row in given], readings=list(readings))
    rows.misnamed = [at for at, reading in enumerate(readings) if reading.may_be_misspelt]
    _arrange(rows, lineup)
    return rows


def refusal(lineup: Lineup, row: Cells, found: list[Reading], number: int | None) -> DataError:
    """Why a row has no reading: there is none, or those that were `found` are equally good."""
    place = Message("place.row", row=number) if number else Message("place.the_row")
    if found:
        return DataError("two_readings", place=place, one=found[0].names, other=found[1].names)
    if lineup.header:
        names = list(filter(None, lineup.header.headings))
    else:
        names = [column.name for column in lineup.columns if column.is_input]
    return DataError(
        "row_to_classify", place=place, count=len(row), width=len(names), columns=names
    )


def _places_by_width(given: Sequence[Cells]) -> Mapping[int, Sequence[int]]:
    widths = set(map(len, given))
    if len(widths) == 1:
        return dict.fromkeys(widths, range(len(given)))
    places: dict[int, list[int]] = {}
    for at, row in enumerate(given):
        places.setdefault(len(row), []).append(at)
    return places


def _read_group(
    lineup: Lineup, group: Sequence[Cells]
) -> tuple[Reading | None, dict[int, list[Reading]]]:
    """The reading that rows of one width share, and the best ones of each row that does not."""
    best = lineup.best(group[:JUDGED_ROWS])
    if len(best) > 1 and len(group) > JUDGED_ROWS:
        best = lineup.best(group)
    if len(best) == 1:
        return best[0], dict(_odd_ones_out(lineup, best[0], group))
    return None, {at: lineup.best([row]) for at, row in enumerate(group)}


def _odd_ones_out(
    lineup: Lineup, shared: Reading, group: Sequence[Cells]
) -> Iterator[tuple[int, list[Reading]]]:
    """The rows that plainly have another reading than the rest, as `D15,Sunny,...` may."""
    if len(lineup.readings(len(shared.columns))) == 1:
        return
    odd_ends = {cell for cell in set(map(itemgetter(-1), group)) if not ends_well(shared, cell)}
    odd = [at for at, row in enumerate(group) if row[-1] in odd_ends] if odd_ends else []
    if 2 * len(odd) > len(group):  # then that is just how these rows end
        return
    for at in odd:
        row = [group[at]]
        own = lineup.best(row)
        if shared not in own and own[0].cost(row) - own[0].handicap(row) < CLEAR_LEAD:
            yield at, own


def _arrange(rows: Rows, lineup: Lineup) -> list[Reading]:
    """Put each row's cells in the tree's order, and return the readings that were used."""
    used = [reading for reading in dict.fromkeys(rows.readings) if reading]
    if len(used) == 1 and used[0].in_place and not rows.refused:
        rows.cells = rows.given
    else:
        blank = [""] * len(lineup.columns)
        pairs = zip(rows.readings, rows.given)
        rows.cells = [reading.arrange(row) if reading else blank for reading, row in pairs]
    return used
