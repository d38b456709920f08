"""Pairing brackets and bars. A bar opens where an operand is due, and else closes if it can."""

from itertools import pairwise

from symbolic.notation.atoms import FAULT, GROUP, SIGN, TABLE, WORD, Atom, is_relation
from symbolic.notation.dirac import with_bras_and_kets
from symbolic.notation.vocabulary import CLOSING
from symbolic.terms import LimitError, limits

NULL_OPENING, NULL_CLOSING = r"\left.", r"\right."
_BARS = {"|": r"\lvert", r"\|": r"\lVert"}
_CLOSERS = frozenset(CLOSING.values())
BRACKETS = frozenset({*CLOSING, *_CLOSERS, *_BARS, r"\mid", NULL_OPENING, NULL_CLOSING})
_ALL_BARS = frozenset({*_BARS, *_BARS.values(), r"\rvert", r"\rVert", r"\mid"})
_OPENING = Atom(SIGN, "(", 0, 0)
_ANGLES = frozenset({r"\langle", r"\rangle"})
_LAYOUT = ("&", r"\\", r"\quad")


def too_deep() -> LimitError:
    return LimitError(f"a formula is nested more than {limits.NESTING} deep")


def check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise too_deep()


def grouped(row: list[Atom], depth: int) -> list[Atom]:
    """The row with each pair of brackets made one atom, and each bracket left over a fault."""
    signs = [atom.text for atom in row]
    has_bars = not _ALL_BARS.isdisjoint(signs)
    if has_bars and not _ANGLES.isdisjoint(signs):
        row = with_bras_and_kets(row, lambda inside: grouped(inside, depth + 1))
    done: list[Atom] = []
    opened: list[int] = []  # the places in `done` of the brackets that wait for a partner
    for atom in _with_double_bars(row) if has_bars else row:
        text = atom.text if atom.kind == SIGN else ""
        if text in CLOSING or text == NULL_OPENING:
            opened.append(len(done))
            check_depth(depth + len(opened))
        elif text == NULL_CLOSING:
            # It closes the brace of a list of cases; elsewhere the bracket goes on in the next row.
            if opened and done[opened[-1]].text == r"\{" and done[-1].kind == TABLE:
                _close(done, opened.pop(), atom)
            elif opened and done[opened[-1]].text in (NULL_OPENING, r"\lvert") and len(opened) > 1:
                _dissolve(done, opened.pop())
            continue
        elif text in _CLOSERS:
            while opened and not _fits(done[opened[-1]].text, atom):
                if done[opened[-1]].text not in (NULL_OPENING, *_BARS.values()):
                    break
                _dissolve(done, opened.pop())
            if opened and _fits(done[opened[-1]].text, atom):
                _close(done, opened.pop(), atom)
                continue
            atom = _stray(atom)
        done.append(atom)
    while opened:
        _dissolve(done, opened.pop())
    return _with_bars(done) if has_bars else done


def _with_double_bars(row: list[Atom]) -> list[Atom]:
    r"""\lvert\lvert x \rvert\rvert is a norm, but not so \lvert\lvert a \rvert - b \rvert."""
    signs = [atom.text for atom in row]
    if r"\rvert" not in signs and r"\mid" not in signs:
        return row
    merged: dict[int, str] = {}  # by the place of the second bar
    opened: list[int] = []
    inner = -1  # where the pair opened that closed last
    for place, sign in enumerate(signs):
        is_twin = place and signs[place - 1] == sign and not row[place - 1].scripted
        if sign == r"\lvert":
            opened.append(place)
        elif sign == r"\rvert" and opened:
            if is_twin and inner == opened[-1] + 1 and place - 1 not in merged:
                merged |= {inner: r"\lVert", place: r"\rVert"}
            inner = opened.pop()
        elif sign == r"\mid" and is_twin and place - 1 not in merged:
            merged[place] = r"\|"
    return [
        atom.but(text=merged[place], start=row[place - 1].start) if place in merged else atom
        for place, atom in enumerate(row)
        if place + 1 not in merged
    ]


def _fits(opening: str, closing: Atom) -> bool:
    if opening == NULL_OPENING:
        return closing.text in (r"\rvert", "]") and closing.scripted
    return CLOSING[opening] == closing.text or (opening in "([" and closing.text in ")]")


def _close(done: list[Atom], place: int, closing: Atom) -> None:
    """Make one group of the bracket at `place` and all after it. It takes the closing's scripts."""
    opening, *inside = done[place:]
    items = _with_bars([a for a in inside if a.kind != SIGN or a.text not in _LAYOUT])
    if opening.scripted:
        message = "a script stands on an opening bracket"
        items.insert(0, opening.but(kind=FAULT, text=message, note=opening.text + " "))
    text = _BARS.get(opening.text, opening.text)
    note = CLOSING[text] if opening.text in _BARS else closing.text
    group = Atom(GROUP, text, opening.start, closing.end, items, note)
    group.sub, group.sup, group.primes = closing.sub, closing.sup, closing.primes
    group.gap, group.raised = opening.gap, closing.raised
    done[place:] = [group]


def _dissolve(done: list[Atom], place: int) -> None:
    done[place : place + 1] = [] if done[place].text == NULL_OPENING else [_stray(done[place])]


def _stray(bracket: Atom) -> Atom:
    if bracket.text.lower().endswith("vert"):
        return bracket.but(text=r"\|" if "V" in bracket.text else "|")
    if bracket.text == "]" and bracket.sub and bracket.sup:  # an evaluation, as with a bar
        return bracket.but(text="|")
    message = f"the bracket {bracket.text} has no partner"
    return bracket.but(kind=FAULT, text=message, note=bracket.text)


def _is_bar(atom: Atom) -> bool:
    return atom.text in _BARS and atom.kind == SIGN


def _with_bars(row: list[Atom]) -> list[Atom]:
    """Two bars side by side are one double bar, unless only single ones pair off."""
    bars = [atom for atom in row if atom.text in _BARS or atom.text == r"\mid"]
    if len(bars) < 2:
        return row
    ends = [
        place + 1
        for place, atom in enumerate(row)
        if is_relation(atom) or atom.text in (",", r"\\")
    ]
    return [atom for a, b in pairwise([0, *ends, len(row)]) for atom in _within_side(row[a:b])]


def _within_side(row: list[Atom]) -> list[Atom]:
    if any(b.text == r"\mid" and a.kind == SIGN for a, b in pairwise([_OPENING, *row])):
        row = [atom.but(text="|") if atom.text == r"\mid" else atom for atom in row]  # as in |x|
    doubled: list[Atom] = []
    for atom in row:
        last = doubled[-1] if doubled else None
        if last and _is_bar(atom) and last.text == atom.text == "|" and not last.scripted:
            doubled[-1] = atom.but(text=r"\|", start=last.start)
        else:
            doubled.append(atom)
    paired = _paired(doubled)
    if len(doubled) < len(row) and any(map(_is_bar, paired)):
        return min(paired, _paired(row), key=lambda atoms: sum(map(_is_bar, atoms)))
    return paired


def _paired(row: list[Atom]) -> list[Atom]:
    done: list[Atom] = []
    opened: list[int] = []
    for atom in row:
        if _is_bar(atom):
            last = done[-1] if done else atom
            after_operand = last.kind not in (SIGN, WORD) or last.text == "!"
            if after_operand and opened and done[opened[-1]].text == atom.text:
                _close(done, opened.pop(), atom)
                continue
            if not atom.scripted:
                opened.append(len(done))
                check_depth(len(opened))
        done.append(atom)
    return done
