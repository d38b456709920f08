"""A function's source, and what each of its parameters stands for."""

import ast
import inspect
from enum import Enum, auto
from types import FunctionType

from symbolic.terms import UnsupportedError

_ON_ARRAYS = {"dot", "outer", "solve", "norm"}
_ON_MATRICES = {"inv", "det", "trace", "transpose"}
_RANKS = {"det": 0, "trace": 0, "norm": 0, "outer": 2, "eye": 2, "array": 2}
_ON_WHOLES = {"range", "factorial", "comb"}
REDUCTIONS = {"sum", "fsum", "prod", "mean"}


class Kind(Enum):
    REAL = auto()
    WHOLE = auto()
    FAMILY = auto()  # a sequence, used entry by entry
    VECTOR = auto()
    MATRIX = auto()


def called(node: ast.AST) -> str:
    """The `log` of `log(x)` or `np.log(x)`."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def names_in(*nodes: ast.AST) -> list[str]:
    return [part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)]


class Program:
    def __init__(self, function: FunctionType) -> None:
        self.function = function
        self.name = "f" if function.__name__ == "<lambda>" else function.__name__
        self.parameters = inspect.signature(function).parameters
        node = self._source()
        self.body: list[ast.stmt] = (
            [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
        )
        self.outer = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
        taken = [*names_in(*self.body), *self.parameters]
        self.length = next(n for n in "nNmML" if n not in taken)  # of every sequence
        self.kinds = dict.fromkeys(self.parameters, Kind.REAL)
        self._infer_kinds([part for statement in self.body for part in ast.walk(statement)])

    def refusal(self, cause: str) -> UnsupportedError:
        return UnsupportedError(f"cannot show {self.function.__name__} as a formula: {cause}")

    def _source(self) -> ast.Lambda | ast.FunctionDef:
        code = self.function.__code__
        try:
            tree = ast.parse("".join(inspect.findsource(self.function)[0]))
        except (OSError, SyntaxError) as error:
            raise self.refusal("its source is not in a file or a notebook cell") from error
        spots = {(line, column) for line, _, column, _ in code.co_positions()}
        found = [
            node
            for node in ast.walk(tree)
            if (isinstance(node, ast.FunctionDef) and node.name == code.co_name)
            or (isinstance(node, ast.Lambda) and (node.body.lineno, node.body.col_offset) in spots)
        ]
        if not found:
            raise self.refusal("its source is not in a file or a notebook cell")
        return min(found, key=lambda node: abs(node.lineno - code.co_firstlineno))

    def _infer_kinds(self, nodes: list[ast.AST]) -> None:
        for name, parameter in self.parameters.items():
            annotation = str(parameter.annotation).lower()
            if any(word in annotation for word in ("array", "list", "sequence")):
                self._mark(Kind.FAMILY, [name])
        for node in nodes:
            match node:
                case ast.Subscript(value, index):
                    self._mark(Kind.FAMILY, names_in(value))
                    self._mark(Kind.WHOLE, names_in(index))
                case ast.comprehension(_, source) if called(source) != "range":
                    self._mark(Kind.FAMILY, names_in(source))
                case ast.Call(_, args) if called(node) in _ON_WHOLES:
                    self._mark(Kind.WHOLE, names_in(*args))
                case ast.Call(_, [summed]) if called(node) in (*REDUCTIONS, "len"):
                    used = self.parameters.keys() & names_in(summed)
                    if len(used) == 1 and not isinstance(summed, ast.GeneratorExp | ast.ListComp):
                        self._mark(Kind.FAMILY, [*used])
                case ast.BinOp(left, ast.MatMult(), right):
                    self._mark_arrays(left, right)
                case ast.Call(_, args) if called(node) in _ON_ARRAYS:
                    self._mark_arrays(*args)
                case ast.Call(_, [ast.Name(name)]) if called(node) in _ON_MATRICES:
                    self._mark(Kind.MATRIX, [name])
                case ast.Call(_, args) if called(node) in _ON_MATRICES:
                    self._mark_arrays(*args)
                case ast.Attribute(value, "T"):
                    self._mark_arrays(value)
        for node in nodes:
            if (
                isinstance(node, ast.BinOp)
                and isinstance(node.op, ast.Add | ast.Sub)
                and self.rank(node)
            ):
                self._mark_arrays(node)

    def _mark_arrays(self, *nodes: ast.expr) -> None:
        """As on the blackboard, a capital is a matrix and a small letter a vector."""
        for node in map(self._meant, nodes):
            match node:
                case ast.Name(name):
                    self._mark(Kind.MATRIX if name[0].isupper() else Kind.VECTOR, [name])
                case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                    self._mark_arrays(left, right)
                case _:
                    self._mark(Kind.MATRIX, [name for name in names_in(node) if name[0].isupper()])

    def _meant(self, node: ast.expr) -> ast.expr:
        """What a name was last assigned before this use, else the node itself."""
        earlier = [
            statement.value
            for statement in self.body
            if isinstance(statement, ast.Assign) and isinstance(node, ast.Name)
            if names_in(*statement.targets) == [node.id]
            and (statement.end_lineno or 0) < node.lineno
        ]
        return self._meant(earlier[-1]) if earlier else node

    def rank(self, node: ast.expr) -> int:
        """0 for a number, 1 for a vector and 2 for a matrix."""
        match node := self._meant(node):
            case ast.Name(name):
                return {Kind.VECTOR: 1, Kind.MATRIX: 2}.get(self.kinds.get(name, Kind.REAL), 0)
            case ast.BinOp(left, ast.MatMult(), right):
                return self.rank(left) + self.rank(right) - 2
            case ast.Call(_, [left, right]) if called(node) in ("dot", "solve"):
                return max(self.rank(left) + self.rank(right) - 2, 0)
            case ast.Call() if called(node) in _RANKS:
                return _RANKS[called(node)]
        parts = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
        return max(map(self.rank, parts), default=0)

    def _mark(self, kind: Kind, names: list[str]) -> None:
        for name in self.kinds.keys() & names:
            is_number = self.parameters[name].annotation in (int, float, "int", "float")
            if kind.value > self.kinds[name].value and (kind is Kind.WHOLE or not is_number):
                self.kinds[name] = kind
