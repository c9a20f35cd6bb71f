"""The words of the place Code, and its six steps. The examples' answers come from id3py.basics."""

from dataclasses import replace

from id3py.code.answers import right_answer
from id3py.code.cases import ROLES, table
from id3py.code.six_steps import PARAMETERS, arguments_for
from id3py.code.values import shown
from id3py.limits import CODE_SECONDS, MAX_PROGRAM
from id3py.messages import catalogue, say
from id3py.workbench.lesson import Json

EXAMPLE = table("low low yes", "low high no", "high high no", "high low yes", "low high no")


def words_under(prefix: str, lang: str) -> dict[str, str]:
    sentences = catalogue(lang)
    return {key.removeprefix(prefix): sentences[key] for key in sentences if key.startswith(prefix)}


def coding(lang: str) -> Json:
    sentences, words = catalogue(lang), words_under("coding.", lang)
    steps = [
        {
            "role": role,
            "task": words.pop(f"{role}.task"),
            "hints": words.pop(f"{role}.hints").split("\n"),
            "example": _example(role),
        }
        for role in ROLES
    ]
    functions = [
        f'def {role}({", ".join(PARAMETERS[role])}):\n    """{words.pop(f"{role}.doc")}"""\n    \n'
        for role in ROLES
    ]
    words |= {
        "weaknesses": sentences["code.weaknesses"],
        "notes": sentences["code.notes"],
        "died": sentences["error.code_died"],
        "too_slow": say(lang, "error.code_too_slow", seconds=CODE_SECONDS),
        "too_long": say(lang, "error.code_too_long", limit=f"{MAX_PROGRAM:,}"),
    }
    starter = "\n\n".join(["from collections import Counter\nfrom math import log2\n", *functions])
    limits = {"seconds": CODE_SECONDS, "longest": MAX_PROGRAM}
    return {"words": words, "steps": steps, "starter": starter, **limits}


def _example(role: str) -> str:
    case = replace(EXAMPLE, value="high") if role == "split" else EXAMPLE
    given = zip(PARAMETERS[role], arguments_for(PARAMETERS[role], case))
    lines = [f"{name} = {value!r}".replace("], [", "],\n        [") for name, value in given]
    call = f"{role}({', '.join(PARAMETERS[role])})"
    return "\n".join([*lines, f"{call}  # → {shown(right_answer(role, case))}"])
