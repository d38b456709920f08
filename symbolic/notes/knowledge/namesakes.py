r"""Names that differ from a defined one only in what they show: Z(b) for Z, p_{\hat\theta}."""

import re

from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.quantities import names
from symbolic.terms import Call, Symbol, Term, stem, substitute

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
