"""Finds the codes in whatever a course sends on: texts, pages, mail, documents and archives.

Every file gives at least one `Found`: its codes, or else the reason why it has none.
"""

import email
import email.policy
import io
import re
from collections.abc import Iterator
from email.message import Message as Mail
from zipfile import ZipFile

from ..data.formats import ZIP, decode
from ..limits import MAX_BYTES
from ..messages import DataError
from ..quiet import warnings_ignored
from .archives import Unzipper, files_of, growth_of, open_zip
from .reasons import DEEPEST, NO_HAND_IN, Unread
from .texts import Found, codes_in_markup, codes_in_rows, codes_in_text

# In an mbox file, each mail starts with such a line, and then comes its first header.
MBOX_LINE = re.compile(rb"^From \S+ .{0,40}[0-9]:[0-9].{0,40}\n(?=[\w-]+:)", re.MULTILINE)
HIDDEN = re.compile(r"(?:^|[/\\])\.[^./\\]")  # a file or a folder whose name starts with a dot
WORKBOOK_CELLS = ("xl/worksheets/", "xl/sharedStrings")


def codes_in_file(source: str, data: bytes) -> list[Found]:
    """What was found in a file, and in any files within it."""
    return _Searcher().search(source, data, depth=0, growth=1)


def without_clutter(name: str, found: list[Found]) -> list[Found]:
    """Systems add hidden files, such as .DS_Store. Nobody sent those, so they are not named."""
    if not HIDDEN.search(name):
        return found
    return [item for item in found if item.code or item.reason not in NO_HAND_IN]


class _Searcher:
    """`depth` counts the zips and mails around a file, and `growth` is how much they unpacked."""

    def __init__(self) -> None:
        self.unzipper = Unzipper()

    def search(self, source: str, data: bytes, depth: int, growth: float) -> list[Found]:
        try:
            return self._by_kind(source, data, depth, growth) or [Found(source)]
        except Unread as error:
            return [Found(source, reason=error.reason)]

    def _by_kind(self, source: str, data: bytes, depth: int, growth: float) -> list[Found]:
        if len(data) > MAX_BYTES:
            raise Unread("too_big")
        if depth > DEEPEST:
            raise Unread("too_deep")
        if data.startswith(ZIP):
            archive = open_zip(data)
            names = set(archive.namelist())
            if "[Content_Types].xml" in names or {"mimetype", "content.xml"} <= names:
                return self._in_document(source, archive, data, growth)
            return self._in_archive(source, archive, depth + 1, growth)
        if MBOX_LINE.match(data):
            return self._in_mailbox(source, data, depth + 1, growth)
        if source.lower().endswith(".eml"):
            return self._in_mail(source, _parsed_mail(data), depth + 1, growth)
        if source.lower().endswith((".html", ".htm")):
            return codes_in_markup(source, _text_of(data))
        return codes_in_text(source, _text_of(data))

    def _in_archive(self, source: str, archive: ZipFile, depth: int, growth: float) -> list[Found]:
        found = []
        for part in files_of(archive):
            place = f"{source}/{part.filename}"
            try:
                data = self.unzipper.read(archive, part, growth)
            except Unread as error:
                found.append(Found(place, reason=error.reason))
                continue
            inside = self.search(place, data, depth, growth * growth_of(part))
            found += without_clutter(part.filename, inside)
        return found

    def _in_document(
        self, source: str, archive: ZipFile, data: bytes, growth: float
    ) -> list[Found]:
        """A file of Word's, Excel's or LibreOffice's is a zip of XML files and pictures."""
        parts = [part for part in files_of(archive) if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise Unread("too_big")
        xml = {part.filename: self.unzipper.read(archive, part, growth) for part in parts}
        texts = [content for name, content in xml.items() if not name.startswith(WORKBOOK_CELLS)]
        markup = b"".join(texts).decode(errors="replace")
        found = codes_in_markup(source, markup, is_spreadsheet="<office:spreadsheet" in markup)
        if "xl/workbook.xml" not in xml:
            return found
        # Outside its cells, a workbook may have a code in a comment or a text box.
        return _in_workbook(source, data) + [item for item in found if item.code]

    def _in_mailbox(self, source: str, data: bytes, depth: int, growth: float) -> list[Found]:
        found = []
        for number, content in enumerate(MBOX_LINE.split(data)[1:], 1):
            place = f"{source}/{number}"
            try:
                mail = _parsed_mail(content)
                found += self._in_mail(_with_sender(place, mail), mail, depth, growth)
            except Unread as error:
                found.append(Found(place, reason=error.reason))
        return found

    def _in_mail(self, source: str, mail: Mail, depth: int, growth: float) -> list[Found]:
        """A mail often has one code three times: in its text, in its HTML and in a file."""
        if depth > DEEPEST:
            return [Found(source, reason="too_deep")]
        found = []
        seen = set()
        for number, part in enumerate(_parts_of(mail), 1):
            for item in self._in_mail_part(source, number, part, depth, growth):
                letters = re.sub(r"[\s>]", "", item.code)
                if not letters or letters not in seen:
                    found.append(item)
                seen.add(letters)
        return found or [Found(source)]

    def _in_mail_part(
        self, source: str, number: int, part: Mail, depth: int, growth: float
    ) -> list[Found]:
        content = part.get_payload(decode=True)
        if not isinstance(content, bytes):  # The part is a whole mail that has been forwarded.
            inner = part.get_payload(0)
            assert isinstance(inner, Mail)
            place = _with_sender(f"{source}/{number}", inner)
            return self._in_mail(place, inner, depth + 1, growth)
        place = f"{source}/{part.get_filename() or 'text.' + part.get_content_subtype()}"
        found = self.search(place, content, depth, growth)
        is_attached = part.get_content_disposition() == "attachment"
        if not is_attached and found in ([Found(place, "", reason)] for reason in NO_HAND_IN):
            return []  # It is only a greeting or a logo.
        return found


def _in_workbook(source: str, data: bytes) -> list[Found]:
    """Every row of every sheet counts, even one that a filter hides."""
    import openpyxl  # The page installs it when it is first needed.

    sheets = {}
    try:
        with warnings_ignored("openpyxl"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs write a wrong size, which loses rows.
                rows = sheet.iter_rows(values_only=True)
                sheets[sheet.title] = [
                    [str(cell) for cell in row if cell is not None] for row in rows
                ]
    except Exception:  # A damaged workbook can raise almost anything.
        raise Unread("damaged_file") from None
    filled = {title: rows for title, rows in sheets.items() if any(rows)}
    found = []
    for title, cells in filled.items():
        found += codes_in_rows(f"{source}/{title}" if len(filled) > 1 else source, cells)
    return found


def _parsed_mail(data: bytes) -> Mail:
    """The default policy decodes names such as =?gb18030?B?...?=."""
    try:
        mail = email.message_from_bytes(data, policy=email.policy.default)
        # Python reads a header only when it is asked for, so ask now to find any damage.
        for part in mail.walk():
            part.get_filename()
            part.get("From")
    except Exception:  # A damaged mail can raise almost anything.
        raise Unread("damaged_file") from None
    return mail


def _parts_of(mail: Mail) -> Iterator[Mail]:
    """The texts and files of a mail. A forwarded mail stays in one piece."""
    if not mail.is_multipart() or mail.get_content_type() == "message/rfc822":
        yield mail
        return
    for part in mail.get_payload():
        assert isinstance(part, Mail)
        yield from _parts_of(part)


def _with_sender(place: str, mail: Mail) -> str:
    return f"{place} ({mail['From']})" if mail["From"] else place


def _text_of(data: bytes) -> str:
    try:
        return decode(data)[0] if data else ""
    except DataError:
        raise Unread("not_text") from None
