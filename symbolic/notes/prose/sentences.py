"""A document as sentences, each with its formulas and its place in the outline.

In a sentence's text the words are in lower case and its k-th formula is written `$k$`, so that
one regular expression can match words and formulas together.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from symbolic.documents import Boundary, Directive, Document, Formula, Part, Prose
from symbolic.notes.prose.topics import Mention, Said, mention, said

_STATEMENTS = ("theorem", "thm", "lemma", "lem", "proposition", "prop", "corollary", "cor", "claim")
_BLOCKS = {
    **dict.fromkeys(_STATEMENTS, "theorem"),
    **dict.fromkeys(("proof", "solution", "answer"), "proof"),
    **dict.fromkeys(("example", "exercise", "problem", "question"), "example"),
}
_BLOCK_OPENING = re.compile(rf"\W*({'|'.join(_BLOCKS)})\b[ \d.]*(\([^()]*\))?\W{{0,2}}[.:]", re.I)
_FULL_STOP = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\beq)(?<!\bcf)(?<!\bresp)[.!?](?:\s+|$)")
_ENDS_IN_A_STOP = re.compile(r"(?<!\\right)(?<!\.)\.(\s|\\[,;!\\]|\\end\{\w+\*?\}|\})*$")
_TASK = re.compile(r"\b(solve|solving|exercises?|problems|equations)\b")
_HEADING_WORDS = 10
_LONGEST = 24  # formulas in one sentence


class Region(NamedTuple):
    """Numbers that tell stretches of a document apart."""

    reset: int = 0  # nothing is remembered across a `reset` comment
    section: int = 0  # a theorem and its proof share one, as do an example and its solution
    block: str = ""  # theorem, proof, example, or nothing
    paragraph: int = 0
    scopes: tuple[int, ...] = ()  # the sections and blocks that it lies in, the outermost first


class Sentence(NamedTuple):
    text: str
    formulas: tuple[Formula | Directive, ...]
    region: Region
    is_task: bool = False  # it, or the heading or instruction above it, says to solve something
    lead: str = ""  # the sentence before it in its paragraph, if that one is all prose
    said: Said = Said()

    def before(self, formula: int) -> str:
        return self.text.partition(f"${formula}$")[0][-300:]

    def gap(self, formula: int) -> str:
        """The words since the previous formula."""
        return self.before(formula).rpartition("$")[2]

    def after(self, formula: int) -> str:
        return self.text.partition(f"${formula}$")[2][:200]


def sentences(document: Document) -> list[Sentence]:
    r"""The document's sentences, without the formulas that a `skip` comment passes over.

    >>> from symbolic.documents import parse_document
    >>> found = sentences(parse_document("Let $x > 0$. Then $y = 2x$.", "markdown", "a.md"))
    >>> [sentence.text for sentence in found]
    ['let $0$', 'then $0$']
    """
    outline = _Outline()
    parts = document.parts
    has_headings = sum(isinstance(part, Boundary) and part.kind == "section" for part in parts) > 2
    for number, part in enumerate(parts):
        match part:
            case Prose(text):
                outline.add_prose(
                    text, not has_headings and _is_heading(parts[number : number + 4])
                )
            case Formula():
                outline.add_formula(part)
            case Directive():
                outline.obey(part)
            case Boundary():
                outline.cross(part)
    outline.close()
    found = zip(outline.found, said(list(map(_mention, outline.found))), strict=True)
    return [sentence._replace(said=topics) for sentence, topics in found]


def _mention(sentence: Sentence) -> Mention:
    texts = [formula.text.strip() for formula in sentence.formulas]
    words = re.sub(r"(?<=base )\$(\d+)\$", lambda number: texts[int(number[1])], sentence.text)
    return mention(words, texts, sentence.region.scopes, sentence.region.paragraph)


class _Outline:
    def __init__(self) -> None:
        self.found: list[Sentence] = []
        self.region = Region()
        self.headings: list[tuple[int, int]] = []  # the open ones, by level and section
        self.words: list[str] = []
        self.formulas: list[Formula | Directive] = []
        self.at_paragraph_start = True
        self.skipping = self.is_task = self.in_heading = False

    def close(self) -> None:
        text = " ".join(" ".join(self.words).split())
        if text:
            text = re.sub(r" (?=[,;:)])", "", text)
            self.is_task = self.is_task or bool(_TASK.search(text))
            lead = "".join(s.text for s in self.found[-1:] if _leads(s, self.region))
            self.found.append(Sentence(text, tuple(self.formulas), self.region, self.is_task, lead))
        self.words, self.formulas = [], []

    def enter(self, block: str, level: int | None = None) -> None:
        self.close()
        self.is_task = False
        continues = block == "proof" and self.region.block != "proof"
        if continues:
            self.region = self.region._replace(block=block)
            return
        section = self.region.section + 1
        if level is not None:
            self.headings = [*(h for h in self.headings if h[0] < level), (level, section)]
        scopes = [number for _, number in self.headings]
        if block and level is None:
            scopes.append(section)
        self.region = self.region._replace(block=block, section=section, scopes=tuple(scopes))

    def has_just_entered(self, block: str) -> bool:
        """An author's own environment may open a standard one of its kind."""
        is_empty = not any(self.words) and all(s.region != self.region for s in self.found[-1:])
        return is_empty and self.region.block == block

    def reset(self) -> None:
        self.enter("")
        self.region = self.region._replace(reset=self.region.reset + 1)

    def cross(self, boundary: Boundary) -> None:
        if self.in_heading:
            self.close()
        self.in_heading = boundary.kind == "section"
        block = _BLOCKS.get(boundary.title.lower().rstrip("*"), "")
        if boundary.kind == "section":
            word = boundary.title.lower().partition(" ")[0].strip(":.")
            self.enter(_BLOCKS.get(word, ""), boundary.level)
            self.is_task = bool(_TASK.search(boundary.title.lower()))
        elif boundary.kind == "page":
            self.reset()
        elif boundary.kind == "begin" and block and not self.has_just_entered(block):
            self.enter(block)
        elif boundary.kind == "end" and block == "theorem":
            self.close()
            self.region = self.region._replace(block="")
        elif boundary.kind == "end" and block:
            self.enter("")
        self.at_paragraph_start = True

    def add_prose(self, text: str, is_heading: bool) -> None:
        if not text.strip():
            return
        if self.at_paragraph_start:
            self.start_paragraph(text.strip(), is_heading)
        text = re.sub(r"[$*]", "", text.lower())
        if self.formulas and is_display(self.formulas[-1]):  # here it draws a conclusion
            text = re.sub(r"^\W*such that\b", "so that", text)
        *whole, rest = _FULL_STOP.split(text)
        for words in whole:
            self.words.append(words)
            self.close()
        self.words.append(rest)

    def start_paragraph(self, text: str, is_heading: bool) -> None:
        """A sentence runs on past a display, and so past the blank lines round it."""
        self.at_paragraph_start = False
        if opening := _BLOCK_OPENING.match(text):
            self.enter(_BLOCKS[opening[1].lower()])
        elif text[0].isupper():
            self.close()
            if is_heading and not self.in_heading:
                self.enter("", level=9)
            self.region = self.region._replace(paragraph=self.region.paragraph + 1)

    def add_formula(self, formula: Formula) -> None:
        self.at_paragraph_start = False
        if self.skipping:
            self.skipping = False
        else:
            self.words.append(f"${len(self.formulas)}$")
            self.formulas.append(formula)
        if _ENDS_IN_A_STOP.search(formula.text[-80:]) or len(self.formulas) >= _LONGEST:
            self.close()

    def obey(self, directive: Directive) -> None:
        if directive.verb == "skip":
            self.skipping = True
        elif directive.verb == "reset":
            self.reset()
        else:
            self.words.append(f"${len(self.formulas)}$")
            self.formulas.append(directive)


def is_display(formula: Formula | Directive) -> bool:
    return isinstance(formula, Formula) and formula.display


def _leads(sentence: Sentence, region: Region) -> bool:
    return sentence.region == region and not any(map(is_display, sentence.formulas))


def _is_heading(parts: Sequence[Part]) -> bool:
    """Text pasted from a web page has bare headings: a short line, and then a new sentence."""
    match [part for part in parts if not isinstance(part, Prose) or part.text.strip()]:
        case [Prose(line), Boundary(), Prose(following), *_]:
            is_short = len(line.split()) <= _HEADING_WORDS and line.strip()[-1].isalpha()
            return is_short and following.strip()[0].isupper()
    return False
