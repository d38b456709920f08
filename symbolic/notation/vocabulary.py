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
LETTERS = frozenset([*LATIN, *GREEK.values(), *_commands("imath jmath varkappa aleph")])

# Each token on the right is read as the one on the left.
SYNONYMS = GREEK | _standing_for({
    "-": "− – ‐ ‑", "/": r"∕ ⁄ \slash", "'": "′ ’", "*": r"∗ \ast \star ⋆", ":": r"\colon",
    "<": r"\lt", ">": r"\gt", r"\le": r"\leq \leqslant \leqq ≤ ⩽ <=",
    r"\ge": r"\geq \geqslant \geqq ≥ ⩾ >=", r"\ne": r"\neq ≠ !=", "=": "==",
    r"\approx": r"≈ \approxeq \thickapprox", r"\simeq": "≃", r"\sim": r"∼ \thicksim",
    r"\propto": r"∝ \varpropto", r"\equiv": "≡", r"\in": "∈", r"\notin": "∉",
    r"\succ": "≻", r"\succeq": r"⪰ \succcurlyeq", r"\preceq": r"⪯ \preccurlyeq",
    ":=": r"\coloneqq \coloneq \triangleq \doteq \defeq \eqdef ≔ ≜", "=:": r"\eqqcolon",
    r"\to": r"\rightarrow \longrightarrow → ->", r"\gets": r"\leftarrow \longleftarrow ←",
    r"\implies": r"\Rightarrow \Longrightarrow \Downarrow \therefore ⇒ ⟹ =>",
    r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺", r"\perp": r"\bot ⊥ ⟂ ⫫ \Perp \upmodels",
    r"\cdot": r"· ⋅ ∙ \cdotp \centerdot", r"\times": "×", r"\div": "÷", r"\pm": "±", r"\mp": "∓",
    r"\otimes": "⊗", r"\odot": "⊙", r"\circ": "∘", r"\cup": "∪", r"\cap": "∩",
    r"\setminus": r"\backslash \smallsetminus ∖", r"\emptyset": r"\varnothing ∅",
    r"\land": r"\wedge ∧", r"\lor": r"\vee ∨", r"\neg": r"\lnot ¬", r"\forall": "∀",
    r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotsi \dotso \hdots … ⋯ ...",
    r"\sum": "∑", r"\prod": "∏", r"\int": r"∫ \intop", r"\partial": "∂", r"\nabla": "∇",
    r"\infty": "∞", r"\sqrt": "√", r"\top": r"\intercal ⊤", r"\mu": "µ", r"\Delta": "∆",
    "|": r"\vert", r"\|": r"\Vert \parallel ‖ ∥", r"\mid": "∣", "[": r"\lbrack", "]": r"\rbrack",
    r"\{": r"\lbrace", r"\}": r"\rbrace", r"\langle": "⟨", r"\rangle": "⟩",
    r"\lfloor": "⌊", r"\rfloor": "⌋", r"\lceil": "⌈", r"\rceil": "⌉",
    r"\\": r"\cr \newline", r"\quad": r"\qquad \hfill", r"\bmod": r"\mod",
    r"\,": r"\; \: \> ~ \thinspace \medspace \thickspace \enspace \space",
})

FONTS = _standing_for({
    r"\mathbf": r"\mathbf \boldsymbol \bm \pmb \bold \mathbfit \symbf \boldmath",
    r"\mathbb": r"\mathbb \Bbb \mathds \mathbbm", r"\mathcal": r"\mathcal",
    r"\mathscr": r"\mathscr", r"\mathfrak": r"\mathfrak", "": r"\mathit \mathnormal",
    r"\mathrm": r"\mathrm \operatorname \mathsf \mathtt \mathup",
})
FONT_SWITCHES = _standing_for({
    r"\mathbf": r"\bf", r"\mathrm": r"\rm \sf \tt", r"\mathcal": r"\cal", "": r"\it"})
TEXTS = frozenset(_commands("text textrm textit textbf textsf texttt textsc textnormal textup "
                            "mbox hbox emph intertext shortintertext"))
ACCENTS = {name: name for name in _commands(
    "bar hat tilde vec dot ddot check breve acute grave mathring underline")} | {
    r"\overline": r"\bar", r"\widehat": r"\hat", r"\widetilde": r"\tilde",
    r"\overrightarrow": r"\vec"}

SIZES = frozenset(_commands("left right middle") + [
    size + side for size in _commands("big Big bigg Bigg") for side in ("", "l", "r", "m")])
CLOSING = {"(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", r"\lfloor": r"\rfloor",
           r"\lceil": r"\rceil", r"\lvert": r"\rvert", r"\lVert": r"\rVert"}

# Commands that change only the look, with the number of arguments that go with them.
INVISIBLE = dict.fromkeys(_commands(
    "! displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag "
    "mathstrut strut relax allowbreak nobreak displaybreak negthinspace negmedspace qedhere hline "
    "qed blacksquare "
    "small large Large footnotesize scriptsize normalsize tiny protect xspace / boxed ensuremath "
    "mathop mathrel mathbin mathord mathopen mathclose mathinner smash mathclap mathllap mathrlap "
    "lefteqn shoveleft shoveright cancel bcancel xcancel"), 0) | dict.fromkeys(_commands(
    "phantom hphantom vphantom vspace color textcolor colorbox require stepcounter "
    "refstepcounter label tag"), 1)
INVISIBLE |= {r"\addtocounter": 2, r"\setcounter": 2, r"\numberthis": 0}
FRACTIONS = _standing_for({
    r"\frac": r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac", r"\binom": r"\binom \dbinom \tbinom"})
ROW_ENVIRONMENTS = frozenset({"align", "aligned", "alignat", "alignedat", "split", "gather",
    "gathered", "multline", "multlined", "eqnarray", "equation", "flalign", "displaymath"})

RELATION_SIGNS = {"=": "=", r"\ne": "!=", "<": "<", r"\le": "<=", ">": ">", r"\ge": ">=",
    r"\approx": "approx", r"\sim": "sim", r"\propto": "propto", r"\to": "to", r"\in": "in",
    r"\succ": "succ", r"\succeq": "succeq", r"\simeq": "approx", r"\cong": "approx",
    ":=": "=", "=:": "=", r"\equiv": "="} | dict.fromkeys(_commands(
    "notin prec preceq perp gets mapsto ll gg lesssim gtrsim subset subseteq supset supseteq "
    "asymp leftrightarrow nsim ni uparrow downarrow"), "other")

SET_SIGNS = {r"\cup": "union", r"\cap": "intersection", r"\setminus": "difference"}
INTERVALS = {"()": "open", "[]": "closed", "(]": "left_open", "[)": "right_open"}
MIRRORED_SIGNS = {r"\prec": "succ", r"\preceq": "succeq"}  # read from right to left

TRANSPOSES = frozenset({r"\top", "T", r"\mathrm{T}", r"\mathrm{t}", r"\mathbf{T}"})
COMPLEX_PARTS = {r"\Re": r"\mathrm{Re}", r"\Im": r"\mathrm{Im}"}
GIVEN = ("|", r"\mid")
DIFFERENTIALS = frozenset({"d", r"\mathrm{d}"})
SLOPE_MARKS = DIFFERENTIALS | {r"\partial", r"\delta"}
BIG_OPERATORS = frozenset(_commands("sum prod int iint iiint partial nabla"))
# Upright words that act on what follows them, by the operation that they stand for.
OPERATOR_WORDS = {
    spelling.lstrip("\\"): op for op, row in FUNCTIONS.items() for spelling in row.latex
    if spelling not in LETTERS and "{" not in spelling} | _standing_for({
    "trace": "tr Tr trace Trace", "det": "det Det", "diag": "diag Diag", "rank": "rank rk",
    "vec": "vec", "abs": "abs", "sqrt": "sqrt", "floor": "floor", "ceil": "ceil", "lg": "lg",
    "limit": "lim", "max": "sup", "min": "inf", "arg": "arg", "argmax": "argmax",
    "argmin": "argmin", "variance": "Var var", "covariance": "Cov cov",
    "correlation": "Corr corr Cor cor", "deviation": "SD sd std Std", "probability": "Pr Prob",
    "kl": "KL"})
# The words that LaTeX has a command for.
WORD_COMMANDS = frozenset(_commands("exp log ln lg sin cos tan cot sec csc arcsin arccos arctan "
    "sinh cosh tanh coth max min sup inf lim det arg Pr gcd dim ker deg"))

CONDITION_WORDS = frozenset({"for", "for all", "for any", "for every", "for each", "if", "when",
    "whenever", "provided", "provided that", "assuming", "given", "as", "for which"})
JOINING_WORDS = _standing_for({
    "and": "and", "or": "or", "where": "where with", "iff": "iff",
    "implies": "so hence thus therefore then whence implies",
    "text": "since because s.t. i.e. otherwise else is by but"})
# fmt: on
