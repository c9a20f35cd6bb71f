"""The examples' words in each language. A catalogue has them as "book's word=its own; ..."."""

from collections.abc import Iterable

from ..messages import LANGUAGES, catalogue

PREFIX = "words."


def translations(example: str, lang: str | None) -> dict[str, str]:
    """Examples whose names start alike, as the watermelons' do, share their words."""
    return _pairs(PREFIX + example.partition("-")[0], lang) if lang else {}


def other_languages(names: Iterable[str]) -> dict[str, str]:
    """If these are an example's columns: its words in every language, each to the table's own."""
    wanted = set(names)
    for key in catalogue("en"):
        if not key.startswith(PREFIX):
            continue
        versions = [{}, *(_pairs(key, lang) for lang in LANGUAGES)]
        words = {word for version in versions for word in version}
        for own in versions:
            if wanted <= {own.get(word, word) for word in words}:
                return {
                    other.get(word, word): own.get(word, word)
                    for other in versions
                    for word in sorted(words)
                }
    return {}


def _pairs(key: str, lang: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in catalogue(lang).get(key, "").split("; ") if pair)
