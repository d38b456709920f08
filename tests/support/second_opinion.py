"""Whether a claim holds at a few points, by SymPy and mpmath and none of our algebra or numerics.

It takes the claim as the product read it, and says nothing where it cannot evaluate it.
"""

from contextlib import suppress
from itertools import product
from random import Random

import sympy as sp
from mpmath import mp
from support.translation import Translation, Untranslated, added

from symbolic.terms import ONE, Apply, Bind, Symbol, is_op, stem, walk
from symbolic.terms.sorts.randomness import Randomness

_DIGITS = 30
_TOLERANCE = 1e-9
_ATTEMPTS, _POINTS = 16, 2
_RANGES = ((-3, 3), (0, 1), (1, 4), (0, 3))  # of the unknowns, in turn
_ROUGH = (sp.Integral, sp.Sum, sp.Limit)
_WHOLE = ("integers", "naturals", "naturals0", "range")
_FAILURES = (Untranslated, ArithmeticError, TypeError, ValueError, AttributeError, NameError)


def opinion(claim, conditions=()):
    """True if it holds at each point that could be tried, False if not, and None if none could."""
    facts = [*claim.scope.facts(), *conditions]
    found = []
    for seed in range(_ATTEMPTS):
        with suppress(*_FAILURES, sp.ShapeError), mp.workdps(_DIGITS):
            found += [] if (holds := _at(claim, facts, seed)) is None else [holds]
        if len(found) == _POINTS or (seed == _ATTEMPTS // 2 and found):
            break
    return all(found) if found else None


def _at(claim, facts, seed):
    terms, draws = [claim.condition, *facts], Random(seed)
    whole = {name: sp.Integer(draws.randint(*ends)) for name, ends in _counters(terms).items()}
    shapes = {
        (stem(fact.args[0]), len(fact.args[0].args[1:])): (*fact.args[1].args[1:], ONE)[:2]
        for fact in facts
        if is_op(fact, "in") and is_op(fact.args[1], "arrays")
    }
    random = Randomness([claim.condition], claim.scope).random
    sizes = {name for name in whole if name.name not in "ijkl"}
    size = whole[sizes.pop()] if len(sizes) == 1 else None if sizes else sp.Integer(3)
    translated = Translation(whole, shapes, random, size)
    point = Point(draws, _RANGES[seed % len(_RANGES)])
    for fact in (fact for fact in facts if fact.op in ("=", "succ", "succeq")):
        for instance in _instances(fact, translated):
            point.meet(*instance)
    translated.fixed = lambda letter, symbols: point.put(symbols)
    if not all(point.holds(*x) for fact in facts for x in _instances(fact, translated)):
        return None
    moving = {stem(node.args[1]) for node in claim.condition.walk() if is_op(node, "derivative")}
    translated.fixed = lambda letter, symbols: symbols if letter in moving else point.put(symbols)
    point.may_be_complex = "imaginary_unit" in claim.condition.operations
    return point.holds(claim.relation, translated(claim.left), translated(claim.right))


def _counters(terms):
    """The free letters that are whole numbers, each with the range to draw it from."""
    free, found = {name for term in terms for name in term.free}, {}
    for node in walk(*terms):
        match node:
            case Apply("index", (_, *indices)):
                found = {x: (1, 2) for index in indices for x in index.free} | found
            case Bind("sum" | "product", _, _, ends):
                found |= {x: (3, 4) for end in ends for x in end.free}
            case Apply("arrays", (_, *ends)) | Apply("identity" | "ones", ends):
                found |= {x: (2, 3) for end in ends for x in end.free}
            case Apply("derivative", (_, _, *ends)):
                found |= {x: (2, 3) for end in ends for x in end.free}
            case Apply("in", (Symbol() as x, Apply(kind))) if kind in _WHOLE:
                found.setdefault(x, (0, 6))
    return {name: ends for name, ends in found.items() if name in free}


def _instances(fact, translated):
    """An assumption as relations between expressions. One on x_i holds for every i."""
    if is_op(fact, "in") and is_op(fact.args[1], "arrays"):
        if not is_op(fact.args[1].args[0], "reals"):
            raise Untranslated("an array of special entries")
        return
    if any(not isinstance(node, Apply | Bind) and node.args for node in fact.walk()):
        raise Untranslated("an assumption about a function")
    indices = {i for node in fact.walk() if is_op(node, "index") for i in node.args[1:]}
    running = [name for name in fact.free if name in indices]
    outer = translated.bound
    for values in product(range(5), repeat=len(running)):
        translated.bound = outer | dict(zip(running, map(sp.Integer, values), strict=True))
        if fact.op in ("=", "<", "<=", ">", ">=", "!=", "succ", "succeq"):
            yield fact.op, *map(translated, fact.args)
        else:
            yield "true", translated(fact), None
    translated.bound = outer


class Point:
    """Values for symbols, drawn when first needed."""

    def __init__(self, draws, ends):
        self.draws, self.ends, self.values, self.settled = draws, ends, {}, set()
        self.may_be_complex = False

    def put(self, expr):
        for symbol in sorted(expr.free_symbols - self.values.keys(), key=str):
            low, high = self.ends
            self.values[symbol] = sp.Rational(self.draws.randint(97 * low + 1, 97 * high - 1), 97)
        return expr.xreplace(self.values)

    def meet(self, relation, left, right):
        """Makes a matrix symmetric or definite, and solves a linear equation, where it can."""
        is_plain = left.is_Matrix and all(x.is_Symbol for x in left)
        if is_plain and (relation in ("succ", "succeq") or right == left.T):
            root = self.put(left)
            self.values |= dict(zip(left, root * root.T + sp.eye(left.rows), strict=True))
        elif relation == "=" and not (left.is_Matrix or right.is_Matrix):
            gap = left - right
            for x in sorted(gap.free_symbols - self.settled, key=str):
                if not gap.has(*_ROUGH) and not (slope := gap.diff(x)).has(x):
                    self.values[x] = -self.put(gap.xreplace({x: sp.S.Zero})) / self.put(slope)
                    break
            self.settled |= gap.free_symbols

    def holds(self, relation, left, right):
        if relation == "true":
            return bool(self.put(left))
        zero = 0 * added([left, right]) if left.is_Matrix != right.is_Matrix else sp.S.Zero
        left, right = (self.matrix(added([side, zero])) for side in (left, right))
        gap, slack = left - right, _TOLERANCE * (mp.norm(left) + mp.norm(right) + _TOLERANCE)
        match relation:
            case "=":
                return mp.norm(gap) <= slack
            case "!=":
                margin = mp.norm(gap)
            case "succ" | "succeq":
                margin = min(mp.eigsy(gap)[0])
            case "<" | "<=" | ">" | ">=":
                margin = min(-gap if "<" in relation else gap)
            case _:
                raise Untranslated(relation)
        if abs(margin) > slack:
            return margin > 0
        return True if relation in ("<=", ">=", "succeq") else None

    def matrix(self, expr):
        rows = expr.tolist() if expr.is_Matrix else [[expr]]
        found = mp.matrix([[value(self.put(entry)) for entry in row] for row in rows])
        if any(map(mp.im, found)) and not self.may_be_complex:
            raise Untranslated("a point outside the domain")
        return found


def value(expr):
    """A finite value."""
    rough = expr.atoms(*_ROUGH)
    if any(node.args[0].has(*_ROUGH) for node in rough):
        raise Untranslated("one integral, series or limit in another")
    found = expr.xreplace({node: sp.Float(_estimate(node), _DIGITS) for node in rough}).evalf(
        _DIGITS
    )
    if not found.is_finite or not found.is_number:
        raise Untranslated("no finite value")
    return mp.mpmathify(found)


def _estimate(node):
    """mpmath can be confidently wrong, so two of its estimates must concur."""
    x = node.args[1] if isinstance(node, sp.Limit) else node.variables[0]
    function = sp.lambdify(x, node.args[0], "mpmath")
    if isinstance(node, sp.Limit):
        first, second = _limits(function, node.args[2], str(node.args[3]))
    else:
        low, high = (end.evalf(_DIGITS)._to_mpmath(mp.prec) for end in node.limits[0][1:])
        first, second = (_integrals if isinstance(node, sp.Integral) else _sums)(
            function, low, high
        )
    if (
        not abs(first - second) <= 1e-3 * _TOLERANCE * abs(first)
        or abs(first) < 1e-24
        or mp.im(first)
    ):
        raise Untranslated("the estimates differ")
    return first


def _integrals(function, low, high):
    cuts = [x for x in (-1e6, -30, -3, -0.3, 0.3, 3, 30, 1e6) if low < x < high] or [
        (low + high) / 2
    ]
    with mp.workdps(15):
        whole = mp.quad(function, [low, high])
    with mp.workdps(20):  # which also reaches further into a tail
        return whole, mp.quad(function, [low, *cuts, high])


def _sums(function, low, high):
    with mp.workdps(20):
        return [mp.nsum(function, [low, high], method=way) for way in ("r+s", "levin")]


def _limits(function, point, side):
    signs = {"+": (1, 1), "-": (-1, -1)}.get(side, (1, -1))
    with mp.workdps(400):
        steps = (mp.mpf(10) ** -40, mp.mpf(10) ** -50)
        if point.is_infinite:
            return [+function(int(sp.sign(point)) / step) for step in steps]
        near = point.evalf(400)._to_mpmath(mp.prec)
        return [+function(near + sign * step) for sign, step in zip(signs, steps, strict=True)]
