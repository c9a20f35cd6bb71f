"""Turns an archive's .py files into bytecode. Compiling is most of stock Pyodide's start-up."""

import importlib.util
import marshal
import re
import zipfile

# Parts of the standard library that neither we nor the packages that we install have to import.
UNUSED = re.compile(
    r"""(
    _pyrepl|_pydecimal|_pydatetime|_pyio|_(aix|android|apple|ios|osx)_support|antigravity|argparse
    |bdb|cProfile|cmd|configparser|ctypes|dbm|difflib|doctest|filecmp|fileinput|ftplib|getopt|getpass
    |imaplib|mailbox|modulefinder|multiprocessing|netrc|optparse|pdb|pickletools|plistlib|poplib
    |profile|pstats|pty|pyclbr|pydoc|sched|shelve|smtplib|socketserver|sqlite3|symtable|tabnanny
    |this|timeit|tomllib|trace|tracemalloc|unittest|uuid|wave|wsgiref|xmlrpc|zipapp|zoneinfo
    |asyncio/(windows_\w+|proactor_events|tools|__main__)|logging/(config|handlers)|email/mime
    |http/(server|cookies|cookiejar)|urllib/robotparser|xml/dom|concurrent/interpreters
    |concurrent/futures/(process|interpreter)
    # These are built into the interpreter.
    |_collections_abc|abc|codecs|genericpath|importlib/_bootstrap\w*|io|ntpath|os|posixpath|runpy
    |site|stat|zipimport
    )[./]""",
    re.VERBOSE,
)
FOR_DEVELOPERS = re.compile(r"numpy/(.*/)?(tests|include|f2py)/|numpy/.*\.(pyi|pxd|a)$")
# The exported Python file is made of these, so their source has to stay.
EXPORTED = ("id3py/data/values.py", "id3py/data/cell_reader.py", "id3py/export/standalone.py")
UNCHECKED = importlib.util.MAGIC_NUMBER + b"\x01" + bytes(11)  # a header that never asks for source


def compile_archive(source: str, target: str, name_of_archive: str) -> None:
    is_stdlib = name_of_archive.endswith(".zip")
    # Level 2 drops docstrings, which openpyxl reads while it loads.
    level = 0 if "openpyxl" in name_of_archive else 2
    unused = UNUSED if is_stdlib else FOR_DEVELOPERS
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in sorted(old.namelist()):
            if name.endswith("/") or unused.match(name):
                continue
            data = old.read(name)
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                if name in EXPORTED:  # beside its source, bytecode counts only as a cached copy
                    new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
                    name = importlib.util.cache_from_source(name)
                else:
                    name += "c"
                data = UNCHECKED + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
