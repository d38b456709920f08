"""Planting slips in the links of a document, of the kinds that authors really make."""

import re
from collections.abc import Callable, Sequence
from random import Random

from symbolic.documents import Formula
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.prose.sentences import Sentence

_WORDS = re.compile(
    r"\\(?:text\w*|math(?:rm|bb|cal)|operatorname|begin|end|label|tag)\*?\{[^{}]*\}|\\[a-zA-Z]{2,}"
)
_KEPT = ("\\frac", "\\top", "\\log", "\\ln")
_LETTER = r"(?<![\\a-zA-Z_^])[a-zA-Z](?![a-zA-Z])"

# Each with its weight, where it can be made, and what is typed there instead.
_SLIPS: dict[str, tuple[int, str, Callable[[str, list[str], Random], str]]] = {
    "sign": (5, r"(?<=[\w})\]! ])[+-](?=\s*[\w\\(\[])", lambda old, *_: "+-"[old == "+"]),
    "leading sign": (2, r"^\s*-", lambda *_: ""),
    "square": (3, r"\^(?:2(?!\d)|\{2\})", lambda *_: " "),
    "half": (3, r"\\frac\s*(?:\{1\}\s*\{2\}|12)(?=\s*[A-Za-z(\[\\])", lambda *_: ""),
    "inverse": (2, r"\^\{-1\}", lambda *_: " "),
    "transpose": (1, r"\^(?:\\top|T\b|\{(?:\\top|T)\})", lambda *_: " "),
    "number": (3, r"(?<![\w.^_=])(?<![\^_]\{)[2-8](?![\d.])", lambda old, *_: str(int(old) + 1)),
    "digit": (2, r"(?<=\d\.)\d(?=\d)", lambda old, *_: str((int(old) + 3) % 10)),
    "index": (2, r"(?<=[A-Za-z}]_)[ij](?![A-Za-z])", lambda old, *_: "ji"[old == "j"]),
    "letter": (2, _LETTER, lambda old, letters, random: random.choice(letters)),
    "factor": (1, rf"{_LETTER}(?= +[a-zA-Z\\(])", lambda *_: ""),
    "function": (1, r"\\(?:log|ln)(?![_^a-z])", lambda *_: ""),
}


def planted(
    sentences: Sequence[Sentence], passages: Sequence[Passage], random: Random
) -> tuple[list[Sentence], dict[int, tuple[int, str]]]:
    """The sentences with a slip in one right side of every other display, or thereabouts.

    Also the place of each spoilt link and the kind of its slip, by the number of its passage.
    """
    spoilt: dict[int, Formula] = {}
    slips: dict[int, tuple[int, str]] = {}
    for passage in random.sample(list(passages), len(passages)):
        formula, signs = passage.formula, passage.statement.signs
        is_near = not slips.keys().isdisjoint(range(passage.number - 1, passage.number + 2))
        if signs and isinstance(formula, Formula) and id(formula) not in spoilt and not is_near:
            place = random.randrange(len(signs))
            start, end = passage.statement.sides[place + 1].span
            if signs[place].relation == "=" and (slip := _slip(formula.text, start, end, random)):
                spoilt[id(formula)] = formula._replace(text=slip[0])
                slips[passage.number] = place, slip[1]
    changed = [
        sentence._replace(formulas=tuple(spoilt.get(id(f), f) for f in sentence.formulas))
        for sentence in sentences
    ]
    return changed, slips


def _slip(text: str, start: int, end: int, random: Random) -> tuple[str, str] | None:
    masked = _WORDS.sub(lambda m: m[0] if m[0] in _KEPT else "\\" * len(m[0]), text)
    side, letters = masked[start:end], re.findall(_LETTER, masked)
    places = {kind: list(re.finditer(where, side)) for kind, (_, where, _) in _SLIPS.items()}
    kinds = [kind for kind in _SLIPS if places[kind]]
    if not kinds:
        return None
    (kind,) = random.choices(kinds, [_SLIPS[kind][0] for kind in kinds])
    place = random.choice(places[kind])
    new = _SLIPS[kind][2](place[0], letters, random).ljust(len(place[0]))
    changed = text[: start + place.start()] + new + text[start + place.end() :]
    return None if changed == text else (changed, kind)
