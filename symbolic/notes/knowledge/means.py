r"""What \mathbb{E}_q[f] and KL(p \| q) stand for, once the notes have given a density's formula."""

from symbolic.terms import Apply, Bind, Call, Symbol, Term, bottom_up, log, occurs


def distributions(term: Term) -> tuple[Term, ...]:
    r"""The names of the densities that `term` refers to. The subscript \theta means p_\theta."""
    match term:
        case Apply("kl", (Symbol() as p, Symbol() as q)):
            return p, q
        case Apply("expectation" | "variance", (_, Apply("under", (Symbol(name) as q,)))):
            return q, Symbol(f"p_{{{name}}}")
    return ()


def spelt_out(term: Term, density: Term, is_discrete: bool) -> Term | None:
    """`term` as a sum or integral over the argument of `density`, which is a head such as q(x)."""
    match density, term:
        case Call(_, (Symbol() as x,)), Apply("kl", (p, q)):
            ours, theirs = (_mass(name, x) for name in (p, q))
            body = ours * log(ours / theirs)
        case Call(_, (Symbol() as x,)), Apply("expectation", (inside, _)):
            body = density * _at(x, inside)
        case _:
            return None
    return Bind("sum" if is_discrete else "integral", x, body)


def _mass(name: Term, x: Symbol) -> Term:
    return Apply("density", (x,)) if name == Symbol("p") else Call(name, (x,))


def _at(x: Symbol, inside: Term) -> Term:
    """The X of E[X^2] takes the value x, and the T of E[T] is a function of it."""
    inside = bottom_up(inside, lambda node: x if node == Symbol(x.name.upper()) else node)
    return Call(inside, (x,)) if isinstance(inside, Symbol) and not occurs(x, inside) else inside
