"""What a name stands for if its package is not here, or if its line could not run."""

from typing import NoReturn

from .crashes import Stopped

SPECIAL_METHODS = """
    getattr setattr call getitem setitem iter len contains repr str format hash bool int float index
    eq ne lt le gt ge add radd sub rsub mul rmul truediv rtruediv neg fspath mro_entries
"""


class Absent:
    """Any use of it stops the program with the reason, so that no such crash is called a bug."""

    def __init__(self, kind: str, **slots: object) -> None:
        self.__dict__.update(_kind=kind, _slots=slots)

    def refuse(self, *_arguments: object, **_keywords: object) -> NoReturn:
        raise Stopped(self.__dict__["_kind"], **self.__dict__["_slots"])


for method in SPECIAL_METHODS.split():
    setattr(Absent, f"__{method}__", Absent.refuse)
