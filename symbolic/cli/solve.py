"""`chalkproof solve`: a constrained optimum, with the argument or the whole working."""

import argparse

from symbolic.cli.output import FINE, add_format, add_output, add_repeated, emit
from symbolic.derive.optimise import Optimum, maximize, minimize
from symbolic.notation import latex
from symbolic.publish.derivations import json, text, writer
from symbolic.publish.verdicts import as_json
from symbolic.terms import Term


def configure(parser: argparse.ArgumentParser) -> None:
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("--minimize", "--minimise", metavar="F", help="the objective, in LaTeX")
    goal.add_argument("--maximize", "--maximise", metavar="F")
    parser.add_argument(
        "--over", action="extend", nargs="+", required=True, metavar="X", help="x, p_i or p(x)"
    )
    add_repeated(parser, "--subject-to", "CONSTRAINT", "such as 'x + y = 1'; may be repeated")
    add_repeated(parser, "--assume", "CONDITION", "such as 'a > 0'; may be repeated")
    add_repeated(parser, "--let", "DEFINITION", "such as 'f(x) = x^2'; may be repeated")
    add_repeated(parser, "--multiplier", "NAME", "for the next constraint; may be repeated")
    parser.add_argument("--digits", type=int, metavar="N", help="give the solution in decimals too")
    parser.add_argument("--steps", action="store_true", help="show the working in text and json")
    add_format(parser, "text", "json", "latex", "markdown")
    add_output(parser)


def run(options: argparse.Namespace) -> int:
    is_minimum = options.minimize is not None
    optimum = (minimize if is_minimum else maximize)(
        options.minimize if is_minimum else options.maximize,
        over=options.over,
        subject_to=options.subject_to,
        assume=options.assume,
        let=options.let,
        multipliers=options.multiplier,
    )
    wanted = options.digits is not None and optimum.solutions
    decimals = optimum.numerical(options.digits) if wanted else {}
    if options.format == "json":
        record = _record(optimum) | ({"numerical": decimals} if decimals else {})
        shown = as_json(record | (json.record(optimum.derivation) if options.steps else {}))
    elif options.format == "text":
        working = f"{text.render(optimum.derivation)}\n" if options.steps else ""
        shown = f"{working}{optimum}\n" + "".join(f"{k} = {v}\n" for k, v in decimals.items())
    else:
        shown = writer(options.format).render(optimum.derivation)
    emit(shown, options.format, options.output)
    return FINE


def _record(optimum: Optimum) -> dict[str, object]:
    def spelt(values: dict[str, Term]) -> dict[str, str]:
        return {name: latex(value) for name, value in values.items()}

    return {
        "status": optimum.status,
        "solutions": [*map(spelt, optimum.solutions)],
        "value": optimum.value and latex(optimum.value),
        "multipliers": [*map(spelt, optimum.multipliers)],
        "where": [[*map(latex, conditions)] for conditions in optimum.where],
        "provisos": [*map(latex, optimum.provisos)],
        "reason": optimum.reason,
    }
