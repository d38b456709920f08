"""A counterexample that is taken in at a glance: in the author's letters, with no large array."""

import re
from fractions import Fraction
from itertools import groupby

from symbolic.notation.tokens import tokenize
from symbolic.proof.verdict import Counterexample

_UNNAMED_SIZE = re.compile(r"\\mathrm\{size\}_\{?\d+\}?")
_FUNCTION = re.compile(r"(.+)\(([a-z])\)")
_WORD = re.compile(r"\\[a-zA-Z]+|.")
_ENTRY = re.compile(r"[^\[\], ]+")
_MEMBER = re.compile(r"_\{?[0-9, ]+\}?$|\(.* = .*\)$")  # of a family, or of a table of chances
_FRACTION = re.compile(r"-?[0-9]+(/[0-9]+)?")
_DECIMAL = re.compile(r"[0-9]\.[0-9]")
_LONGEST_FRACTION = 6  # characters
_LONGEST_ARRAY = 32  # characters
_MOST_NAMES = 8


def brief(example: Counterexample, typed: str) -> Counterexample:
    r"""`typed` is the link, and all else of the author's that the verdict rests on.

    >>> point = {r"\mathrm{size}_{1}": "2", "x": "3", "f(t)": "t^2 - t"}
    >>> print(brief(Counterexample(point, "6", "9"), "f(x) = x^2"))
    at x = 3, f(x) = x^2 - x, the left side is 6 and the right side is 9
    """
    letters = {word for word, *_ in tokenize(typed)}
    point = {}
    for name, value in example.point.items():
        name, value = _in_typed_argument(name, value, typed)
        if not (_UNNAMED_SIZE.search(name) or _is_foreign(name, letters)):
            point[name] = _summarised(value)
    example = example._replace(point=_by_family(point) if len(point) > _MOST_NAMES else point)
    return _comparable(_at_one_entry(example), has_decimals=bool(_DECIMAL.search(typed)))


def without_unnamed_sizes(reason: str) -> str:
    r"""A reason in which a size that the author never named has no name.

    >>> without_unnamed_sizes(r"a factor with n columns multiplies one with \mathrm{size}_{2} rows")
    'a factor with n columns multiplies one with another number of rows'
    """
    several = len(_UNNAMED_SIZE.findall(reason)) > 1
    reason = _UNNAMED_SIZE.sub("one number of", reason, count=1) if several else reason
    return _UNNAMED_SIZE.sub("another number of", reason)


def _is_foreign(name: str, letters: set[str]) -> bool:
    """Is it a plain letter that was never typed, such as the length of a sum with no limits?"""
    return len(bare := name.rstrip("'")) == 1 and bare not in letters


def _in_typed_argument(name: str, body: str, typed: str) -> tuple[str, str]:
    """f(x) for f(t), if the author applies f to x."""
    if function := _FUNCTION.fullmatch(name):
        head, ours = function.groups()
        call = re.search(rf"{re.escape(head)}'*\s*\(\s*([a-zA-Z]|\\[a-z]+)\s*\)", typed)
        if call and call[1] not in (words := _WORD.findall(body)):
            theirs = call[1] + " " * call[1].startswith("\\")
            body = "".join(theirs if word == ours else word for word in words)
            return f"{head}({call[1]})", " ".join(body.split())
    return name, body


def _by_family(point: dict[str, str]) -> dict[str, str]:
    """x_1, ..., x_4 under one name."""
    found = {}
    for _, group in groupby(point, key=lambda name: _MEMBER.sub("", name)):
        names = list(group)
        values = ", ".join(map(point.__getitem__, names))
        if len(names) > 2:
            shown = f"({values})" if len(values) <= _LONGEST_ARRAY else f"{len(names)} values"
            found[f"({names[0]}, ..., {names[-1]})"] = shown
        else:
            found |= {name: point[name] for name in names}
    return found


def _comparable(example: Counterexample, has_decimals: bool) -> Counterexample:
    """Fractions become decimals where the author writes decimals, or where they are long."""
    values = example.left, example.right
    fractions = [value for value in values if "/" in value and _FRACTION.fullmatch(value)]
    if not (has_decimals or any(len(value) > _LONGEST_FRACTION for value in fractions)):
        return example
    left, right = (f"{float(Fraction(v)):.6g}" if v in fractions else v for v in values)
    return example if left == right else example._replace(left=left, right=right)


def _is_large(value: str) -> bool:
    return value.startswith("[") and len(value) > _LONGEST_ARRAY


def _shape(array: str) -> tuple[int, int]:
    entries = len(_ENTRY.findall(array))
    rows = array.count("[") - 1 or entries
    return rows, entries // rows


def _summarised(value: str) -> str:
    if not _is_large(value):
        return value
    rows, columns = _shape(value)
    return f"a {rows} by {columns} matrix" if columns > 1 else f"a vector of {rows} entries"


def _at_one_entry(example: Counterexample) -> Counterexample:
    """Two large arrays are compared at the first entry in which they differ."""
    left, right = example.left, example.right
    is_pair = left[:1] == right[:1] == "[" and _shape(left) == _shape(right)
    if is_pair and (_is_large(left) or _is_large(right)):
        columns = _shape(left)[1]
        pairs = zip(_ENTRY.findall(left), _ENTRY.findall(right), strict=True)
        for count, (ours, theirs) in enumerate(pairs):
            if ours != theirs:
                row, column = divmod(count, columns)
                entry = f"entry ({row + 1}, {column + 1})" if columns > 1 else f"entry {row + 1}"
                first, second = example.compared
                compared = f"{entry} of {first}", f"that of {second}"
                return example._replace(left=ours, right=theirs, compared=compared)
    return example._replace(left=_summarised(left), right=_summarised(right))
