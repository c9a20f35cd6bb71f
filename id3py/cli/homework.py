"""id3py TASK --mark FILE...: marks a class's hand-ins."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from ..code.child import ask_child
from ..code.report import Report
from ..data.formats import decode, sheet_of_bytes
from ..homework.class_list import with_class_list
from ..homework.finding import codes_in_file, without_clutter
from ..homework.marking import Marks, mark_all
from ..homework.reasons import about
from ..homework.sheet import marks_grid, to_csv
from ..homework.task import LINK, Json, read_task
from ..homework.texts import Found
from ..messages import DataError, Message, say
from ..teach.blocks import Block, Grid
from ..teach.document import to_plain
from .streams import expand_wildcards, is_same_file, read_bytes, show_progress, tell


def mark_class(args: Namespace) -> bool:
    """Prints the marks, and tells whether everything and everybody got one."""
    is_link = LINK.search(args.file) and not os.path.exists(args.file)
    task = read_task(args.file if is_link else decode(read_bytes(args.file))[0])
    # Everything is read before any program runs, since a program could delete or change files.
    class_list = sheet_of_bytes(read_bytes(args.class_list)) if args.class_list else None
    found, unread = _read_hand_ins(args)
    marks = mark_all(task, found, _run if args.run_programs else _do_not_run, show_progress)
    marks.problems = [*unread, *marks.problems]
    if class_list:
        marks = with_class_list(marks, class_list)
    _print_marks(marks, args.format, args.lang)

    problems = [*marks.problems, *(student.message for student in marks.missing)]
    if unmarked := [entry.hand_in.student for entry, mark in marks.marked if mark.share is None]:
        problems.append(Message("mark.unmarked", count=len(unmarked), students=unmarked))
        if task.kind == "program" and not args.run_programs:
            problems.append(Message("mark.needs_run_flag"))
    for message in [*marks.notes, *problems]:
        tell(message.text(args.lang))
    return not problems


def _do_not_run(code: str, request: Json) -> None:
    return None


def _run(code: str, request: Json) -> Report:
    return ask_child(request)


def _print_marks(marks: Marks, form: str, lang: str) -> None:
    if form == "xlsx":
        from ..homework.workbook import to_workbook  # openpyxl is slow to import.

        sys.stdout.buffer.write(to_workbook(marks, lang))
    elif form == "csv":
        print(to_csv(marks, lang), end="")
    else:
        grid = marks_grid(marks, lang)
        # The long columns go together, or one long sentence would pad every row.
        header, *rows = (
            [*row[:3], " | ".join(filter(None, row[3:]))] for row in (grid.header, *grid.rows)
        )
        blocks: list[Block] = [Grid(header, rows)]
        if slips := marks.commonest_slips(lang):
            header = say(lang, "mark.slip_columns").split("|")
            blocks += ["", Grid(header, [[slip, str(count)] for slip, count in slips])]
        print(to_plain(blocks))


def _read_hand_ins(args: Namespace) -> tuple[list[Found], list[Message]]:
    """What the files hold, and why any of them could not be opened."""
    teachers_files = [path for path in (args.file, args.class_list, args.output) if path]
    found: list[Found] = []
    unread: list[Message] = []
    for given in expand_wildcards(args.mark):
        count_before = len(found) + len(unread)
        for path in _files_in(given):
            if any(is_same_file(path, other) for other in teachers_files):
                continue
            try:
                inside = codes_in_file(path, read_bytes(path))
            except DataError as error:
                unread.append(about(path, error.message))
                continue
            found += without_clutter(path.removeprefix(given), inside)
        if os.path.isdir(given) and len(found) + len(unread) == count_before:
            found.append(Found(given, reason="empty_folder"))
    return found, unread


def _files_in(path: str) -> Iterator[str]:
    """The file itself, or all within a folder. A folder that is not entered is given as a file.

    The attempt to read such a folder fails, and so it is named with the system's reason.
    """
    try:
        names = sorted(os.listdir(path))
    except OSError:
        yield path
        return
    for name in names:
        inner = os.path.join(path, name)
        # A link to a folder could lead round in a circle.
        yield from [inner] if os.path.islink(inner) else _files_in(inner)
