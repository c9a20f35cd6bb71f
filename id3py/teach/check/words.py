"""Cuts a line of a printed tree into its words: columns, values and classes."""

import re

from ...data.feature import Feature
from ...data.values import fold
from ...tree.outline import one_line

# What draws the branches at the start of a line, and the words that only lead in.
DRAWING = re.compile(r"[\s|│┃├└┣┗─━#]|[-=]+>|→|[+`\\]?-{2,}|(?<=\|)[-_]+(?![0-9.])|[-*•] (?=\w)")
TEE = re.compile("[├└┣┗]")
RULE_NUMBER = re.compile(r"(?:(?:rule ?|r|规则 ?)[0-9]+[:：.]|[0-9]+[.)、] )\s*", re.IGNORECASE)
LEAD = re.compile(
    r"(?:if|elif|else if|then|always|return|predict|split on|test|check"
    r"|\[(?:attr|val|leaf)\w*\])\s+(?![\s=:≤≥∈→]|[<>]=? |->)|如果\s*|总是\s*",
    re.IGNORECASE,
)
BETWEEN = (
    r"\s*(?:[-=]+>|→|⇒|==?|∈|∧|[:：]|，则|[?？;](?=\s|$))\s*"
    r"|\s+(?:(?i:is|equals|and|then)|且)\s+|\t\s*"
)
# Counts or a gain after a word: Weka's (4.0/1.0), Mitchell's [2+,3-] or our own (Yes: 4).
# The number in X[0] is no count, but says which column is meant.
FIGURES = r"  \(.*\)$|\s*(?!(?<=\w)\[[0-9]+\])[(\[][^()\[\]]*[0-9][^()\[\]]*[)\]](?=\s|[:=]|$)"
END = rf"(?={BETWEEN}|{FIGURES}|\s*(?:[<>≤≥≠]|!=|$))"
WORD = re.compile(rf"(?:[<>!]=?|[≤≥≠])?\s*\S.*?{END}")
AFTER_WORD = re.compile(rf"(?:{FIGURES})?(?:{BETWEEN}|\s*)")
SEPARATOR = re.compile(r"(?:[-=]+>|→|[:：])\s*")
WRAPPED = re.compile(r"""\w*\[(.+)\]|(?:Leaf|Node)?\((.+)\)|'(.+)'|"(.+)\"""")
FILLERS = {"attribute", "feature", "node", "root", "split", "value", "branch"}
FILLERS |= {"leaf", "class", "label", "answer", "result", "decision", "predict", "prediction"}


class Splitter:
    """Knows the table's own words, so that a name such as "Q1: weather" is not cut up."""

    def __init__(self, columns: list[Feature]) -> None:
        names = [one_line(column.name) for column in columns]
        values = [
            one_line(str(value))
            for column in columns
            if not column.numeric
            for value in column.values
        ]
        self.known = set(map(fold, names + values))
        self.whole_names = self.whole_words = _any_of([])
        awkward = {word for word in names + values if not word.isalnum() or LEAD.match(word + " x")}
        awkward = {word for word in awkward if not self._comes_through(word)}
        self.whole_names = _any_of([name for name in names if name in awkward])
        self.whole_words = _any_of(list(awkward))

    def split(self, line: str) -> tuple[int, list[str]]:
        """How far the line is indented, and its words."""
        line, at = line.rstrip(), 0
        while not self._starts_word(line, at) and (drawing := DRAWING.match(line, at)):
            at = drawing.end()
        tee = TEE.search(line, 0, at)  # what hangs under "├── Sunny" may start as far left as it
        indent = len(line[: tee.end() if tee else at].expandtabs())
        if not self._starts_word(line, at) and (number := RULE_NUMBER.match(line, at)):
            at = number.end()
        words = []
        while at < len(line):
            if whole := self.whole_words.match(line, at):
                words.append(whole[0])
            elif skipped := SEPARATOR.match(line, at) or LEAD.match(line, at):
                at = skipped.end()
                continue
            elif whole := WORD.match(line, at):
                words.append(self._unwrapped(whole[0].strip()))
            after = whole and AFTER_WORD.match(line, whole.end())
            at = after.end() if after else len(line)
        return indent, [word for word in words if not self._is_filler(word)]

    def _comes_through(self, word: str) -> bool:
        """Whether the word stays whole wherever it stands in a line."""
        return self.split(f"{word} = {word} AND {word} → {word}  (1)")[1] == [word] * 4

    def _starts_word(self, line: str, at: int) -> bool:
        """Whether what looks like drawing is a column's name, or a class alone on its line."""
        return bool((self.whole_names if at else self.whole_words).match(line, at))

    def _unwrapped(self, word: str) -> str:
        """The word in ['yes'] or in row["Outlook"]."""
        before_count = word.rpartition("[")[0]
        if fold(before_count) in self.known and word[len(before_count) + 1 : -1].isdigit():
            return before_count  # as in yes[3]
        while wrapped := WRAPPED.fullmatch(word):
            word = next(filter(None, wrapped.groups()))
        return word

    def _is_filler(self, word: str) -> bool:
        return FILLERS.issuperset(word.lower().split()) and fold(word) not in self.known


def _any_of(words: list[str]) -> re.Pattern[str]:
    """A pattern for the longest of these words that ends where a word may."""
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?:{either}){END}")
