"""A flag is obeyed or refused. This refuses those that would have no effect."""

from argparse import Namespace

from ..learn.options import Options
from ..messages import DataError
from .arguments import EXERCISE_FLAGS, LEARNER_FLAGS, parser
from .streams import is_same_file

SHEET_FORMATS = ("csv", "xlsx")  # of marks
TESTS = ("test", "hold_out", "folds", "leave_one_out")
PRUNING_FLAGS = ("prune", "confidence", "validation", "training")
# What only a table can obey. A given tree has been read and grown already.
TABLE_FLAGS = (
    *(name for name in LEARNER_FLAGS if name not in ("seed", *PRUNING_FLAGS)),
    *("ranges", "force", "check", "by_depth", "hold_out", "folds", "leave_one_out"),
    *("target", "role", "spellings", "header", "names", "decimal", "sheet"),
)
# Each of these flags needs one of the others.
NEEDS = {
    "explain": ("classify",),
    "rows_sheet": ("classify", "test"),
    "validation_sheet": ("validation",),
    "training": ("prune",),
    "function": ("check_code",),
    "run_programs": ("mark",),
    "class_list": ("mark",),
    **dict.fromkeys(EXERCISE_FLAGS, ("exercise",)),
}
# Each of these flags means nothing beside any of the others.
CLASHES = {
    "by_depth": ("classify", "check", "max_depth", "prune"),
    "validation_share": ("validation",),
}


def check_flags(args: Namespace) -> None:
    if [args.file, args.example, args.exercise].count(None) != 2:
        raise DataError("no_input")
    for name, others in NEEDS.items():
        if is_given(args, name) and not any(is_given(args, other) for other in others):
            raise _needs(name, " | ".join(map(flag, others)))
    for name, others in CLASHES.items():
        for other in others:
            if is_given(args, name) and is_given(args, other):
                raise DataError("flags_clash", flag=flag(name), other=flag(other))
    _check_format(args)


def check_flags_for_code(args: Namespace) -> None:
    """A program is tried on tables of our own, by ID3's plain rules."""
    allow_only(args, "check_code", "function", "lang", "encoding", "output")


def check_flags_for_marking(args: Namespace) -> None:
    """The task has the table and the rules."""
    if args.file is None:
        raise _needs("mark", "FILE")
    allowed = ["file", "lang", "output", "run_programs", "class_list"]
    if args.format in SHEET_FORMATS:
        allowed.append("format")
    allow_only(args, "mark", *allowed)
    if args.format == "xlsx" and args.output is None:
        raise DataError("workbook_needs_file")


def check_output(args: Namespace) -> None:
    """The result must not take the place of a file that it is made from."""
    inputs = [args.file, args.classify, args.test, args.validation, args.training, args.class_list]
    for paths in (args.check, args.check_code, args.mark):
        inputs += paths or []
    if any(is_same_file(path, args.output) for path in inputs if path):
        raise DataError("output_is_input", path=args.output)


def allow_only(args: Namespace, job: str, *others: str) -> None:
    defaults = vars(parser().parse_args([]))
    for name, value in vars(args).items():
        if value != defaults[name] and name not in (job, *others):
            given = "FILE" if name == "file" else flag(name)
            raise DataError("flags_clash", flag=given, other=flag(job))


def check_flags_for_tree(args: Namespace) -> None:
    for name in TABLE_FLAGS:
        if is_given(args, name):
            raise DataError("flag_needs_table", flag=flag(name))


def check_flags_for_exercise(args: Namespace) -> None:
    """An exercise's table is the same whatever is to be done with it."""
    for name in (*TABLE_FLAGS, *PRUNING_FLAGS):
        if is_given(args, name):
            raise DataError(
                "flags_clash", flag=flag(name), other=f"--exercise --format {args.format}"
            )


def check_pruning_flags(args: Namespace, options: Options) -> None:
    for name in ("validation", "validation_share"):
        if is_given(args, name) and not options.validates:
            raise _needs(name, "--prune pre | reduced_error")
    if is_given(args, "confidence") and options.prune != "pessimistic":
        raise _needs("confidence", "--prune pessimistic")


def is_given(args: Namespace, name: str) -> bool:
    return getattr(args, name) not in (None, [])


def _check_format(args: Namespace) -> None:
    """Rows come as text or CSV, and a score or a verdict as text."""
    if args.format == "xlsx":
        raise DataError("flag_needs", flag="--format xlsx", needed="--mark")
    if args.format == "csv":
        if args.classify is None and args.exercise is None:
            raise DataError("flag_needs", flag="--format csv", needed="--classify")
        if args.explain:
            raise DataError("flags_clash", flag="--explain", other="--format csv")
    elif args.format != "text":
        for name in ("classify", "check", "by_depth", *TESTS):
            if is_given(args, name):
                raise DataError("flags_clash", flag=f"--format {args.format}", other=flag(name))


def _needs(name: str, needed: str) -> DataError:
    return DataError("flag_needs", flag=flag(name), needed=needed)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
