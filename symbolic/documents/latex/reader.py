"""LaTeX source, read in order as TeX reads it: articles, books and beamer slides."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from symbolic.documents.latex.commands import (
    DISPLAYS,
    FONT_SIZES,
    LAYOUT,
    PICTURES,
    SECTIONS,
    text_macros,
)
from symbolic.documents.latex.formulas import OPENER, OpenFormula, Outcome
from symbolic.documents.latex.inputs import Inputs
from symbolic.documents.latex.verbatim import Verbatim
from symbolic.documents.parts import Boundary, Formula, Problem
from symbolic.documents.reading import Reading
from symbolic.documents.source import Span
from symbolic.notation.macros.expander import ENTER, RunawayError
from symbolic.notation.macros.input import Input, commands, is_blank_line, is_comment, spelt
from symbolic.notation.macros.parameters import Macro, Tokens
from symbolic.notation.macros.tracing import Text, Token, Traced

BEGINS_DOCUMENT = re.compile(r"(?m)^[^%\n]*\\begin\s*\{document\}")
_EDGE = re.compile(r"\\(begin|end|enter|leave)\{(.*)\}", re.S)
_MARKUP = re.compile(r"\\(?:emph|text(?:bf|it|sl|sc)|underline|alert|noindent)\b|\\label\{[^{}]*\}")
_LONGEST_TITLE = 200
_LIST = re.compile("enum|itemize|description")
_LONGEST_SEARCH = 200  # among open groups, for the one that an \end closes
# A class may define these anew, but they keep their part in the text.
_STRUCTURE = frozenset({*SECTIONS, *FONT_SIZES}) | commands(
    "item par [ ( \\ verb input include usepackage documentclass newtheorem ensuremath emph label "
    "ref cite"
)
# A macro with one of these bears on which formulas there are.
_TELLING = frozenset({"$", *SECTIONS, *DISPLAYS}) | commands(
    "[ ] ( ) begin end ensuremath input include import subimport subfile verbatim comment"
)


class _Group(NamedTuple):
    opener: Token
    name: str  # of the environment, or { or \begingroup
    hides: bool  # it is a picture, or is inside one


class LatexReader:
    def __init__(self, reading: Reading, encoding: str | None = "utf-8") -> None:
        self.reading, self.tex = reading, reading.macros
        self.inputs = Inputs(reading, self._run, encoding)
        self.prose: list[Token] = []
        self.formula: OpenFormula | None = None
        self.groups: list[_Group] = []
        self.displays: set[tuple[Span, str]] = set()
        self.theorems: dict[str, str] = {}  # the title that \newtheorem gave each kind
        self.items: Counter[int] = Counter()  # so far in each numbered list, by where it begins
        self.verbatim = Verbatim(reading)
        self.at_begin_document: list[Token] = []
        self.documents = 0  # that are open; a file that is input may be one of its own
        self.unreached: tuple[Text, int] | None = None  # a sign that a document is to begin
        self.has_begun = self.has_ended = self.is_bare_preamble = False
        self.lost_in_preamble: list[Problem] = []  # inputs that could not be had
        self.commands: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(("$", r"\(", r"\[", r"\ensuremath"), self._open_formula),
            **dict.fromkeys(("{", r"\begingroup"), self._open_group),
            **dict.fromkeys(("}", r"\endgroup"), self._close_group),
            r"\par": self._paragraph,
            r"\item": self._item,
            **dict.fromkeys(SECTIONS, self._section),
            **dict.fromkeys((r"\verbatim", r"\comment", r"\Verbatim"), self._verbatim_code),
            r"\makeatletter": lambda _: self.tex.input.make_at_letter(True),
            r"\makeatother": lambda _: self.tex.input.make_at_letter(bool(self.inputs.styles_open)),
            r"\catcode": self._catcode,
            r"\newtheorem": self._new_theorem,
            r"\declaretheorem": self._declare_theorem,
            r"\AtBeginDocument": self._at_begin_document,
            r"\foreach": self._for_each,
            r"\mode": self._mode,
            **self.verbatim.commands,
            **self.inputs.commands,
            r"\documentclass": self._document_class,
        }

    def read(self, text: Text, only_definitions: bool = False) -> None:
        """Read the text of the current file."""
        tex, outer = self.tex, (self.tex.in_preamble, self.tex.fixed, self.tex.on_taking)
        job = Macro((), [Token(self.reading.path.stem or " ", text, 0, 0, False)])
        tex.meanings = {r"\jobname": job, **text_macros(), **tex.meanings}
        if not only_definitions and (begins := BEGINS_DOCUMENT.search(text.text)):
            self.unreached = text, begins.start()
        tex.in_preamble = only_definitions or bool(self.unreached)
        tex.fixed, tex.telling, tex.on_taking = _STRUCTURE, _TELLING, self._note_equations
        self.inputs.read(text, at_is_letter=only_definitions)
        if self.formula:
            self._break_formula()
        self.is_bare_preamble = tex.in_preamble and not (self.has_begun or self.unreached)
        self._run_delayed_code()
        if self.unreached and not only_definitions:
            message = r"\begin{document} is never reached, so nothing is checked"
            self.reading.complain(*self.unreached, message)
        if picture := next((group.opener for group in self.groups if group.hides), None):
            self._complain(picture, f"{picture.text} is never closed, so the rest is passed over")
        self._unwind(0, keep=True)
        tex.in_preamble, tex.fixed, tex.on_taking = outer

    @property
    def is_silent(self) -> bool:
        return self.tex.in_preamble or bool(self.groups and self.groups[-1].hides)

    def _run(self, source: Input) -> None:
        tex, groups, branches = self.tex, len(self.groups), len(self.tex.branches)
        self._end_prose()
        with tex.reading(source):
            while not self.has_ended:
                try:
                    if (token := tex.next()) is None:
                        break
                    (self._add_to_formula if self.formula else self._add_to_text)(token)
                except RunawayError as error:
                    self._give_up(error)
        if self.inputs.styles_open:  # whatever we failed to follow there stays there
            self._unwind(groups, keep=True)
            del tex.branches[branches:]
        else:
            for token in source.unclosed if source.end else ():  # delayed code has no text
                self._complain(token, f"{token.text} is never closed")
        self._end_prose()

    def _add_to_text(self, token: Token) -> None:
        text = token.text
        if command := self.commands.get(text):
            command(token)
        elif text[0] == "\\" and (edge := _EDGE.fullmatch(text)):
            (self._begin if edge[1] in ("begin", "enter") else self._end)(token, edge[2])
        elif is_blank_line(token):
            self._paragraph(token)
        elif is_comment(token):
            self._end_prose()
            self._comment(token)
        elif not self.is_silent:
            self.prose.append(token)

    def _add_to_formula(self, token: Token) -> None:
        formula = self.formula
        assert formula
        if is_comment(token):
            self._comment(token)
        elif token.text in (r"\input", r"\InputIfFileExists"):
            self.commands[token.text](token)
        elif (outcome := formula.add(token)) is Outcome.CLOSED:
            self._close_formula(formula.traced())
        elif outcome is Outcome.BROKEN:
            self._break_formula()
            self._add_to_text(token)

    def _complain(self, token: Token, message: str) -> None:
        self.reading.complain(token.origin, token.start, message)

    def _give_up(self, error: RunawayError) -> None:
        """A loop in a package's internals, or on a test that we cannot decide, is our own doing."""
        call, is_understood = self.tex.call, all(self.tex.branches) and not self.tex.is_in_internals
        self.tex.give_up()
        if self.formula or (is_understood and not self.inputs.styles_open):
            self._complain(call, str(error))
        typed = [token for token in self.prose if token.is_typed]
        self.prose = list(dict.fromkeys(typed))
        if self.formula:
            self.formula.give_up(call)

    def _end_prose(self) -> None:
        if self.prose:
            self.reading.add_prose(_MARKUP.sub("", Traced(self.prose).text.replace("~", " ")))
            self.prose = []

    def _add_boundary(self, boundary: Boundary) -> None:
        self._end_prose()
        if not self.is_silent:
            self.reading.parts.append(boundary)

    def _paragraph(self, token: Token) -> None:
        self._end_prose()
        if not self.is_silent:
            self.reading.end_paragraph()

    def _item(self, token: Token) -> None:
        self._paragraph(token)
        if (lists := self._lists()) and "enum" in lists[-1].name:
            self.items[lists[-1].opener.start] += 1
            self._add_boundary(
                Boundary("item", str(self.items[lists[-1].opener.start]), len(lists))
            )

    def _lists(self) -> list[_Group]:
        return [group for group in self.groups[-_LONGEST_SEARCH:] if _LIST.search(group.name)]

    def _comment(self, token: Token) -> None:
        """One inside a display speaks about that display."""
        if token.is_typed and not self.is_silent:
            start = token.end - len(token.text.lstrip("%"))
            self.reading.add_comment(token.origin, start, token.end)

    def _open_formula(self, token: Token) -> None:
        source = self.tex.input
        self.reading.unprinted.pop((token.origin, token.start), None)
        if self.is_silent:
            is_lost = token.is_typed and token.text.startswith((r"\[", r"\begin"))
            if is_lost and not (self.documents or self.groups or self.inputs.styles_open):
                self.unreached = self.unreached or (token.origin, token.start)
            return
        if token.text == r"\ensuremath":
            source.push([*(source.argument() or ()), token.standing_for(r"\endensuremath")])
        elif token.text == "$" and (following := source.next()):
            if following.text == "$":
                token = token.standing_for("$$")
            else:
                source.pending.append(following)
        self._end_prose()
        self.formula = OpenFormula(
            token, self.tex, bool(self.groups and self.groups[-1].name == "{")
        )
        self.tex.begin_group()
        self.tex.in_math, self.tex.fixed, self.tex.arguments = True, self.formula.fixed, []

    def _leave_formula(self) -> OpenFormula:
        formula, self.formula = self.formula, None
        assert formula
        for _ in range(len(formula.modes) + 1):
            self.tex.end_group()
        self.tex.in_math, self.tex.fixed = False, _STRUCTURE
        return formula

    def _close_formula(self, traced: Traced) -> None:
        """A display that is printed twice from one place is checked once."""
        formula = self._leave_formula()
        whole = Formula(traced.text, True, "", traced, 0)
        key = formula.is_display and (whole.span(0, len(traced.text)), traced.text)
        if key not in self.displays:
            self.reading.add_formula(traced, formula.is_display, formula.environment)
        if key:
            self.displays.add(key)

    def _break_formula(self) -> None:
        formula = self._leave_formula()
        if formula.is_display or any("=" in token.text for token in formula.tokens):
            self._complain(
                formula.opener, f"{formula.opener.text} is never closed, so it is passed over"
            )

    def _note_equations(self, tokens: Tokens) -> None:
        """Remember an equation that a command has taken, until it is printed."""
        call = self.tex.call.text
        if self.formula or self.is_silent or call in (r"\iffalse", r"\if"):
            return
        for number, token in enumerate(tokens):
            may_open = token.is_typed and token.text in ("$", r"\(", r"\[", r"\begin")
            if may_open and OPENER.match(spelt(tokens[number : number + 4])):
                if any("=" in later.text for later in tokens[number:]):
                    self.reading.unprinted.setdefault((token.origin, token.start), call)
                return

    def _open_group(self, token: Token, name: str = "") -> None:
        if token.text == "{" and not self.is_silent:
            self.prose.append(token)
        hides = name.rstrip("*") in PICTURES or bool(self.groups and self.groups[-1].hides)
        self.groups.append(_Group(token, name or token.text, hides))
        self.tex.begin_group()

    def _close_group(self, token: Token) -> None:
        """Only a group of its own kind, since macros that we do not have may open others."""
        if self.groups and self.groups[-1].name == ("{" if token.text == "}" else r"\begingroup"):
            self._unwind(len(self.groups) - 1)
        if token.text == "}" and not self.is_silent:
            self.prose.append(token)

    def _unwind(self, depth: int, keep: bool = False) -> None:
        while len(self.groups) > depth:
            self.groups.pop()
            self.tex.end_group(keep)

    def _begin(self, token: Token, name: str) -> None:
        if name == "document":
            self._begin_document(token)
        elif OPENER.fullmatch(token.text):
            self._open_formula(token)
        elif self.verbatim.is_opened_by(token, name):
            self.verbatim.skip_environment(token, name)
        else:
            self._edge("begin", name)
            self._open_group(token, name)

    def _end(self, token: Token, name: str) -> None:
        if name == "document":
            self.documents -= 1
            self.has_ended = self.documents <= 0
            self.tex.input.end, self.tex.input.pending = 0, []
            return
        self._end_prose()
        if "enum" in name:
            self._add_boundary(Boundary("item", "", len(self._lists())))
        depths = range(len(self.groups) - 1, max(len(self.groups) - _LONGEST_SEARCH, 0) - 1, -1)
        self._unwind(next((n for n in depths if self.groups[n].name == name), len(self.groups)))
        self._edge("end", name)

    def _edge(self, side: str, name: str) -> None:
        if name not in LAYOUT and name not in PICTURES:
            self._add_boundary(Boundary(side, self.theorems.get(name, name)))

    def _verbatim_code(self, token: Token) -> None:
        """In the opening code of an environment, it makes that one verbatim."""
        group = self.groups[-1] if self.groups else None
        if group and group.opener.text.startswith(ENTER) and group.opener.start == token.start:
            self.verbatim.skip_environment(token, group.name)
            self._end(token, group.name)

    def _document_class(self, token: Token) -> None:
        self._end_prose()
        self.tex.in_preamble = True
        self.inputs.commands[token.text](token)

    def _begin_document(self, token: Token) -> None:
        source = self.tex.input
        if self.inputs.wants_preamble_only:
            source.end, source.pending = 0, []
            return
        if not self.documents:
            self._unwind(0, keep=True)
            self.lost_in_preamble = [problem for problem in self.reading.problems if problem.file]
        self._run_delayed_code()
        self.documents, self.has_begun = self.documents + 1, True
        self.tex.in_preamble, self.unreached = False, None

    def _at_begin_document(self, token: Token) -> None:
        self.at_begin_document += self.tex.input.argument() or []

    def _run_delayed_code(self) -> None:
        if code := self.at_begin_document:
            source, self.at_begin_document = Input(code[0].origin, 0, 0), []
            source.push(code)
            self.tex.in_preamble = True
            self._run(source)

    def _section(self, token: Token) -> None:
        """The title's words stay in the prose, since they may hold formulas."""
        source = self.tex.input
        source.take_if("*")
        source.optional("<", ">")
        source.optional()
        if source.peek() != "{":  # as the \part of an exam is
            return self._paragraph(token)
        title = source.item() or []
        source.push(title)
        level = max(SECTIONS.index(token.text) - 1, 1)
        return self._add_boundary(Boundary("section", spelt(title[1:-1])[:_LONGEST_TITLE], level))

    def _catcode(self, token: Token) -> None:
        source = self.tex.input
        if source.take_if("`") and spelt(source.argument()) in ("@", r"\@"):
            source.take_if("=")
            source.make_at_letter(spelt(source.argument()) + spelt(source.argument()) == "11")

    def _new_theorem(self, token: Token) -> None:
        self.tex.input.take_if("*")
        name, _, title = self.tex.name(), self.tex.input.optional(), self.tex.name()
        self.theorems[name] = title.lower()

    def _declare_theorem(self, token: Token) -> None:
        source = self.tex.input
        before, name, after = source.optional(), self.tex.name(), source.optional()
        if title := re.search(r"\b(?:name|title)\s*=\W*(\w+)", spelt(before or after)):
            self.theorems[name] = title[1].lower()

    def _mode(self, token: Token) -> None:
        """Beamer's. The braces round what holds for the slides are no group."""
        source = self.tex.input
        modes = spelt(source.optional("<", ">"))
        if re.search("presentation|beamer|all", modes) and source.peek() == "{":
            source.push(source.argument() or ())

    def _for_each(self, token: Token) -> None:
        """TikZ's loop is followed where it may define a macro for each letter, or input files."""
        source = self.tex.input
        header = source.until(["i", "n"], within_paragraph=True) or []
        loop = [*header, token.standing_for("in")] if header else []
        loop += [part for _ in range(2) if header for part in source.item() or ()]
        source.push(loop)
        if self.tex.in_preamble or any(part.text in self.inputs.commands for part in loop):
            source.push([token.standing_for(r"\@foreach")])
