"""What common commands mean on a page that leaves them undefined."""

from string import ascii_letters

from symbolic.notation.packages import PACKAGES

_OPERATORS = (
    "Var var Cov cov Corr corr tr Tr trace diag rank sgn sign erf erfc logit sech csch KL argmax "
    "argmin softmax sigmoid arsinh arcosh artanh"
)


# Names, then an xparse signature and a body.
USUAL = {
    **{name: ("", rf"\operatorname{{{name}}}") for name in _OPERATORS.split()},
    **{f"{letter} {letter * 2}": ("", rf"\mathbb{{{letter}}}") for letter in "RNZEP"},
    **{letter: ("", rf"\mathbb{{{letter}}}") for letter in "QC"},
    **{f"bf{letter}": ("", rf"\mathbf{{{letter}}}") for letter in ascii_letters},
    "Reals reals": ("", r"\mathbb{R}"),
    "Ex": ("", r"\mathbb{E}"),
    "Prob": ("", r"\Pr"),
    "VAR": ("", r"\operatorname{Var}"),
    "COV": ("", r"\operatorname{Cov}"),
    "Normal": ("", r"\mathcal{N}"),
    "eps": ("", r"\epsilon"),
    "d ud diff": ("", r"\mathrm{d}"),
    "T": ("", r"\top"),
    "given": ("", r"\mid"),
    "indep independent": ("", r"\perp"),
    "Ind ind": ("", r"\mathbb{1}"),
    "half": ("", r"\frac{1}{2}"),
    "abs": ("z m", r"\left|#1\right|"),
    "norm": ("z m", r"\left\|#1\right\|"),
    "floor": ("z m", r"\left\lfloor#1\right\rfloor"),
    "ceil": ("z m", r"\left\lceil#1\right\rceil"),
    "inner": ("z m m", r"\left\langle#1,#2\right\rangle"),
    "mat": ("z m", r"\mathbf{#1}"),
    **PACKAGES,
}
