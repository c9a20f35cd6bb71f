"""Sets of rows as the bits of one big int, so that Python's own C code does the counting.

The sunny rows that say yes are then `sunny & yes`, and `(sunny & yes).bit_count()` counts them.
"""

from collections.abc import Sequence

# DIGIT[n] turns each byte into "1" or "0", by its binary digit n, ready for int(..., 2).
DIGIT = [bytes(b"01"[byte >> digit & 1] for byte in range(256)) for digit in range(8)]
NOT_ZERO = b"0" + b"1" * 255
SET_BITS = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
FEW_PLACES = 8


def masks_by_code(backwards: bytes, highest: int) -> dict[int, int]:
    """A mask for each code that occurs. The last row comes first, as a number's digits do.

    Reading the rows is the slow part, so that is done once for each binary digit of the codes.
    """
    masks = {0: (1 << len(backwards)) - 1}
    for digit in reversed(range(highest.bit_length())):
        ones = int(backwards.translate(DIGIT[digit]), 2)
        halves = {}
        for code, mask in masks.items():
            if without := mask & ~ones:
                halves[code] = without
            if without != mask:
                halves[code | 1 << digit] = mask ^ without
        masks = halves
    return masks


def mask_of(places: Sequence[int]) -> int:
    """The mask with these bits set. No place may be given twice."""
    if len(places) < FEW_PLACES:
        return sum([1 << place for place in places])
    packed = bytearray((max(places) >> 3) + 1)
    for place in places:
        packed[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(packed, "little")


def places_in(mask: int) -> list[int]:
    """The bits that are set, lowest first."""
    data = mask.to_bytes((mask.bit_length() + 7) >> 3, "little")
    # Most bytes are empty, and `split` skips those in C.
    *runs_of_zeros, _ = data.translate(NOT_ZERO).split(b"1")
    places: list[int] = []
    at = -1
    for zeros in runs_of_zeros:
        at += len(zeros) + 1
        for bit in SET_BITS[data[at]]:
            places.append(8 * at + bit)
    return places
