"""One student under several spellings of an ID, and work that comes back in a saved file."""

from base64 import b64encode

import pytest

from id3py.homework.task import read_task
from tests.support import FIXTURES
from tests.unit.test_workbench import Page

TASK = read_task((FIXTURES / "task-v1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("typed", "other", "used"),
    [
        ("Straße", "STRASSE", "Straße"),
        ("20\u200b24", "2024", "2024"),
        ("\u202a007\u202c", "００７", "007"),
    ],
)
def test_an_id_matches_its_other_spellings_and_loses_what_cannot_be_seen(typed, other, used):
    reply = Page().ask("same_student", student=typed, others=[other, other + "1"])
    assert reply == {"student": used, "matches": [True, False]}


def test_a_released_hand_in_with_an_invisible_character_keeps_its_own_table():
    assert TASK.table_for("20\u200b24").rows != TASK.table_for("2024").rows


def test_a_saved_hand_in_gives_its_work_back_unless_it_is_cut():
    saved = (FIXTURES / "hand-in-v1.txt").read_bytes()
    whole, cut = (
        Page().ask("saved_work", task=TASK.as_json(), data=b64encode(content).decode())
        for content in (saved, saved[:-40])
    )
    assert whole["student"] in saved.decode().splitlines()[1] and whole["steps"]
    assert "damaged" in cut["error"]
