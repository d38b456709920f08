r"""The vocabulary of `Apply` and `Bind` nodes, apart from the scalar functions in `functions`.

Arithmetic
    add(a, b, ...)  neg(a)  mul(a, b, ...)  div(a, b)  pow(a, b)      a - b is add(a, neg(b))
    pi()  e()  infinity()                                             e^x is pow(e, x)
    index(x, i, ...)      x_i, x_1, a_{ij}. A subscript that is only a label is part of the Symbol
    tuple(a, b, ...)      (a, b); a column vector where it meets arithmetic
    cases(value, condition, ...)      the first that holds; "otherwise" is true()
    indicator(condition)              \delta_{ij} is indicator(=(i, j))
    plus_minus(a)  constant()  big_o(a)  little_o(a)       \pm a, "+ const", O(a), o(a)
    blank()  box()                    on a worksheet: room for an answer, a hidden part of a hint

Complex numbers (only `sorts` makes these, and `complex` turns them into real terms)
    imaginary_unit()  conjugate(z)  real_part(z)  imaginary_part(z)

Calculus
    derivative(body, variable, order)     `variable` is a name: x, p_i, p(x). By a vector or matrix,
                                          order 1 is the gradient and order 2 the Hessian
    held(derivative, name, ...)           a partial derivative with those names held constant
    Bind at(x, body, (value,))            f'(0) is at(t, derivative(f(t), t, 1), (0,))
    Bind sum, product (i, body, limits)   limits: (lower, upper), (set,), or () for an open range;
                                          \sum_{j \ne i} puts an indicator or cases in the body
    Bind integral(x, body, limits)        limits likewise; () is over the whole space
    Bind limit, limit_above, limit_below (x, body, (point,))
    Bind list(i, entry, (lower, upper))   x_1, \dots, x_n among arguments; not a value
    Bind maximum, minimum, argmax, argmin (x, body, limits)

Vectors and matrices (mul keeps order; an inverse is pow(A, -1); a vector is a column)
    matrix(tuple(...), ...)  by rows; entries may be blocks      identity() or identity(n)
    ones() or ones(n)  transpose(A)  trace(A)  det(A)  diag(x)  rank(A)
    norm(x) or norm(x, p)  Euclidean or Frobenius by default      inner(x, y)
    kronecker(A, B)  hadamard(A, B)  vec(A)  largest_eigenvalue(A)  smallest_eigenvalue(A)
    abs(A) of a square matrix is its determinant

Probability (a trailing given(...) operand conditions; a trailing under(p) names the distribution)
    expectation(X)  variance(X)  covariance(X, Y)  correlation(X, Y)
    probability(event, ...)       an event is a condition, a name, or a set operation on events
    density(x, y, ...)            p(x, y \mid z) of the one joint distribution; other heads, such
                                  as q(z \mid x), are a Call whose last argument is given(...)
    entropy(X, ...)  information(X, Y)  kl(p, q)      several variables on one side form a tuple
    law(Symbol(name), parameters...)      \mathcal{N}(\mu, \sigma^2), by its key in `laws`
    pdf(x, law(...))                      \mathcal{N}(x; \mu, \sigma^2)

Conditions
    =  !=  <  <=  >  >=  approx  sim  propto  to  in  succ  succeq (a, b)
    sim(X, law(...)) reads "is distributed as"; otherwise it is asymptotic equivalence
    independent(X, Y) or independent(X, Y, given(Z))      and(...)  or(...)  not(a)  true()
    0 < p < 1 is and(<(0, p), <(p, 1))

Sets
    reals()  integers()  naturals()  naturals0()  positives()  nonnegatives()
    set(a, ...)  range(a, b) of integers  open, closed, left_open, right_open (a, b)
    arrays(set, n) or arrays(set, n, m)      union(...)  intersection(...)  complement(A)
    difference(A, B)      simplex(n) has n positive coordinates that sum to 1

Formal parts, which only `notation` and comparisons of form see (a sign is a `formal.Verbatim`)
    infix(sign, a, b)  prefix(sign, a)  accent(sign, a)      a \oplus b, A \subset B, \nabla \cdot F
    scripted(base, below, above)      (AB)^*, \{x_i\}_{i=1}^n; evaluated(...) likewise has a bar
    operator(sign, body, below, above)      \bigcup_i A_i, \sum_{x_1, \dots, x_n} f; it binds
    general_integral(sign, body, below, above, differential, ...)      \oint_C f dz, \int f dF(x)
    quantified(sign, range, condition)      set_builder(member, condition)      these bind too
    derivative_by(body, expression, order)      applied(derivative, bracket)      at it, or times it
    ket(label)  bra(label)      <a|b> is their product
    conditional(x, given)      X \mid Y before \sim      sequence(a, b, ...)      a bare list
    words(text or term, ...)      mark(sign)      the + of P(+), the dot of f(\cdot)
    dots()      among operands that fix no pattern      omitted()      a limit, cell or operand
    opaque(source)      what could not be read; the spelling in its `Look` is the cause
"""

ORDERS = frozenset({"<", "<=", ">", ">="})
RELATIONS = ORDERS | {"=", "!=", "approx", "sim", "propto", "to", "in", "succ", "succeq"}
CONDITIONS = RELATIONS | {"and", "or", "not", "true", "independent"}
MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
NEGATED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}

LIMITS = frozenset({"limit", "limit_above", "limit_below"})
SIDES = {"limit": (1, -1), "limit_above": (1,), "limit_below": (-1,)}
LOGS = frozenset({"log", "log_base"})
LANDAU = frozenset({"big_o", "little_o"})
JUMPS = frozenset({"sign", "floor", "ceil", "mod", "cases", "indicator"})
MOMENTS = frozenset({"expectation", "variance", "covariance", "correlation"})
CHANCE = MOMENTS | {"probability", "density", "entropy", "information", "kl"}
MATRIX_OPERATIONS = frozenset(
    {"matrix", "identity", "ones", "transpose", "trace", "det", "diag", "rank", "norm", "inner"}
    | {"kronecker", "hadamard", "vec", "largest_eigenvalue", "smallest_eigenvalue"}
)
# Each with the reason why a side that holds it is left unchecked. {} is its sign.
FORMAL = {
    "infix": "the sign {} is not worked out",
    "prefix": "{} is not worked out here",
    "accent": "an accent over an expression is not worked out",
    "scripted": "the scripts on this are not worked out",
    "evaluated": "this evaluation does not say which variable takes the value",
    "operator": "{} is not worked out over this range",
    "general_integral": "an integral is worked out only by dx, over an interval or the whole line",
    "quantified": "a condition with {} is not worked out",
    "set_builder": "a set given by a rule is not worked out",
    "derivative_by": "a derivative by an expression is not worked out",
    "applied": "this derivative may be taken at, or multiplied by, the bracket",
    "ket": "bras and kets are not worked out",
    "bra": "bras and kets are not worked out",
    "conditional": "a conditional law, or a divisor, is not worked out",
    "sequence": "a list stands where one expression is expected",
    "words": 'the words "{}" are not worked out',
    "mark": "the mark {} has no value",
    "dots": "the terms round these dots do not fix a pattern",
    "omitted": "something is left out here",
    "opaque": "{} is not read",
}
