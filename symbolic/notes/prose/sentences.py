"""A document as sentences, each with its formulas and its place in the outline.

In a sentence's text the words are in lower case and its k-th formula is written `$k$`, so that
one regular expression can match words and formulas together.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from symbolic.documents import Boundary, Directive, Document, Formula, Part, Prose
from symbolic.notes.prose import headings
from symbolic.notes.prose.glossary import explains, in_english
from symbolic.notes.prose.scopes import Kind, Nesting
from symbolic.notes.prose.scopes import Region as Region
from symbolic.notes.prose.topics import Mention, Said, mention, said

_SHORT_FORMS = (
    "eq",
    "cf",
    "resp",
    "bzw",
    "vgl",
    "gl",
    "éq",
    "ec",
    "см",
    r"\w\.\w",
    r"[zdт]\. \w",
    "[zт]",
)
_FULL_STOP = re.compile(
    "".join(rf"(?<!\b{short})" for short in _SHORT_FORMS) + r"[.!?](?:\s+|$)|[。．！？]\s*"
)
_ITEM = re.compile(r"(?m)^[ \t]*(?:(?P<number>\d{1,2})[.)]|\[?\(?(?P<letter>[a-h])\)\]?)(?=\s|$)")
_REMARK = re.compile(r"\\(?:text\w*|mbox) ?\{([^{}]*)")  # words inside a formula
_SLIDES = ("frame", "slide")
_ENDS_IN_A_STOP = re.compile(r"(?<!\\right)(?<!\.)[.。．](\s|\\[,;!\\]|\\end\{\w+\*?\}|\})*$")
_TASK = re.compile(r"\b(solve|solving|exercises?|problems|equations)\b")
_HEADING_WORDS = 10
_LONGEST = 24  # formulas in one sentence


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
    topics = said(list(map(_mention, outline.found)))
    texts = in_english([sentence.text for sentence in outline.found])
    found: list[Sentence] = []
    for sentence, text, its_topics in zip(outline.found, texts, topics, strict=True):
        lead = "".join(last.text for last in found[-1:] if _leads(last, sentence.region))
        found.append(sentence._replace(text=text, lead=lead, said=its_topics))
    return found


def _mention(sentence: Sentence) -> Mention:
    texts = [formula.text.strip() for formula in sentence.formulas]
    short = [text if re.fullmatch(r"[A-Za-z]|2|10", text) else "" for text in texts]
    words = re.sub(r"\$(\d+)\$", lambda slot: f"${short[int(slot[1])]}$", sentence.text)
    words = ". ".join((words, *(r.lower() for text in texts for r in _REMARK.findall(text))))
    scopes = tuple(scope for scope in sentence.region.scopes if scope.kind is not Kind.SLIDE)
    return mention(words, texts, scopes, sentence.region.paragraph)


class _Outline:
    def __init__(self) -> None:
        self.found: list[Sentence] = []
        self.nesting = Nesting()
        self.words: list[str] = []
        self.formulas: list[Formula | Directive] = []
        self.at_paragraph_start = True
        self.skipping = self.is_task = self.in_heading = False

    def close(self) -> None:
        text = " ".join(" ".join(self.words).split())
        if text:
            text = re.sub(r" (?=[,;:)])", "", text)
            self.is_task = self.is_task or bool(_TASK.search(text))
            region = self.nesting.region
            self.found.append(Sentence(text, tuple(self.formulas), region, self.is_task))
            self.nesting.note_a_sentence()
        self.words, self.formulas = [], []

    def leave(self) -> Nesting:
        """Ends the sentence, and any instruction to solve, before the scope changes."""
        self.close()
        self.is_task = False
        return self.nesting

    def cross(self, boundary: Boundary) -> None:
        kind, title, level = boundary
        if self.in_heading:
            self.close()
        self.in_heading, self.at_paragraph_start = kind == "section", True
        if kind == "section":
            self.leave().heading(headings.of_title(title), level, headings.is_a_sheet(title))
            self.is_task = bool(_TASK.search(title.lower()))
        elif kind == "page":
            self.leave().reset()
        elif kind == "item":
            self.start_item(title, level)
        elif kind == "begin" and title in _SLIDES:
            self.leave().begin_slide(title)
        elif kind == "begin" and (block := headings.of_environment(title)):
            self.leave().begin(block, title)
        elif kind == "end" and (title in _SLIDES or headings.of_environment(title)):
            self.leave().end(title)

    def start_item(self, label: str, depth: int) -> None:
        if self.nesting.has_items:
            self.close()
            self.nesting.item(label, depth)

    def add_prose(self, text: str, is_heading: bool) -> None:
        if not text.strip():
            return
        if self.at_paragraph_start:
            self.start_paragraph(text.strip(), is_heading)
        start = 0
        for item in _ITEM.finditer(text) if self.nesting.has_items else ():
            if item.start() or not self.words:
                self.add_words(text[start : item.start()])
                self.start_item(
                    item["number"] or str(ord(item["letter"]) - 96), 2 - bool(item["number"])
                )
                start = item.end()
        self.add_words(text[start:])

    def add_words(self, text: str) -> None:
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
        is_caseless = text[0].isalpha() and not text[0].islower() and not text[0].isupper()
        if not self.in_heading and (block := headings.of_opening(text)):
            self.leave().begin(block)
        elif text[0].isupper() or (is_caseless and not explains(text)):
            self.close()
            if is_heading and not self.in_heading:
                self.leave().heading(headings.of_title(text), is_a_sheet=headings.is_a_sheet(text))
            self.nesting.start_paragraph()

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
            self.leave().reset()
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
