"""The stated limits on input, each well above what real notes bring."""

FILE_BYTES = 20_000_000
ARCHIVE_FILES = 10_000
ARCHIVE_BYTES = 50_000_000  # of the files that are read from one zip, unpacked
FORMULA_CHARACTERS = 50_000
NUMBER_DIGITS = 4_000  # typed in one number; Python refuses to convert many more
NESTING = 60
MACRO_EXPANSIONS = 10_000  # that one typed command sets off
MACRO_CHARACTERS = 1_000_000  # that they bring in
DOCUMENT_CHARACTERS = 5_000_000  # that all macros and repeated inputs bring in, beyond GROWTH
GROWTH = 20  # times what was typed
UNFOLDED_NODES = 50_000
NUMBER_BITS = 4_000_000  # of an exact number
POLYNOMIAL_TERMS = 200_000
SUMMANDS = 200_000  # added one by one
DERIVATIVE_ORDER = 30
DIGITS = 100_000
ESTIMATED_DIGITS = 1_000  # of an integral by quadrature, or of a slowly convergent series
PROOF_SECONDS = 2.0  # a proof that SymPy has not found by then, it seldom finds at all
SYMPY_SECONDS = 5.0
LINK_SECONDS = 30  # in a worker of `check`; the budgets of work end a link long before
SYMPY_BYTES = 1_500_000_000
WORKING_LINES = 500  # of one answer to be marked
EDITS = 1_500  # tried in the search for a repair
INEQUALITIES = 10  # constraints of one optimisation problem
