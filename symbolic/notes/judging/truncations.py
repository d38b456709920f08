r"""An equals sign that stands for "to leading order", as in \log N! = N \log N - N.

The right side is a truncation if what it leaves out is smaller than each term that it keeps. So
(a + b)^2 = a^2 + b^2 is none, whichever letter is small.
"""

from symbolic.notes.checks.relations import probed
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import OPERATORS, names
from symbolic.proof import holds
from symbolic.terms import ONE, Claim, Number, Scope, Term, apply, has, operands, substitute
from symbolic.terms.operations import CHANCE

_FAR = Number(10**6)
# The letters that are large or small without a word said.
_EXTREMES = {"N": _FAR, "epsilon": 1 / _FAR, "varepsilon": 1 / _FAR}


def is_truncation(link: Link) -> bool:
    if link.relation != "=" or link.is_derived or has(OPERATORS | CHANCE, link.left, link.right):
        return False
    letters = names(link.left, link.right)
    extremes: dict[Term, Term] = {
        n: _EXTREMES[letter(n)] for n in letters if letter(n) in _EXTREMES
    }
    if not extremes:
        return False
    scope = Scope(tuple(apply("in", n, apply("open", 1, 2)) for n in letters if n not in extremes))
    shares = ((link.left - link.right) / kept for kept in operands(link.right, "add"))
    claims = (Claim(apply("abs", substitute(s, extremes)), "<", ONE / 1000, scope) for s in shares)
    return all(holds(probed(c)) for c in claims)
