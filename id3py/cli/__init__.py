"""The command line: results go to stdout, notices to stderr, and a refusal is one line."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

from ..data.cells import read_cells
from ..data.formats import ZIP, decode, sheet_of_bytes, sheet_of_text
from ..data.formats.delimited import ALIASES, SEPARATORS
from ..data.table import Table, table_of_cells
from ..examples import BOOKS, example_text
from ..export import FORMATS, render
from ..export.saved import tree_in
from ..export.spreadsheet import to_csv
from ..learn.criteria import CRITERIA
from ..learn.evaluate import Plan, accuracy_by_depth, run, score_given
from ..learn.given import prune
from ..learn.labelled import about_validation_rows, row_doubts, validation_doubts
from ..learn.options import Options, make_options
from ..learn.training import Training, check_forces, features_of
from ..messages import DataError, Message, say
from ..rows import Rows
from ..rows.sheets import rows_in
from ..teach.check import check_tree
from ..teach.document import Block, to_plain
from ..teach.exercise import exercise
from ..teach.report import depth_table, report
from ..teach.solution import comparison, render_document, solution
from ..teach.steps import prune_sentence
from ..teach.writer import Writer
from ..tree.model import Tree
from ..tree.nodes import path_text
from ..tree.outline import one_line
from .arguments import EXERCISE_FLAGS, given, learner_options, pairs, parser
from .flags import (
    SHEET_FORMATS,
    check_flags,
    check_flags_for_exercise,
    check_flags_for_marking,
    check_flags_for_tree,
    check_output,
    check_pruning_flags,
    flag,
)
from .programs import check_programs, check_trees_in_folder, write_test_tables
from .streams import (
    expand_wildcards,
    read_bytes,
    show_progress,
    tell,
    use_utf8,
    writing_results,
    writing_to_file,
)

WRONG, REFUSED = 1, 2


def main(argv: list[str] | None = None) -> int:
    use_utf8()
    lang = "en"
    try:
        with writing_results():
            args = parser().parse_args(argv)
            lang = args.lang
            if args.output is None:
                status = _run(args)
            else:
                check_output(args)
                with writing_to_file(args.output):
                    status = _run(args)
    except DataError as error:
        tell(error.message.text(lang))
    except MemoryError:
        tell(say(lang, "error.memory"))
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 0
    except OSError as error:  # a failure to read has become a DataError by now
        tell(say(lang, "error.unwritable", reason=error.strerror))
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # a fault of ours; status 1 would pass for a student's wrong tree
        tell(Message("error.our_fault", problem=repr(error)).text(lang))
    else:
        return status
    return REFUSED


def _run(args: Namespace) -> int:
    if args.check_code:
        return check_programs(args)
    if args.test_tables:
        return write_test_tables(args)
    if args.check_test_trees:
        return check_trees_in_folder(args)
    if args.mark:
        from .homework import mark_class  # large, and would slow every other command

        ending = (args.output or "").lower().rpartition(".")[2]
        if args.format == "text" and ending in SHEET_FORMATS:
            args.format = ending  # Excel could not open plain text under such a name.
        check_flags_for_marking(args)
        return 0 if mark_class(args) else REFUSED
    check_flags(args)
    if args.exercise is not None and args.format in ("text", "csv"):
        check_flags_for_exercise(args)
        print(_built_in(args), end="")
        return 0
    source = _source(args)
    if isinstance(source, Tree):
        check_flags_for_tree(args)
        return _use_tree(_pruned(source, args), args)
    if args.training:
        raise DataError("prune_rows_unused")
    _tell_all(source.notices, args)
    args.book = args.book or BOOKS.get(args.example)
    options = make_options(**learner_options(args, source.names))
    check_pruning_flags(args, options)
    if args.validation:
        with about_validation_rows():
            rows = _rows(args.validation, "validation_sheet", source, args)
        options = replace(options, validation=rows)
    writer = Writer(CRITERIA[options.criterion], args.lang, args.digits)
    if args.check:
        return _check(source, options, args, writer)
    if args.test or args.by_depth or _resamples(args):
        return _test(source, options, args, writer)
    training = Training(source, options, progress=show_progress).checked()
    _tell_all(training.validation_doubts(), args)
    if args.classify or args.format in FORMATS:
        return _use_tree(training.tree, args)
    form = "text" if args.format == "solution" else args.format
    print(render_document(solution(training, writer), form, args.lang), end="")
    return 0


def _source(args: Namespace) -> Table | Tree:
    data = b"" if args.file is None else read_bytes(args.file)
    if data.startswith(ZIP):
        sheet = sheet_of_bytes(data, tab=args.sheet)
    else:
        text, encoding = (
            (_built_in(args), None) if args.file is None else decode(data, args.encoding)
        )
        if tree := tree_in(text):
            return tree
        sheet = sheet_of_text(text, args.separator, None if args.encoding else encoding, args.sheet)
    if args.sheet and not sheet.tabs:
        raise DataError("no_sheets")
    cells = read_cells(sheet, args.header, args.names)
    return table_of_cells(cells, args.target, pairs(args.role), args.decimal, pairs(args.spellings))


def _built_in(args: Namespace) -> str:
    if args.example is not None:
        return example_text(args.example)
    return exercise(args.exercise, lang=args.lang, **given(args, EXERCISE_FLAGS))


def _pruned(tree: Tree, args: Namespace) -> Tree:
    """A given tree, pruned if that was asked for. Each decision is told as a notice."""
    options = make_options(**given(args, ("prune", "confidence")))
    check_pruning_flags(args, options)
    if not options.prune:
        return tree
    validation = _rows(args.validation, "validation_sheet", tree, args) if args.validation else None
    training = _rows(args.training, "sheet", tree, args) if args.training else None
    pruned = prune(
        tree, validation, method=options.prune, training=training, confidence=options.confidence
    )
    if validation:
        _tell_all(validation_doubts(tree, validation), args)
    if training:
        _tell_all(row_doubts(tree, training), args)
    writer = Writer(lang=args.lang, digits=args.digits)
    for step in pruned.pruning:
        where = Message("place.node", path=path_text(step.at)).text(args.lang)
        tell(one_line(f"{where}{prune_sentence(step, pruned.validated_on, writer)}"))
    return pruned


def _use_tree(tree: Tree, args: Namespace) -> int:
    if args.classify:
        return _classify(tree, _rows(args.classify, "rows_sheet", tree, args), args)
    if args.format not in FORMATS:
        raise DataError("needs_table")
    if args.test:
        score = score_given(tree, _rows(args.test, "rows_sheet", tree, args))
        print(to_plain(report(score, Writer(lang=args.lang))))
        _sum_up(tree.target.name, score.notices, args)
    else:
        print(render(tree, args.format, args.lang))
        _sum_up(tree.target.name, [], args)
    return 0


def _classify(tree: Tree, rows: Rows, args: Namespace) -> int:
    """One line for each row, so that the output lines up with the input; "?" for a bad row."""
    answers = tree.full_answers(rows)
    labels, problems = answers.labels, answers.problems
    if args.format == "csv":
        print(to_csv(tree, rows, args.lang), end="")
    else:
        lines = [one_line(str(label)) for label in labels]
        doubtful = {*answers.fallbacks, *answers.misfits}
        for at, row in enumerate(rows.cells):
            if at not in problems and (args.explain or at in doubtful):
                told = tree.explain_cells(row, args.lang, answers.misfits.get(at))
                if args.explain:
                    lines[at] += f"\t{one_line(told.route)}"
                for note in told.notes:
                    sentence = say(args.lang, "error.in_row", row=rows.numbers[at], problem=note)
                    tell(one_line(sentence))
        print("\n".join("" if at is None else lines[at] for at in rows.lines()))
    refusals = [problems[at].message for at in sorted(problems)]
    _sum_up(tree.target.name, rows.notices + answers.doubts(rows.numbers) + refusals, args)
    return REFUSED if problems else 0


def _resamples(args: Namespace) -> bool:
    return args.leave_one_out or args.folds is not None or args.hold_out is not None


def _test(table: Table, options: Options, args: Namespace, writer: Writer) -> int:
    plan = Plan(folds=table.total if args.leave_one_out else args.folds, share=args.hold_out)
    if args.test:
        plan.rows = _rows(args.test, "rows_sheet", table, args)
    if args.by_depth:
        check_forces(table, options)
        blocks: list[Block] = [
            depth_table(*accuracy_by_depth(table, options, plan, show_progress), writer)
        ]
        notices = []
    else:
        score = run(table, options, plan, show_progress)
        blocks, notices = report(score, writer), score.notices
    print(to_plain(blocks))
    _sum_up(table.target, notices, args)
    return 0


def _check(table: Table, options: Options, args: Namespace, writer: Writer) -> int:
    """Marks every file, even after one that cannot be read."""
    check_forces(table, options)
    status = 0
    paths = expand_wildcards(args.check)
    for path in paths:
        try:
            verdict = check_tree(table, decode(read_bytes(path))[0], options)
        except DataError as error:
            tell(f"{path}: {error.message.text(writer.lang)}")
            status = REFUSED
            continue
        print(f"{path}: {' '.join(verdict.sentences(writer.lang))}")
        if verdict.working:
            status = max(status, WRONG)
            if len(paths) == 1 and verdict.working.columns:
                print(to_plain(comparison(verdict.working, writer)))
    _sum_up(table.target, [], args)
    return status


def _rows(path: str, sheet_flag: str, like: Tree | Table, args: Namespace) -> Rows:
    # A separator that the reader would never guess must hold for the other files too.
    separator = None if args.separator in (*SEPARATORS, *ALIASES) else args.separator
    data, tab = read_bytes(path), getattr(args, sheet_flag)
    try:
        rows = rows_in(
            lambda sheet_name: sheet_of_bytes(data, separator, tab=sheet_name),
            tab,
            features_of(like),
        )
    except DataError as error:
        if error.message.key != "error.which_sheet":
            raise
        raise DataError("with_flag", problem=error.message, flag=flag(sheet_flag)) from None
    if not rows.cells:
        raise DataError("no_rows")
    return rows


def _sum_up(target: str, messages: list[Message], args: Namespace) -> None:
    """Once the result is safely out, say which column it is about, and anything else to know."""
    sys.stdout.flush()
    _tell_all([Message("notice.predicts", target=target), *messages], args)


def _tell_all(messages: Iterable[Message], args: Namespace) -> None:
    for message in messages:
        tell(message.text(args.lang))
