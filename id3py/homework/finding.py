"""Finds the codes in whatever a course sends on: texts, pages, mail, documents and archives."""

import email
import html
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from ..data.formats import ZIP, decode
from ..limits import MAX_BYTES
from ..messages import DataError, clip_text
from .hand_in import CODE

START = re.compile(r"(?=id3py-[0-9]+:)", re.IGNORECASE)
HEADLESS = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{100,}+\.")  # a code that lost its start
TAG = re.compile(r"<[^<>]*>")
DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}  # Word's and Excel's, or LibreOffice's
MOST_FILES = 5_000  # in one archive
DEEPEST = 4  # a document in a student's zip in a mail in the course's zip
LONGEST_LEAD = 50

Found = tuple[str, str]  # where a code was found, and the code; "" for a file that holds none


def codes_in_text(source: str, text: str, has_lines: bool = True) -> list[Found]:
    """Every code in a text. Among several, each is named by its line, to say whose it is."""
    found: list[Found] = []
    line, counted = 1, 0
    for start, code in _codes_at(text):
        line += text.count("\n", counted, start)
        lead = text[counted:start].rpartition("\n")[2].split("id3py-")[0].strip(' \t,;"')
        place = f"{source}:{line}" if has_lines else f"{source} ({len(found) + 1})"
        has_lead = has_lines and lead
        found.append((f"{place} ({clip_text(lead, LONGEST_LEAD)})" if has_lead else place, code))
        counted = start
    return found if len(found) > 1 else [(source, found[0][1] if found else "")]


def codes_in_file(source: str, data: bytes) -> list[Found]:
    """The same for a file, and for any files within it."""
    return _Unpacker().codes(source, data, DEEPEST)


def _codes_at(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for part in START.split(text):
        match = CODE.match(part)
        if match:
            yield start, match[0]
        for rest in HEADLESS.finditer(part, match.end() if match else 0):
            yield start + rest.start(), rest[0]
        start += len(part)


class _Unpacker:
    def __init__(self) -> None:
        self.room = MAX_BYTES  # for all that one file unpacks to

    def codes(self, source: str, data: bytes, depth: int) -> list[Found]:
        if depth and data.startswith(ZIP):
            return self._in_archive(source, self._unzipped(data), depth - 1) or [(source, "")]
        if depth and source.lower().endswith(".eml"):
            return self._in_mail(source, data, depth - 1) or [(source, "")]
        text = _text_of(data)
        if source.lower().endswith((".html", ".htm")):
            return codes_in_text(source, _without_markup(text), has_lines=False)
        return codes_in_text(source, text)

    def _in_archive(self, source: str, files: list[tuple[str, bytes]], depth: int) -> list[Found]:
        if any(name in DOCUMENT_PARTS for name, _ in files):
            text = "".join(_text_of(data) for name, data in files if name.endswith(".xml"))
            return codes_in_text(source, _without_markup(text), has_lines=False)
        found = []
        for name, data in files:
            if not name.rpartition("/")[2].startswith("."):  # as a Mac adds them
                found += self.codes(f"{source}/{name}", data, depth)
        return found

    def _in_mail(self, source: str, data: bytes, depth: int) -> list[Found]:
        """A mail has its text twice, and often a file with the same code."""
        sources: dict[str, str] = {}
        with suppress(RecursionError):
            for part in email.message_from_bytes(data).walk():
                content = part.get_payload(decode=True)
                name = f"{source}/{part.get_filename() or 'text.' + part.get_content_subtype()}"
                if isinstance(content, bytes):
                    for place, code in self.codes(name, content, depth):
                        sources.setdefault(re.sub(r"[\s>]", "", code), place)
        return [(place, code) for code, place in sources.items() if code]

    def _unzipped(self, data: bytes) -> list[tuple[str, bytes]]:
        """A file that cannot be read is empty, and so is named as holding nothing."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            return []
        files = []
        for part in [part for part in archive.infolist() if not part.is_dir()][:MOST_FILES]:
            content = b""
            if part.file_size <= self.room:
                self.room -= part.file_size
                with suppress(Exception):  # a damaged or locked part can raise almost anything
                    content = archive.read(part)
            files.append((part.filename, content))
        return files


def _text_of(data: bytes) -> str:
    try:
        return decode(data)[0]
    except DataError:
        return ""


def _without_markup(text: str) -> str:
    """A word processor may break a code into several runs."""
    return html.unescape(TAG.sub("", text))
