"""Prints what the page needs before Python has loaded: sentences, examples, first replies."""

import json

from id3py.data.formats import NAMED_ENCODINGS
from id3py.data.formats.delimited import SEPARATORS
from id3py.data.roles import ROLES
from id3py.examples import BOOKS as EXAMPLES
from id3py.examples import GROUPS, example_lesson
from id3py.learn.options import BOOKS, CHOICES
from id3py.limits import MAX_BYTES, MAX_TREE_BYTES
from id3py.messages import LANGUAGES, catalogue
from id3py.workbench import OPERATIONS, showing
from id3py.workbench.lesson import Json, Lesson
from web.tools.coding import coding, words_under
from web.tools.learn import first_lesson


def first_replies(example: Json, lang: str) -> list[tuple[str, Json, object]]:
    """The questions that the first screen asks, each with its answer."""
    lesson = Lesson(None)
    lesson.fields.update(example, lang=lang)
    row = [[field["name"], field["start"]] for field in showing.tree(lesson)["tree"]["form"]]
    questions: dict[str, Json] = {
        "tree": {},
        "grid": {"start": 0, "count": 150, "first": 0, "width": 30, "path": [], "only": False},
        "working": {"path": [], "opened": None},
        "count": {},
        "form": {"row": row},
    }
    return [(op, args, OPERATIONS[op](lesson, **args)) for op, args in questions.items()]


def page_words(lang: str) -> dict[str, str]:
    words = catalogue(lang)
    shared = {key: words[key] for key in words if key == "comma" or key.startswith("criterion.")}
    return shared | words_under("page.", lang)


choices = {name: [str(value).lower() for value in values] for name, values in CHOICES.items()}
choices |= {
    "book": list(BOOKS),
    "role": list(ROLES),
    "separator": SEPARATORS,
    "encoding": list(NAMED_ENCODINGS),
}
first = {lang: example_lesson("play-tennis", lang) for lang in LANGUAGES}
start = {
    "words": {lang: page_words(lang) for lang in LANGUAGES},
    "groups": {group: list(names) for group, names in GROUPS.items()},
    "first": first,
    "replies": {lang: first_replies(first[lang], lang) for lang in LANGUAGES},
    "choices": choices,
    "bookSets": {book: list(options) for book, options in BOOKS.items()},
    "maxBytes": MAX_BYTES,
    "maxTreeBytes": MAX_TREE_BYTES,
}
# Each of these becomes a file of its own, which the page fetches when it is first needed.
packs: Json = {}
for lang in LANGUAGES:
    packs[f"examples-{lang}"] = [example_lesson(name, lang) for name in EXAMPLES]
    packs[f"learn-{lang}"] = first_lesson(lang)
    packs[f"code-{lang}"] = coding(lang)
    packs[f"homework-{lang}"] = words_under("homework.", lang)
print(json.dumps({"start": start, "packs": packs}))
