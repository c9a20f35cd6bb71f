"""id3py TASK --mark FILE...: marks a class's hand-ins."""

import os
from argparse import Namespace
from collections.abc import Iterator

from ..code.child import ask_child
from ..data.formats import decode
from ..homework.finding import Found, codes_in_file
from ..homework.marking import mark_all
from ..homework.sheet import marks_grid, to_csv
from ..homework.task import LINK, read_task
from ..messages import DataError, Message, say
from ..teach.blocks import Block, Grid
from ..teach.document import to_plain
from .streams import expand_wildcards, read_bytes, show_progress, tell


def mark_class(args: Namespace) -> bool:
    """Prints the marks, and tells whether every hand-in got one."""
    is_link = LINK.search(args.file) and not os.path.exists(args.file)
    task = read_task(args.file if is_link else decode(read_bytes(args.file))[0])
    found: list[Found] = []
    unread = []
    for path in _files(args.mark):
        try:
            if os.path.abspath(path) != os.path.abspath(args.file):
                found += codes_in_file(path, read_bytes(path))
        except DataError as error:
            unread.append(Message("mark.problem", source=path, problem=error.message))
    marks = mark_all(task, found, lambda _, request: ask_child(request), show_progress)
    if args.format == "csv":
        print(to_csv(marks, args.lang), end="")
    else:
        grid = marks_grid(marks, args.lang)
        # The long columns go together, or one long sentence would pad every row.
        header, *rows = (
            [*row[:3], " | ".join(filter(None, row[3:]))] for row in (grid.header, *grid.rows)
        )
        blocks: list[Block] = [Grid(header, rows)]
        if slips := marks.commonest_slips(args.lang):
            header = say(args.lang, "mark.slip_columns").split("|")
            blocks += ["", Grid(header, [[slip, str(count)] for slip, count in slips])]
        print(to_plain(blocks))
    problems = [*unread, *marks.problems]
    for problem in problems:
        tell(problem.text(args.lang))
    return not problems and all(mark.share is not None for _, mark in marks.marked)


def _files(paths: list[str]) -> Iterator[str]:
    """A folder stands for all the files within it, but for hidden ones."""
    for path in expand_wildcards(paths):
        if not os.path.isdir(path):
            yield path
        for folder, _, names in sorted(os.walk(path)):
            yield from (os.path.join(folder, name) for name in sorted(names) if name[0] != ".")
