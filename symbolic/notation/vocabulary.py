"""The tables of LaTeX: which commands are letters, fonts, signs and words, and which look alike."""

from string import ascii_letters

from symbolic.terms import FUNCTIONS


def _commands(names: str) -> list[str]:
    return ["\\" + name for name in names.split()]


def _standing_for(groups: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, group in groups.items() for spelling in group.split()}


# fmt: off
GREEK = dict(zip("αβγδϵεζηθϑικλμνξπϖρϱσςτυϕφχψωΓΔΘΛΞΠΣΥΦΨΩℓℏ", _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta "
    "Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell hbar"), strict=True))
LATIN = frozenset(ascii_letters)
LETTERS = frozenset([*LATIN, *GREEK.values(), *_commands(
    "imath jmath varkappa aleph beth digamma wp mho eth")])

# Each token on the right is read as the one on the left.
SYNONYMS = GREEK | {
    rf"\{shape}{letter[1:]}": letter for letter in GREEK.values()
    for shape in (("var", "Up") if letter[1].isupper() else ("up",))} | _standing_for({
    "(": r"（ \lparen", ")": r"） \rparen", ",": "， 、", ".": "。 ．", ";": "；", "+": "＋",
    r"\dagger": r"\dag †", r"\ddagger": r"\ddag", r"\hbar": r"\hslash", r"\square": r"\Box □",
    r"\oplus": "⊕", r"\exists": "∃", r"\oint": r"∮ \ointop \varoint \ointctrclockwise",
    r"\subset": "⊂", r"\subseteq": r"⊆ \subseteqq", r"\supset": "⊃", r"\supseteq": "⊇",
    r"\ll": r"≪ \lll", r"\gg": r"≫ \ggg", r"\mapsto": r"↦ \longmapsto", r"\vdots": "⋮",
    r"\ddots": r"⋱ \iddots", r"\nequiv": "≢", r"\Leftarrow": r"\Longleftarrow \impliedby ⇐",
    r"\leftrightarrow": r"\longleftrightarrow ↔",
    "-": "− – ‐ ‑", "/": r"∕ ⁄ \slash", "'": "′ ’", "*": r"∗ \ast \star ⋆",
    ":": r"\colon \vcentcolon ：",
    "<": r"\lt", ">": r"\gt", r"\le": r"\leq \leqslant \leqq ≤ ⩽ <=",
    r"\ge": r"\geq \geqslant \geqq ≥ ⩾ >=", r"\ne": r"\neq ≠ !=", "=": "== ＝",
    r"\approx": r"≈ \approxeq \thickapprox", r"\simeq": "≃", r"\sim": r"∼ \thicksim",
    r"\propto": r"∝ \varpropto", r"\equiv": "≡", r"\in": "∈", r"\notin": "∉",
    r"\succ": "≻", r"\succeq": r"⪰ \succcurlyeq", r"\preceq": r"⪯ \preccurlyeq",
    ":=": r"\coloneqq \Coloneqq \colonequals \coloneq \triangleq \doteq \defeq \eqdef ≔ ≜",
    "=:": r"\eqqcolon",
    r"\to": r"\rightarrow \longrightarrow → ->", r"\gets": r"\leftarrow \longleftarrow ←",
    r"\implies": r"\Rightarrow \Longrightarrow \Downarrow \therefore ⇒ ⟹ =>",
    r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺", r"\perp": r"\bot ⊥ ⟂ ⫫ \Perp \upmodels",
    r"\cdot": r"· ⋅ ∙ \cdotp \centerdot \vdot \dotproduct", r"\div": r"÷ \divisionsymbol",
    r"\times": r"× \cross \crossproduct \cp", r"\pm": "±", r"\mp": "∓",
    r"\otimes": "⊗", r"\odot": "⊙", r"\circ": "∘", r"\cup": "∪", r"\cap": "∩",
    r"\setminus": r"\backslash \smallsetminus ∖", r"\emptyset": r"\varnothing ∅",
    r"\land": r"\wedge ∧", r"\lor": r"\vee ∨", r"\neg": r"\lnot ¬", r"\forall": "∀",
    r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotsi \dotso \hdots … ⋯ ...",
    r"\sum": "∑", r"\prod": "∏", r"\int": r"∫ \intop", r"\partial": "∂",
    r"\nabla": r"∇ \bigtriangledown",
    r"\triangle": r"\bigtriangleup \vartriangle △",
    r"\infty": "∞", r"\sqrt": "√", r"\top": r"\intercal ⊤", r"\mu": "µ", r"\Delta": "∆",
    "|": r"\vert", r"\|": r"\Vert \parallel ‖ ∥", r"\mid": "∣", "[": r"\lbrack", "]": r"\rbrack",
    r"\{": r"\lbrace", r"\}": r"\rbrace", r"\langle": "⟨", r"\rangle": "⟩",
    r"\lfloor": "⌊", r"\rfloor": "⌋", r"\lceil": "⌈", r"\rceil": "⌉",
    r"\\": r"\cr \crcr \newline \tabularnewline", r"\quad": r"\qquad \hfill",
}) | dict.fromkeys((". . .", ".. .", ". .."), r"\dots")
# Widths in mu, of which 18 make a \quad.
SPACES = {r"\,": 3, r"\thinspace": 3, r"\:": 4, r"\>": 4, r"\medspace": 4, r"\;": 5,
    r"\thickspace": 5, r"\enspace": 9, r"\enskip": 9} | dict.fromkeys(
    ("~", "\\ ", "\\\n", "\\\t", "\\\r", r"\space", r"\nobreakspace"), 6)

FONTS = _standing_for({
    r"\mathbf": r"\mathbf \boldsymbol \bm \pmb \bold \mathbfit \symbf \boldmath \mathbold",
    r"\mathbb": r"\mathbb \Bbb \mathds \mathbbm \mathbbmss", r"\mathcal": r"\mathcal",
    r"\mathscr": r"\mathscr", r"\mathfrak": r"\mathfrak \frak", "": r"\mathit \mathnormal",
    r"\mathrm": r"\mathrm \operatorname \mathsf \mathtt \mathup",
})
FONT_SWITCHES = _standing_for({
    r"\mathbf": r"\bf", r"\mathrm": r"\rm \sf \tt \sc", r"\mathcal": r"\cal",
    "": r"\it \mit \sl \em"})
TEXTS = frozenset(_commands("text textrm textit textbf textsf texttt textsc textnormal textup "
                            "textsl textmd mbox hbox emph fbox makebox framebox"))
ACCENTS = {name: name for name in _commands(
    "bar hat tilde vec dot ddot dddot check breve acute grave mathring underline utilde "
    "overleftarrow overleftrightarrow")} | {
    r"\overline": r"\bar", r"\widehat": r"\hat", r"\widetilde": r"\tilde",
    r"\overrightarrow": r"\vec", r"\widecheck": r"\check", r"\widebar": r"\bar"}

SIZES = frozenset(_commands("left right middle") + [
    size + side for size in _commands("big Big bigg Bigg") for side in ("", "l", "r", "m")])
CLOSING = {"(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", r"\lfloor": r"\rfloor",
           r"\lceil": r"\rceil", r"\lvert": r"\rvert", r"\lVert": r"\rVert"}

FRACTIONS = _standing_for({
    r"\frac": r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac", r"\binom": r"\binom \dbinom \tbinom"})

RELATION_SIGNS = {"=": "=", r"\ne": "!=", "<": "<", r"\le": "<=", ">": ">", r"\ge": ">=",
    r"\approx": "approx", r"\sim": "sim", r"\propto": "propto", r"\to": "to", r"\in": "in",
    r"\succ": "succ", r"\succeq": "succeq", r"\simeq": "approx", r"\cong": "approx",
    ":=": "=", "=:": "=", r"\equiv": "="} | dict.fromkeys(_commands(
    "notin prec preceq perp gets mapsto ll gg lesssim gtrsim subset subseteq supset supseteq "
    "asymp leftrightarrow nsim ni uparrow downarrow nequiv subsetneq subsetneqq supsetneq "
    "nsubseteq sqsubseteq sqsupseteq nmid nleq ngeq nless ngtr ncong nparallel lessgtr gtrless "
    "lessapprox gtrapprox models vdash dashv vDash hookrightarrow twoheadrightarrow leadsto "
    "rightsquigarrow rightleftharpoons leftrightharpoons rightleftarrows leftrightarrows "
    "rightrightarrows rightharpoonup nrightarrow nearrow searrow trianglelefteq triangleleft "
    "unlhd lhd nperp napprox"), "other")
# Signs that stand between two operands, for operations that are read and not worked out.
OTHER_OPERATIONS = frozenset(_commands(
    "oplus ominus oslash uplus sqcup sqcap bullet diamond triangle boxplus boxtimes "
    "ltimes rtimes wr amalg circledast land lor"))
# Signs that may stand alone, for an outcome, a state, or a place that is left open.
MARKS = frozenset([*"+-*?:./", *_commands(
    "cdot bullet pm mp times circ uparrow downarrow top perp dagger clubsuit diamondsuit heartsuit "
    "prime ddagger spadesuit checkmark bigstar diamond _ #")])

SET_SIGNS = {r"\cup": "union", r"\cap": "intersection", r"\setminus": "difference"}
INTERVALS = {"()": "open", "[]": "closed", "(]": "left_open", "[)": "right_open"}
MIRRORED_SIGNS = {r"\prec": "succ", r"\preceq": "succeq"}  # read from right to left

TRANSPOSES = frozenset({r"\top", "T", r"\mathrm{T}", r"\mathrm{t}", r"\mathbf{T}"})
COMPLEX_PARTS = {r"\Re": r"\mathrm{Re}", r"\Im": r"\mathrm{Im}"}
GIVEN = ("|", r"\mid")
DIFFERENTIALS = frozenset({"d", r"\mathrm{d}"})
DERIVATIVE_MARKS = DIFFERENTIALS | {r"\partial", r"\delta"}
INTEGRALS = {r"\int": 1, r"\iint": 2, r"\iiint": 3, r"\iiiint": 4, r"\oint": 1, r"\oiint": 2}
OTHER_BIG_OPERATORS = frozenset(_commands(
    "bigcup bigcap bigsqcup biguplus bigoplus bigotimes bigodot bigwedge bigvee coprod"))
BIG_OPERATORS = OTHER_BIG_OPERATORS | {*INTEGRALS, *_commands("sum prod partial nabla")}
# Upright words that act on what follows them, by the operation that they stand for.
OPERATOR_WORDS = {
    spelling.lstrip("\\"): op for op, row in FUNCTIONS.items() for spelling in row.latex
    if spelling not in LETTERS and "{" not in spelling} | _standing_for({
    "trace": "tr Tr trace Trace", "det": "det Det", "diag": "diag Diag", "rank": "rank rk",
    "vec": "vec", "abs": "abs", "sqrt": "sqrt", "floor": "floor", "ceil": "ceil", "lg": "lg",
    "limit": "lim", "max": "sup", "min": "inf", "arg": "arg", "argmax": "argmax",
    "argmin": "argmin", "variance": "Var var", "covariance": "Cov cov",
    "correlation": "Corr corr Cor cor", "deviation": "SD sd std Std", "probability": "Pr Prob",
    "kl": "KL", "limsup": "limsup", "liminf": "liminf", "plim": "plim"})
# The words that LaTeX has a command for.
WORD_COMMANDS = frozenset(_commands("exp log ln lg sin cos tan cot sec csc arcsin arccos arctan "
    "sinh cosh tanh coth max min sup inf lim det arg Pr gcd dim ker deg hom limsup liminf"))

SIGNS = frozenset({*SYNONYMS.values(), *RELATION_SIGNS, *OTHER_OPERATIONS, *MARKS, *COMPLEX_PARTS,
    *CLOSING, *CLOSING.values(), *_commands("bmod because complement")})

CONDITION_WORDS = frozenset({"for", "for all", "for any", "for every", "for each", "if", "when",
    "whenever", "provided", "provided that", "assuming", "given", "as", "for which"})
JOINING_WORDS = _standing_for({
    "and": "and", "or": "or", "where": "where with", "iff": "iff",
    "implies": "so hence thus therefore then whence implies",
    "text": "since because s.t. i.e. otherwise else is by but"})
# fmt: on
