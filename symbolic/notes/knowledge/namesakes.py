r"""Names that differ from a defined one only in what they show: Z(b) for Z, p_{\hat\theta}."""

import re
from collections.abc import Callable, Iterator

from symbolic.notation.lettering import as_derivative
from symbolic.notation.named_derivatives import derivative_named
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.quantities import names
from symbolic.terms import Call, Definition, Symbol, Term, stem, substitute

_HATTED_LABEL = re.compile(r"(.+)_\{(\\hat\{(.+)\})\}")


def called(term: Term, fact: Fact) -> Fact | None:
    """With Z defined by a formula in b, Z(b) only points out that it depends on b."""
    if not (isinstance(term, Call) and term.head == fact.head) or fact.is_setting:
        return None
    letters = names(*term.arguments).keys()
    is_plain = all(
        not argument.args or "list" in argument.operations for argument in term.arguments
    )
    if is_plain and letters and letters <= names(fact.value).keys():
        return Fact(term, fact.value, fact.passage, fact.side)
    return None


def differentiated(term: Term, facts: Callable[[Term], list[Fact]]) -> Iterator[Fact]:
    r"""y' and \nabla f, where y and f have formulas. A prime may just mark another value."""
    if not isinstance(term, Symbol) or not (named := as_derivative(term.name)):
        return
    base = Symbol(named[0])
    is_derivative = not term.name.endswith("'") or base.name in "yfg"
    for fact in [f for f in facts(base) if names(f.value)][:1] if is_derivative else ():
        if derivative := derivative_named(term, named[1], Definition(fact.head, fact.value)):
            yield Fact(term, derivative, fact.passage, fact.side)


def undecorated(term: Term) -> Term | None:
    r"""The p_\theta of which p_{\hat\theta} is one."""
    name = stem(term)
    found = _HATTED_LABEL.fullmatch(name.name) if isinstance(name, Symbol) else None
    return substitute(term, {name: Symbol(f"{found[1]}_{{{found[3]}}}")}) if found else None


def with_label(term: Term, fact: Fact) -> Fact:
    """`fact`, which is about `undecorated(term)`, at the estimate in the label of `term`."""
    name = stem(term)
    found = _HATTED_LABEL.fullmatch(name.name) if isinstance(name, Symbol) else None
    assert found
    head = substitute(fact.head, {stem(fact.head): name})
    value = substitute(fact.value, {Symbol(found[3]): Symbol(found[2])})
    return Fact(head, value, fact.passage, fact.side)
