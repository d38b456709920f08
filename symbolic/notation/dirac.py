r"""Finding the bras and kets in a row, before its other brackets are paired.

\langle a | H | b \rangle is a bra, an H and a ket. In \langle a | b \rangle the two share a bar.
"""

from collections.abc import Callable
from itertools import pairwise

from symbolic.notation.atoms import GROUP, SIGN, Atom, is_relation

KET, BRA = r"\ket", r"\bra"
_BARS = ("|", r"\lvert", r"\rvert", r"\mid")
_ENDS = (*_BARS, r"\langle", r"\rangle", r"\\", "&")
_LONGEST_LABEL = 16  # atoms


def with_bras_and_kets(row: list[Atom], paired: Callable[[list[Atom]], list[Atom]]) -> list[Atom]:
    """The row with each bra and ket as one group. `paired` pairs the brackets of a label."""
    marks = [place for place, atom in enumerate(row) if atom.kind == SIGN and atom.text in _ENDS]
    result: list[Atom] = []
    done = 0  # the atoms before this place are in the result
    in_average = False  # of the size of something, as in <|x|^2>
    for first, last in pairwise(marks):
        opening, closing, label = row[first], row[last], row[first + 1 : last]
        is_bra = opening.text == r"\langle" and closing.text in _BARS
        is_ket = opening.text in _BARS and closing.text == r"\rangle" and not in_average
        if opening.text in (r"\langle", r"\rangle"):
            in_average = is_bra and not _is_bra(row, first, last)
        if (is_ket and _is_label(label) and not opening.scripted) or (is_bra and not in_average):
            group = closing.but(kind=GROUP, text=KET if is_ket else BRA, note="", gap=opening.gap)
            group.start, group.items = opening.start, paired(label)
            result += [*row[done:first], group]
            done = last + 1
    return [*result, *row[done:]]


def _is_label(row: list[Atom]) -> bool:
    signs = [atom.text for atom in row]
    is_closed = signs.count("(") == signs.count(")")
    states = any(
        is_relation(atom) and "arrow" not in atom.text and atom.text != "=" for atom in row
    )
    return 0 < len(row) <= _LONGEST_LABEL and is_closed and not states


def _is_bra(row: list[Atom], opening: int, bar: int) -> bool:
    r"""Not so in \langle 2|x| \rangle or \langle x |y|^2 \rangle, whose bars are a pair."""
    ahead = (k for k in range(bar + 1, len(row) - 1) if row[k].text in _ENDS)
    other = next(ahead, None)
    is_pair = (
        other is not None
        and row[other].text in _BARS
        and (row[other].scripted or row[other + 1].text == r"\rangle")
    )
    return _is_label(row[opening + 1 : bar]) and not is_pair
