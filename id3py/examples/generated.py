"""Larger examples, made by rule. Each function returns a header and then the rows."""

from random import Random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
LIT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def tic_tac_toe() -> list[list[str]]:
    """The 958 boards on which a game can end when x moves first ("b" is a blank square)."""

    def has_won(board: str, player: str) -> bool:
        return any(board[a] == board[b] == board[c] == player for a, b, c in LINES)

    boards, ended = {"b" * 9}, set()
    for player in "xoxoxoxox":
        boards = {
            board[:at] + player + board[at + 1 :]
            for board in boards
            for at in range(9)
            if board[at] == "b"
        }
        ended |= {board for board in boards if has_won(board, player) or "b" not in board}
        boards -= ended
    squares = [
        f"{row}-{side}"
        for row in ("top", "middle", "bottom")
        for side in ("left", "centre", "right")
    ]
    rows = [
        [*board, "yes" if has_won(board, "x") else "no"] for board in sorted(ended, reverse=True)
    ]
    return [[*squares, "x wins"], *rows]


def seven_segments() -> list[list[str]]:
    """Digits on a display whose segments each show the wrong state one time in ten."""
    random = Random(1)
    rows = [
        [
            *(
                "on" if (segment in lit) != (random.random() < 0.1) else "off"
                for segment in "abcdefg"
            ),
            str(digit),
        ]
        for _ in range(50)
        for digit, lit in enumerate(LIT)
    ]
    names = ["top", "upper right", "lower right", "bottom", "lower left", "upper left", "middle"]
    return [[*names, "digit"], *rows]


def noisy() -> list[list[str]]:
    """Students pass if they studied and slept, but one result in five is flipped."""
    random = Random(1)
    columns = {
        "Studied": ["yes", "yes", "yes", "no"],
        "Slept": ["well", "well", "well", "badly"],
        "Seat": ["front", "middle", "back"],
        "Pen": ["blue", "black", "red"],
        "Breakfast": ["rice", "bread", "fruit"],
        "Travel": ["walk", "bike", "bus"],
        "Socks": ["plain", "striped"],
        "Weather": ["dry", "wet"],
    }
    rows = [[*columns, "Result"]]
    for _ in range(400):
        row = [values[int(random.random() * len(values))] for values in columns.values()]
        passed = (row[:2] == ["yes", "well"]) != (random.random() < 0.2)
        rows.append([*row, "pass" if passed else "fail"])
    return rows


def orchard(seed: int = 1, count: int = 120) -> list[list[str]]:
    """A fruit is ripe if it is large and soft, but one label in seven is wrong."""
    random = Random(seed)
    rows = [["Size", "Softness", "Fruit"]]
    for _ in range(count):
        size, softness = (round(10 * random.random(), 1) for _ in range(2))
        is_ripe = (size > 3.5 and softness > 3.5) != (random.random() < 1 / 7)
        rows.append([str(size), str(softness), "ripe" if is_ripe else "unripe"])
    return rows
