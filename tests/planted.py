"""Students' programs, in tests/programs, and bugs to plant in them."""

# ruff: noqa: E501 (one line for each bug)

import json
import re
from pathlib import Path

from id3py.code import session
from id3py.code.report import from_json

PROGRAMS = Path(__file__).parent / "programs"


def program(name, *edits):
    text = (PROGRAMS / f"{name}.txt").read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2]):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def answer(source, **request):
    """The checker's reply from this process, which is quick, and safe for programs of our own."""
    return session.answer(json.dumps({"source": source, "functions": {}, **request}))


def checked(source, **request):
    return from_json(answer(source, **request))


def run_on(source, names, rows):
    return checked(source, table={"names": names, "rows": rows}).run


def blamed(report):
    """The function that the student is told to look at first, without its class."""
    return next(iter(report.errors.values())).function.rpartition(".")[2]


def renamed(text):
    """With names that say nothing, so that each function has to be known by what it does."""
    for at, name in enumerate(re.findall(r"^def (\w+)", text, re.MULTILINE)):
        text = re.sub(rf"(?<![.\w]){name}\b", f"f{at}", text)
    return text


PURE = "    if len(set(tags)) == 1:\n        return tags[0]\n"
NO_COLUMNS = "    if len(dataSet[0]) == 1:\n        return majorityCnt(tags)\n"
SHORTER = "shorter = record[:axis]\n            shorter.extend(record[axis + 1:])"
# The program, the role to blame, the slip or the crash to name (if any), and the edits.
# fmt: off
BUGS = [
    ("tutorial", "entropy", "no_minus", "bits -=", "bits +="),
    ("tutorial", "entropy", "not_summed", "bits -= share", "bits = -share"),
    ("tutorial", "entropy", "return_in_loop", "    return bits", "        return bits"),
    ("tutorial", "entropy", "entropy_divisor", "size = len(dataSet)", "size = len(dataSet[0])"),
    ("tutorial", "entropy", "entropy_divisor", "/ size", "/ len(tally)"),
    ("tutorial", "entropy", "wrong_column", "tag = record[-1]", "tag = record[0]"),
    ("tutorial", "entropy", "never_counted", "        tally[tag] += 1", "            tally[tag] += 1"),
    ("tutorial", "entropy", "one_too_many", "tally[tag] = 0", "tally[tag] = 1"),
    ("tutorial", "entropy", None, "    tally = {}\n", "", "def calcShannonEnt(dataSet)", "def calcShannonEnt(dataSet, tally={})"),
    ("tutorial", "entropy", "logarithm", "/ size", "// size"),
    ("tutorial", "entropy", "key", "        if tag not in tally:\n            tally[tag] = 0\n", ""),
    ("tutorial", "entropy", "name", "from math import log", "import math"),
    ("tutorial", "entropy", "python2", "tag not in tally", "not tally.has_key(tag)"),
    ("tutorial", "entropy", None, "share * log(share, 2)", "share * share * log(share, 2)"),
    ("tutorial", "split", "column_kept", "kept.append(shorter)", "kept.append(record[:])"),
    ("tutorial", "split", "append", "shorter.extend", "shorter.append"),
    ("tutorial", "split", "flat", "kept.append", "kept.extend"),
    ("tutorial", "create_tree", "two_shapes", "    return node\n", "    return node, labels\n"),
    ("tutorial", "split", "only_after", "shorter = record[:axis]", "shorter = []"),
    ("tutorial", "split", "return_in_loop", "    return kept", "        return kept"),
    ("tutorial", "split", "other_rows", "== value", "!= value"),
    ("tutorial", "split", "by_value", SHORTER, "shorter = record[:]\n            shorter.remove(value)"),
    ("tutorial", "split", None, SHORTER, "shorter = record\n            del shorter[axis]"),
    ("tutorial", "split", None, "record[axis] == value", "value in record"),
    ("tutorial", "best_feature", "unweighted", "len(part) / len(dataSet) * ", ""),
    ("tutorial", "best_feature", "weight_divisor", "/ len(dataSet) *", "/ len(dataSet[0]) *"),
    ("tutorial", "best_feature", "never_reset", "        after = 0.0\n", "", "    topGain, w", "    after = 0.0\n    topGain, w"),
    ("tutorial", "best_feature", "class_offered", "len(dataSet[0]) - 1", "len(dataSet[0])"),
    ("tutorial", "best_feature", "return_in_loop", "    return winner", "        return winner"),
    ("tutorial", "best_feature", "best_not_kept", "            topGain = before - after\n", ""),
    ("tutorial", "best_feature", "last_skipped", "range(width)", "range(width - 1)"),
    ("tutorial", "best_feature", "first_skipped", "range(width)", "range(1, width)"),
    ("tutorial", "best_feature", "values_repeated", "set([record[i] for record in dataSet])", "[record[i] for record in dataSet]"),
    ("tutorial", "best_feature", None, "after += len", "after = len"),
    ("tutorial", "majority", "alphabetical", "itemgetter(1)", "itemgetter(0)"),
    ("tutorial", "majority", "rarest", ", reverse=True", ""),
    ("tutorial", "majority", "pair", "ranked[0][0]", "ranked[0]"),
    ("tutorial", "majority", "count", "ranked[0][0]", "ranked[0][1]"),
    ("tutorial", "majority", "first_label", "votes.get(vote, 0) + 1", "1"),
    ("tutorial", "majority", "python2", "votes.items()", "votes.iteritems()"),
    ("tutorial", "majority", None, "    votes = {}\n", "", "import pickle\n", "import pickle\nvotes = {}\n"),
    ("tutorial", "create_tree", "shared_names", "labels[:])", "labels)"),
    ("tutorial", "create_tree", "no_stop_no_columns", NO_COLUMNS, ""),
    ("tutorial", "create_tree", "no_stop_one_class", PURE, ""),
    ("tutorial", "create_tree", "early_stop", "len(dataSet[0]) == 1", "len(labels) == 1"),
    ("tutorial", "create_tree", "leaf_not_majority", "return majorityCnt(tags)", "return tags[0]"),
    ("tutorial", "create_tree", "name_kept", "    del labels[at]\n", ""),
    ("tutorial", "create_tree", "return_in_loop", "    return node\n", "        return node\n"),
    ("tutorial", "create_tree", "rows_for_classes", "majorityCnt(tags)", "majorityCnt(dataSet)"),
    ("tutorial", "classify", "result_dropped", "return classify(below, featLabels, testVec)\n    return below", "classify(below, featLabels, testVec)\n    else:\n        return below"),
    ("tutorial", "classify", "by_position", "testVec[featLabels.index(title)]", "testVec[0]"),
    ("tutorial", "classify", "one_step", "isinstance(below, dict)", "isinstance(below, list)"),
    ("tutorial", "classify", "python2", "list(inputTree.keys())[0]", "inputTree.keys()[0]"),
    ("modern", "entropy", "bare_logs", "n / len(labels) * log2", "log2"),
    ("modern", "split", "class_dropped", "row[column + 1:]", "row[column + 1:-1]"),
    ("modern", "best_feature", "lowest_gain", "return max(reversed", "return min(reversed"),
    ("modern", "best_feature", "unweighted", "len(part) / len(rows) *", "1 / len(parts) *"),
    ("modern", "majority", "alphabetical", ", key=labels.count", ""),
    ("modern", "create_tree", "recursion", "split(rows, best, value), rest", "rows, names"),
    ("modern", "create_tree", "early_stop", "or not names", "or not names or len(rows) < 3"),
    ("modern", "classify", "loop", "tree = below.get", "leaf = below.get"),
    ("records", "best_feature", "unweighted", "len(part) / len(examples) * ", ""),
    ("keeping", "majority", "rarest", "max(reversed(tags)", "min(reversed(tags)"),
]
# The program, the mistake that leaves its trees right, and the edit.
OTHER_BASES = [
    ("tutorial", "natural_log", "log(share, 2)", "log(share)"),
    ("tutorial", "log_10", "log(share, 2)", "log(share, 10)"),
    ("records", "natural_log", "import log2", "import log as log2"),
    ("keeping", "natural_log", " / math.log(2)", ""),
]
# fmt: on
