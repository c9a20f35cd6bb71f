"""Finds the codes in whatever a course sends on: texts, pages, mail, documents and archives."""

import email
import html
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from ..data.formats import ZIP, decode, sheet_of_bytes
from ..limits import MAX_BYTES
from ..messages import DataError, clip_text
from .hand_in import CODE

START = re.compile(r"(?=id3py-[0-9]+:)", re.IGNORECASE)
HEADLESS = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{100,}+\.")  # a code that lost its start
TAG = re.compile(r"<[^<>]*>")
END_OF_CELL = re.compile(r"</(?:si|c|td|p|w:p|text:p)>")
DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}  # Word's and Excel's, or LibreOffice's
MOST_FILES = 5_000  # in one archive
DEEPEST = 4  # a document in a student's zip in a mail in the course's zip
LONGEST_LEAD, LEADING_WORDS = 50, 3

Found = tuple[str, str]  # where a code was found, and the code; "" for a file that holds none


def codes_in_text(source: str, text: str, has_lines: bool = True) -> list[Found]:
    """Every code in a text. Among several, each is named by what leads up to it."""
    found: list[Found] = []
    line, counted = 1, 0
    for start, code in _codes_at(text):
        line += text.count("\n", counted, start)
        before, counted = text[counted:start], start
        if has_lines:
            found.append((_named(f"{source}:{line}", before.rpartition("\n")[2]), code))
        else:
            words = [word for word in before.split()[-LEADING_WORDS:] if not _is_codelike(word)]
            found.append((_named(source, " ".join(words)), code))
    return found if len(found) > 1 else [(source, found[0][1] if found else "")]


def codes_in_file(source: str, data: bytes) -> list[Found]:
    """The same for a file, and for any files within it."""
    return _Unpacker().codes(source, data, DEEPEST)


def _named(place: str, line: str) -> str:
    """The start of its line tells the teacher whose a damaged code is."""
    lead = clip_text(START.split(line)[0].strip(' \t,;"'), LONGEST_LEAD)
    return f"{place} ({lead})" if lead else place


def _is_codelike(word: str) -> bool:
    return len(word) > LONGEST_LEAD or bool(START.match(word))


def _in_form(source: str, data: bytes) -> list[Found]:
    """Each row under the header is somebody's answer, so one without a code is named too."""
    found = []
    for number, row in enumerate(sheet_of_bytes(data).rows, 1):
        line = ",".join(row)
        codes = list(_codes_at(line))
        if not codes and number > 1 and any(row):
            codes = [(len(line), "")]
        found += [(_named(f"{source}:{number}", line[:start]), code) for start, code in codes]
    return found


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
        if source.lower().endswith((".csv", ".tsv")):
            with suppress(DataError):  # then it is searched as any other text
                found = _in_form(source, data)
                if any(code for _, code in found):
                    return found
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
        found: dict[str, Found] = {}
        with suppress(RecursionError):
            for part in email.message_from_bytes(data).walk():
                content = part.get_payload(decode=True)
                name = f"{source}/{part.get_filename() or 'text.' + part.get_content_subtype()}"
                is_attached = part.get_content_disposition() == "attachment"
                for place, code in (
                    self.codes(name, content, depth) if isinstance(content, bytes) else ()
                ):
                    if code or is_attached:
                        found.setdefault(re.sub(r"[\s>]", "", code) or place, (place, code))
        return list(found.values())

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
    return html.unescape(TAG.sub("", END_OF_CELL.sub(" ", text)))
