"""latexify's rendering, repaired where it misleads, and read back as a term.

latexify drops brackets, keyword arguments and the base of a logarithm, and captures bound names
when it substitutes. So every operand is bracketed, and assignments are substituted as terms.
"""

import ast
import math
import re
from typing import Any

from latexify.codegen import ExpressionCodegen
from latexify.codegen.expression_rules import BUILTIN_FUNCS, MATH_SYMBOLS
from latexify.exceptions import LatexifyError

from symbolic.derive.code.program import REDUCTIONS, Kind, Program, called, names_in
from symbolic.notation import Context, parse
from symbolic.terms import (
    FUNCTIONS,
    Apply,
    Call,
    Definition,
    Look,
    Number,
    Term,
    UnreadableError,
    apply,
    is_op,
    mul,
    substitute,
)

# By name and number of arguments; #1 and #2 stand for the arguments.
_CALLS = {
    ("log", 2): r"\log_{#2}(#1)",
    ("log1p", 1): r"\log(1 + #1)",
    ("expm1", 1): r"\exp(#1) - 1",
    ("logaddexp", 2): r"\log(\exp(#1) + \exp(#2))",
    ("lgamma", 1): r"\log(\Gamma(#1))",
    ("gammaln", 1): r"\log(\Gamma(#1))",
    ("comb", 2): r"\binom{#1}{#2}",
    ("pow", 2): "#1^{1 \\cdot #2}",
    ("power", 2): "#1^{1 \\cdot #2}",
    ("square", 1): "#1^2",
    ("hypot", 2): r"\sqrt{#1^2 + #2^2}",
    ("maximum", 2): r"\max(#1, #2)",
    ("minimum", 2): r"\min(#1, #2)",
    ("float", 1): "#1",
    ("inv", 1): "#1^{-1}",
    ("det", 1): r"\det(#1)",
    ("trace", 1): r"\operatorname{tr}(#1)",
    ("transpose", 1): r"#1^\top",
    ("solve", 2): r"#1^{-1} \cdot #2",
    ("outer", 2): r"#1 \cdot #2^\top",
    ("norm", 1): r"\|#1\|",
    ("eye", 1): r"\mathbb{I}",
}
_CONSTANTS = {math.pi: r"\pi", math.e: "e", math.tau: r"2 \pi", math.inf: r"\infty"}
_ACCENTS = ("bar", "hat", "tilde")


def symbol(identifier: str) -> str:
    r"""
    >>> print(*map(symbol, ["lambda_", "x1", "mu_hat", "rate"]))
    \lambda x_{1} \hat{\mu} \mathrm{rate}
    """
    base, _, rest = re.sub(r"(?<=[^\W\d_])(\d+)$", r"_\1", identifier.strip("_")).partition("_")
    if base in MATH_SYMBOLS:
        shown = f"\\{base}"
    elif len(base) == 1 or not base:
        shown = base or "k"
    else:
        shown = rf"\mathrm{{{base}}}"
    if rest in _ACCENTS:
        return rf"\{rest}{{{shown}}}"
    label = rest if len(rest) == 1 or rest.isdigit() else rf"\mathrm{{{rest.replace('_', '')}}}"
    return f"{shown}_{{{label}}}" if rest else shown


def rendered(program: Program) -> Definition:
    codegen = _Codegen(program)
    parameters = tuple(map(codegen.name, program.parameters))
    if len(set(parameters)) < len(parameters):
        raise program.refusal("two of its parameters would be written alike")
    return Definition(Call(codegen.name(program.name), parameters), codegen.block(program.body, {}))


def _unstyled(term: Term) -> Term:
    """Without the brackets that we added, and with x^T A for ((x^T A)^T)^T."""
    match term:
        case Apply("transpose", (Apply("transpose", (inner,)),)):
            return _unstyled(inner)
        case Apply("mul", factors):
            return mul(*map(_unstyled, factors))
    look = Look(spelling=term.look.spelling if isinstance(term, Number) else "")
    return term.rebuilt([*map(_unstyled, term.args)], look)


class _Codegen(ExpressionCodegen):  # type: ignore[misc]
    def __init__(self, program: Program) -> None:
        super().__init__()
        self.program = program
        stored = (n for s in program.body for n in ast.walk(s) if isinstance(n, ast.Name))
        self.local = {*program.parameters, *(n.id for n in stored if isinstance(n.ctx, ast.Store))}
        self.arrays = {
            name for name, kind in program.kinds.items() if kind in (Kind.VECTOR, Kind.MATRIX)
        }
        self.entries: dict[str, str] = {}  # what a name stands for inside a sum
        self.spare = [letter for letter in "ijklrs" if letter not in self.local]
        letters = frozenset(map(symbol, self.local))
        wholes = {name for name, kind in program.kinds.items() if kind is Kind.WHOLE}
        self.context = Context(
            factors=letters, letters=letters, indices=frozenset(map(symbol, wholes))
        )

    def name(self, identifier: str) -> Term:
        shown = symbol(identifier)
        return _unstyled(parse(shown, self.context._replace(letters=frozenset({shown}))))

    def block(self, statements: list[ast.stmt], known: dict[Term, Term]) -> Term:
        """What these statements return."""
        for place, statement in enumerate(statements):
            match statement:
                case ast.Return(ast.expr() as value):
                    return self.term(value, known)
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    known = known | {self.name(name): self.term(value, known)}
                    self.arrays |= {name} if self.program.rank(value) else set()
                case ast.If(test, body, orelse):
                    rest = statements[place + 1 :]
                    condition, first = self.term(test, known), self.block([*body, *rest], known)
                    other = self.block([*orelse, *rest], known)
                    chained = is_op(other, "cases")
                    others = other.args if chained else (other, apply("true"))
                    return apply("cases", first, condition, *others)
                case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Assert():
                    pass
                case _:
                    raise self.refusal(statement, "is not an assignment, an if or a return")
        raise self.program.refusal("it may end without returning a value")

    def term(self, node: ast.expr, known: dict[Term, Term]) -> Term:
        context = self.context._replace(matrices=frozenset(map(symbol, self.arrays)))
        try:
            return substitute(_unstyled(parse(self.visit(node), context)), known)
        except (LatexifyError, UnreadableError) as error:
            raise self.refusal(node, f"has no faithful rendering ({error})") from error

    def refusal(self, node: ast.AST, cause: str) -> Exception:
        return self.program.refusal(f"`{ast.unparse(node).splitlines()[0]}` {cause}")

    def visit(self, node: ast.AST) -> str:
        shown = str(super().visit(node))
        is_operand = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call | ast.Attribute)
        return rf"\left({shown}\right)" if is_operand else shown

    def visit_Name(self, node: ast.Name) -> str:
        if node.id in self.local:
            return self.entries.get(node.id) or symbol(node.id)
        return self.constant(node, self.program.outer.get(node.id))

    def visit_Constant(self, node: ast.Constant) -> str:
        return self.constant(node, node.value)

    def visit_Attribute(self, node: ast.Attribute) -> str:
        if node.attr == "T":
            return rf"{{{self.visit(node.value)}}}^\top"
        module = self.program.outer.get(getattr(node.value, "id", ""), math)
        return self.constant(node, getattr(module, node.attr, None))

    def constant(self, node: ast.AST, value: Any) -> str:
        if not isinstance(value, int | float) or math.isnan(value):
            raise self.refusal(node, "is not a real number")
        if value in _CONSTANTS:
            return f"({_CONSTANTS[value]})"
        digits, _, exponent = repr(value + 0).removesuffix(".0").partition("e")
        power = f"10^{{{int(exponent or 0)}}}"
        return f"({digits if not exponent else power if digits == '1' else f'{digits} {power}'})"

    def visit_BinOp(self, node: ast.BinOp) -> str:
        left, right = self.visit(node.left), self.visit(node.right)
        match node.op:
            case ast.Mod():
                return rf"{left} \bmod {right}"
            case ast.Mult() if self.program.rank(node.left) and self.program.rank(node.right):
                return rf"{left} \odot {right}"
            case ast.MatMult() if self.program.rank(node.left) == 1:
                transposed = left if getattr(node.left, "attr", "") == "T" else rf"{{{left}}}^\top"
                product = rf"{transposed} \cdot {right}"
                return product if self.program.rank(node.right) == 1 else rf"({product})^\top"
            case ast.Mult() | ast.MatMult():
                return rf"{left} \cdot {right}"
            case ast.Pow():
                return f"{{{left}}}^{{1 \\cdot {right}}}"  # a bracket alone would be an index
            case ast.Add():
                return f"{left} + {right}"
            case ast.Sub():
                return f"{left} - {right}"
        return str(super().visit_BinOp(node))

    def visit_Subscript(self, node: ast.Subscript) -> str:
        indices: list[ast.expr] = []
        family: ast.expr = node
        while isinstance(family, ast.Subscript):
            indices[:0] = getattr(family.slice, "elts", [family.slice])
            family = family.value
        if not isinstance(family, ast.Name):
            raise self.refusal(node, "indexes something other than a name")
        return f"{{{symbol(family.id)}}}_{{{', '.join(map(self.visit, indices))}}}"

    def visit_Call(self, node: ast.Call) -> str:
        name, count = called(node), len(node.args)
        if node.keywords:
            raise self.refusal(node, "has keyword arguments, which a formula would lose")
        if name in REDUCTIONS and count == 1:
            return self.reduction(node, name, node.args[0])
        if (name, count) == ("dot", 2):
            return self.visit(ast.BinOp(node.args[0], ast.MatMult(), node.args[1]))
        if name == "len":
            return self.program.length
        if (name, count) in _CALLS:
            shown = [f"({self.visit(argument)})" for argument in node.args]
            return re.sub(r"#(\d)", lambda hole: shown[int(hole[1]) - 1], _CALLS[name, count])
        if name in BUILTIN_FUNCS or name == "array":
            return str(super().visit_Call(node))
        if name in FUNCTIONS and FUNCTIONS[name].latex:
            spelling = FUNCTIONS[name].latex[0]
            head = spelling if spelling[0] == "\\" else rf"\operatorname{{{spelling}}}"
            return f"{head}({', '.join(map(self.visit, node.args))})"
        raise self.refusal(node, "calls a function that has no known formula")

    def reduction(self, node: ast.Call, name: str, summed: ast.expr) -> str:
        """A sum over a sequence runs over its indices, from 0 as in Python."""
        sign, outer = r"\prod" if name == "prod" else r"\sum", self.entries
        if isinstance(summed, ast.GeneratorExp | ast.ListComp):
            heads = [sign + self.loop(clause) for clause in summed.generators]
            summed = summed.elt
        else:
            kinds = self.program.kinds
            families = [n for n in names_in(summed) if kinds.get(n) is Kind.FAMILY]
            if not families:
                raise self.refusal(node, "needs the parameters that are arrays annotated as such")
            heads = [sign + self.over(families, families)]
        shown = f"{' '.join(heads)} ({self.visit(summed)})"
        self.entries = outer
        return rf"\frac{{1}}{{{self.program.length}}} {shown}" if name == "mean" else shown

    def loop(self, clause: ast.comprehension) -> str:
        source, targets = clause.iter, names_in(clause.target)
        if clause.ifs:
            raise self.refusal(clause, "has a condition")
        if isinstance(source, ast.Call) and called(source) == "range" and len(source.args) < 3:
            first, stop = [ast.Constant(0), *source.args][-2:]
            return f"_{{{symbol(targets[0])} = {self.visit(first)}}}^{{{self.before(stop)}}}"
        sources = (
            source.args if isinstance(source, ast.Call) and called(source) == "zip" else [source]
        )
        if len(sources) != len(targets) or not all(isinstance(s, ast.Name) for s in sources):
            raise self.refusal(source, "is not a range, a parameter or a zip of parameters")
        return self.over(targets, names_in(*sources))

    def before(self, stop: ast.expr) -> str:
        match stop:
            case ast.BinOp(last, ast.Add(), ast.Constant(1)):
                return self.visit(last)
            case ast.Constant(int(count)):
                return str(count - 1)
        return f"{self.visit(stop)} - 1"

    def over(self, names: list[str], families: list[str]) -> str:
        index = self.spare[len({entry[-2] for entry in self.entries.values()}) % len(self.spare)]
        entries = (f"{{{symbol(family)}}}_{{{index}}}" for family in families)
        self.entries = self.entries | dict(zip(names, entries, strict=True))
        return f"_{{{index} = 0}}^{{{self.program.length} - 1}}"
