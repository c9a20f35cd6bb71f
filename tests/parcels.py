"""The files in which a task and its hand-ins travel: zips, documents, workbooks and mail."""

import io
import json
import zipfile
from email.message import EmailMessage

import openpyxl


def lesson_text(task):
    lesson = {"homework": {"task": task.as_json()}}
    return json.dumps({"format": "id3py-lesson", "version": 4, "lesson": lesson})


def zipped(files, packing=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", packing, compresslevel=1) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return archive.getvalue()


def word_file(text, styles="", picture=b""):
    parts = {
        "[Content_Types].xml": "<Types/>",
        "word/document.xml": f"<w:p><w:t>{text[:40]}</w:t><w:t>{text[40:]}</w:t></w:p>",
        "word/styles.xml": styles,
        "word/media/image1.png": picture,
    }
    return zipped(parts)


def workbook(*sheets, hidden_row=None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    if hidden_row:
        book.active.row_dimensions[hidden_row].hidden = True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def mail(text="Hello", files=None, sender="ann@school.example"):
    message = EmailMessage()
    message["From"] = sender
    message.set_content(text, cte="quoted-printable")
    for name, content in (files or {}).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def mbox(messages):
    start = b"From - Mon Mar  2 09:00:00 2026\n"
    return b"".join(start + message.as_bytes() + b"\n" for message in messages)


def cells_in(data, sheet=0):
    """The rows of a saved workbook, as openpyxl's cells."""
    return list(openpyxl.load_workbook(io.BytesIO(data)).worksheets[sheet].iter_rows())
