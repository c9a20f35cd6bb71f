"""Why a file gave no hand-in, and the limits that can be the cause.

A reason is a plain word, so that the page can store it and show it in any language.
"""

from dataclasses import dataclass

from ..limits import MAX_BYTES
from ..messages import Message, clip_text
from ..tree.outline import one_line

DEEPEST = 8  # zips, mails and documents within each other
# An ordinary file is less than this many times as large as it was in the zip that was given.
MOST_GROWTH = 1_000
# Files that grow by more could take hours to unpack, so together they get only this many bytes.
ROOM_FOR_GROWTH = 4 * MAX_BYTES

NO_HAND_IN = ("", "not_text")  # the reasons of a file that is whole, but is something else
LONGEST_SOURCE = 500  # characters


@dataclass
class Source:
    """A path in a sentence. Plain text would be cut short there, and lose the student's name."""

    path: str

    def __str__(self) -> str:
        return one_line(clip_text(self.path, LONGEST_SOURCE))


class Unread(Exception):
    """A file cannot be searched. The other files still can."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def about(source: str, problem: Message) -> Message:
    """The problem, with the name of the file or row that has it."""
    return Message("mark.problem", source=Source(source), problem=problem)


def explained(reason: str) -> Message:
    if not reason:
        return Message("error.no_hand_in")
    limits = {"megabytes": MAX_BYTES >> 20, "depth": DEEPEST, "growth": f"{MOST_GROWTH:,}"}
    return Message(f"mark.reason.{reason}", **limits)
