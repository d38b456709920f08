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
"""

ORDERS = frozenset({"<", "<=", ">", ">="})
RELATIONS = ORDERS | {"=", "!=", "approx", "sim", "propto", "to", "in", "succ", "succeq"}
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
