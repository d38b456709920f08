"""A term in plain variables. What holds for all their values holds for the ones they stand for."""

from symbolic.normal import Facts
from symbolic.normal.form import NormalForm
from symbolic.normal.intervals import MINUS, PLUS, RELATIONS
from symbolic.normal.ring import Kernel
from symbolic.terms import Mask, Term, apply, number, substitute

_SIMPLE_END = 10**6


def in_variables(whole: Term, facts: Facts) -> tuple[Term, Facts]:
    """With each sum, entry or call as a new variable, keeping what is known of them.

    The conditions are normal forms compared with zero, and memberships of the integers.
    """

    def job(field: NormalForm) -> tuple[Term, tuple[Term, ...]]:
        ratio, signs = field.of(whole), field.signs
        wanted = [k for k in field.kernels_under(ratio) if k.term is not None]
        involved, conditions = dict.fromkeys(wanted), []
        for key, poly in list(signs.subjects.items()):
            names = [k for k in field.kernels_under(field.lift(poly)) if k.term is not None]
            is_bound = field.lone_kernel(poly) in wanted and signs.stated[key] != MINUS | PLUS
            if not set(names).isdisjoint(wanted) and not is_bound:
                involved.update(dict.fromkeys(names))
                subject = field.term(field.lift(poly), canonical=True)
                conditions.append(apply(RELATIONS[signs.stated[key]], subject, 0))
        conditions += [bound for kernel in involved for bound in _bounds(field, kernel)]
        term = field.term(ratio, canonical=True)
        mask = Mask("variable", term, *conditions)
        compound = (k.key for k in involved if k.key is not None and k.key.args)
        letters: dict[Term, Term] = {key: mask.dummy(key) for key in compound}
        plain = (substitute(condition, letters) for condition in dict.fromkeys(conditions))
        return substitute(term, letters), tuple(plain)

    term, conditions = facts.run(job, (number(-1), tuple[Term, ...]()))
    return term, facts.only(*conditions)


def _bounds(field: NormalForm, kernel: Kernel) -> list[Term]:
    name, span = field.term(kernel.ratio, canonical=True), field.span(kernel.ratio)
    found = [apply("in", name, apply("integers"))] if kernel.integer else []
    for side, end, is_open in span.bounds():
        if end.denominator < _SIMPLE_END:
            op = ">" if side > 0 else "<"
            found.append(apply(op if is_open else op + "=", name - end, 0))
    return found
