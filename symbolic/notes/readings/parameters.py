"""What the last parameter of a named law is: a rate or a scale, a variance or a precision."""

from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.quantities import is_square
from symbolic.terms import Apply, Symbol, Term, apply, is_name, op_of

# For each law, the power of the last parameter that is the table's. The table's own comes first.
_POWERS = {
    "gamma": {"rate": 1, "scale": -1},
    "exponential": {"rate": 1, "scale": -1, "mean": -1},
    "laplace": {"scale": 1, "rate": -1},
    "normal": {"variance": 1, "precision": -1, "standard deviation": 2},
}
_LETTERS = {
    "scale": ("theta", "mu", "tau", "beta", "s"),
    "precision": ("tau", "lambda", "beta"),
    "standard deviation": ("sigma", "s"),
}


def last_parameter(node: Term) -> Term | None:
    """That of a law which authors write in several ways."""
    match node:
        case Apply("law", (Symbol(name), *_, last)) if name in _POWERS:
            return last
    return None


def other_roles(law: Term, stated: str) -> list[tuple[str, bool]]:
    """What else its last parameter may be, and whether the letter suggests that.

    `stated` is the role that the notes give it, which leaves no other.
    """
    powers, last = _powers(law), law.args[-1]
    is_variance = op_of(last) in ("pow", "div") or any(map(is_square, last.walk()))
    if stated in powers or (is_variance and "variance" in powers):
        return []
    roles = [role for role in powers if powers[role] != 1 and role != "mean"]
    spelt = letter(last) if is_name(last) else ""
    return [(role, spelt in _LETTERS.get(role, ()) or op_of(last) == "div") for role in roles]


def in_role(role: str, node: Term) -> Term:
    """A law whose last parameter has this role, as the table of laws writes it."""
    power = 1 if last_parameter(node) is None else _powers(node).get(role, 1)
    return node if power == 1 else apply("law", *node.args[:-1], node.args[-1] ** power)


def _powers(law: Term) -> dict[str, int]:
    name = law.args[0]
    return _POWERS[name.name] if isinstance(name, Symbol) else {}
