"""Python functions as formulas: rendered by latexify, read back, and compared with the code."""

from importlib.util import find_spec
from types import FunctionType

from symbolic.terms import Definition, UnsupportedError


def definition_of(function: FunctionType) -> Definition:
    """The formula that a function computes. One that would mislead is refused."""
    if not find_spec("latexify"):
        raise UnsupportedError(
            "showing a Python function as a formula needs latexify-py, "
            "which installs only on Python 3.13 and earlier"
        )
    from symbolic.derive.code.comparison import confirm
    from symbolic.derive.code.program import Program
    from symbolic.derive.code.rendering import rendered

    program = Program(function)
    definition = rendered(program)
    confirm(program, definition)
    return definition
