"""Opens zip files. Each limit is on one file, so that it costs no other student a mark."""

import io
from contextlib import suppress
from zipfile import ZipFile, ZipInfo

from ..data.formats import decode
from ..limits import MAX_BYTES
from ..messages import DataError
from .reasons import MOST_GROWTH, ROOM_FOR_GROWTH, Unread

LOCKED, UTF8_NAME = 0x1, 0x800  # flags of a file in a zip
LEAST_COST = 10_000  # Even an empty file takes as long to search as this many bytes.


def open_zip(data: bytes) -> ZipFile:
    try:
        archive = ZipFile(io.BytesIO(data))
    except Exception:  # A damaged zip can raise almost anything.
        raise Unread("damaged_zip") from None
    parts = archive.infolist()
    # The list of files is at the end of a zip. If that end is cut off, Python may find the list
    # of a zip inside it, and that list does not start at the first byte.
    starts_at_first_byte = min((part.header_offset for part in parts), default=0) == 0
    if not starts_at_first_byte or sum(part.compress_size for part in parts) > len(data):
        raise Unread("damaged_zip")
    # Windows writes names in its own language's encoding, which Python takes for cp437.
    unmarked = "\n".join(part.orig_filename for part in parts if not part.flag_bits & UTF8_NAME)
    if not unmarked.isascii():
        with suppress(DataError, UnicodeError):
            _, encoding = decode(unmarked.encode("cp437"))
            return ZipFile(io.BytesIO(data), metadata_encoding=encoding)
    return archive


def files_of(archive: ZipFile) -> list[ZipInfo]:
    return [part for part in archive.infolist() if not part.filename.endswith("/")]


def growth_of(part: ZipInfo) -> float:
    """How many times larger the file gets when it is unpacked."""
    return max(1, part.file_size / max(1, part.compress_size))


class Unzipper:
    """Unpacks the files within one file that the teacher gave, at any depth."""

    def __init__(self) -> None:
        self.room = ROOM_FOR_GROWTH

    def read(self, archive: ZipFile, part: ZipInfo, growth: float) -> bytes:
        """`growth` is how much the archive itself has grown, if it came out of another."""
        if part.flag_bits & LOCKED:
            raise Unread("locked")
        if part.file_size > MAX_BYTES:
            raise Unread("too_big")
        if growth * growth_of(part) > MOST_GROWTH:
            cost = max(part.file_size, LEAST_COST)
            if cost > self.room:
                raise Unread("grows_too_much")
            self.room -= cost
        try:
            with archive.open(part) as file:
                return file.read(part.file_size)
        except (NotImplementedError, RuntimeError):
            raise Unread("unknown_packing") from None
        except Exception:  # A damaged file can raise almost anything.
            raise Unread("damaged_file") from None
