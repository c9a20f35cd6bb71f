"""The commands that check a student's program: directly, or by its trees for the test tables."""

from argparse import Namespace
from pathlib import Path

from ..api import check_code, check_test_trees, test_tables
from ..code.files import imported_names, program_in
from ..data.formats import decode
from ..messages import DataError, say
from .arguments import pairs
from .flags import allow_only, check_flags_for_code
from .streams import expand_wildcards, read_bytes, tell

STATUS_OF = {"right": 0, "wrong": 1, "unchecked": 2}


def check_programs(args: Namespace) -> int:
    """One program gets its whole report, and each of several its first line."""
    check_flags_for_code(args)
    status, functions = 0, pairs(args.function)
    paths = expand_wildcards(args.check_code)
    for path in paths:
        try:
            report = check_code(_files_of(path, args.encoding), functions)
        except DataError as error:
            tell(f"{path}: {error.message.text(args.lang)}")
            status = STATUS_OF["unchecked"]
            continue
        text = report.text(args.lang)
        print(f"{path}: {text if len(paths) == 1 else text.splitlines()[0]}")
        status = max(status, STATUS_OF[report.verdict])
    return status


def _files_of(path: str, encoding: str | None) -> dict[str, str]:
    """The program's file, and the files beside it that it imports."""
    files = {Path(path).name: program_in(read_bytes(path), encoding)}
    pending = list(files.values())
    while pending and path != "-":
        for module in imported_names(pending.pop()):
            file = Path(path).with_name(f"{module}.py")
            if file.name not in files and file.is_file():
                files[file.name] = program_in(read_bytes(str(file)), encoding)
                pending.append(files[file.name])
    return files


def write_test_tables(args: Namespace) -> int:
    allow_only(args, "test_tables", "lang")
    folder = Path(args.test_tables)
    tables = {folder / f"{name}.csv": text.encode() for name, text in test_tables().items()}
    for file, data in tables.items():
        if file.exists() and file.read_bytes() != data:
            raise DataError("would_replace", path=str(file))
    folder.mkdir(parents=True, exist_ok=True)
    for file, data in tables.items():
        file.write_bytes(data)
        print(file)
    tell(say(args.lang, "test_trees.next", folder=str(folder)))
    return 0


def check_trees_in_folder(args: Namespace) -> int:
    allow_only(args, "check_test_trees", "lang", "encoding")
    files = {name: Path(args.check_test_trees, f"{name}.txt") for name in test_tables()}
    trees = {
        name: decode(read_bytes(str(file)), args.encoding)[0]
        for name, file in files.items()
        if file.exists()
    }
    if not trees:
        raise DataError("no_test_trees", folder=args.check_test_trees)
    report = check_test_trees(trees)
    print(report.text(args.lang))
    return STATUS_OF[report.verdict]
