"""The commands of the physics and braket packages that are plain macros, as those print them.

Each row has names, an xparse signature and a body, as in `macros.usual`.
"""


def _either(number: int, without: str, given: str) -> str:
    """The first body if the argument with that number is left out, and else the second."""
    return rf"\IfNoValueTF{{#{number}}}{{{without}}}{{{given}}}"


def _derivative(d: str, may_be_mixed: bool = False) -> tuple[str, str]:
    """One argument alone is the variable. A star asks for a slash, which means the same."""
    operator = rf"\frac{{{d}^{{#2}}}}{{{d} #3^{{#2}}}}"
    whole = rf"\frac{{{d}^{{#2}}#3}}{{{d} #4^{{#2}}}}"
    if may_be_mixed:
        mixed = rf"\frac{{{d}^2#3}}{{{d} #4{d} #5}}"
        return "s O{} m g g", _either(4, operator, _either(5, whole, mixed))
    return "s O{} m g", _either(4, operator, whole)


def _table(environment: str) -> str:
    return rf"\begin{{{environment}}}#1\end{{{environment}}}"


def _matrix() -> tuple[str, str]:
    """Its kind of bracket is the one round its argument."""
    body = r"\begin{vmatrix}#5\end{vmatrix}"
    for number, name in ((4, "bmatrix"), (3, "pmatrix"), (2, "matrix")):
        body = _either(number, body, _table(name).replace("#1", f"#{number}"))
    return "s g d() d[] d||", body


_WORDS = (
    "if then else otherwise unless given using assume since let for all even odd integer and or"
)
PACKAGES = {
    "dv derivative odv": _derivative(r"\mathrm{d}"),
    "pdv partialderivative pderivative": _derivative(r"\partial", may_be_mixed=True),
    "fdv functionalderivative": _derivative(r"\delta"),
    "dd differential": ("o", _either(1, r"\mathrm{d}", r"\mathrm{d}^{#1}")),
    "eval evaluated": ("s g d(| d[|", _either(2, _either(3, "[#4]", "[#3]"), r"\left.#2\right|")),
    "order": ("z m", "O(#1)"),
    "pqty": ("z m", r"\left(#1\right)"),
    "bqty": ("z m", r"\left[#1\right]"),
    "Bqty": ("z m", r"\left\{#1\right\}"),
    "vqty absolutevalue": ("z m", r"\left|#1\right|"),
    "flatfrac": ("m m", "#1/#2"),
    "comm commutator": ("z m m", r"\left[#1,#2\right]"),
    "acomm anticommutator pb poissonbracket": ("z m m", r"\left\{#1,#2\right\}"),
    "vb vectorbold": ("s m", r"\mathbf{#2}"),
    "va vectorarrow": ("s m", r"\vec{\mathbf{#2}}"),
    "vu vectorunit": ("s m", r"\hat{\mathbf{#2}}"),
    "grad gradient": ("", r"\nabla "),
    "divergence": ("", r"\nabla\cdot "),
    "curl": ("", r"\nabla\times "),
    "laplacian": ("", r"\nabla^2 "),
    "ket Ket": ("s m", r"\left|#2\right\rangle "),
    "bra Bra": ("s m", r"\left\langle #2\right|"),
    "ip innerproduct": ("s m g", rf"\langle #2|{_either(3, '#2', '#3')}\rangle "),
    "ketbra dyad outerproduct": ("s m g", rf"|#2\rangle\langle {_either(3, '#2', '#3')}|"),
    "expval ev expectationvalue": (
        "s s m g",
        _either(4, r"\left\langle #3\right\rangle ", r"\langle #4|#3|#4\rangle "),
    ),
    "mel matrixel matrixelement": ("s s m m m", r"\langle #3|#4|#5\rangle "),
    "set Set": ("z m", r"\left\{#1\right\}"),
    "mqty matrixquantity smqty": _matrix(),
    "pmqty Pmqty spmqty": ("m", _table("pmatrix")),
    "bmqty sbmqty": ("m", _table("bmatrix")),
    "vmqty svmqty mdet smdet matrixdeterminant": ("m", _table("vmatrix")),
    "qq qqtext": ("s m", r"\quad\text{#2}\quad "),
    "qc qcomma": ("", r",\quad "),
    **{f"q{word}": ("s", rf"\quad\text{{{word}}}\quad ") for word in _WORDS.split()},
}
