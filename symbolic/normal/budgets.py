"""How much work a proof may do before it gives up, so that runs repeat on any machine.

A unit is a node that is normalised, or a term of a polynomial whose sign is sought. Facts that
derive from one another count it together, in `kin.work`.
"""

PASS, QUESTION = 30_000, 90_000  # one pass of the normal form; after which no other is begun
CASES, LEAST_CASE = 12_000, 60  # all the cases of one question, and the charge for each
INEQUALITY, LEAST_GOAL = 12_000, 30  # the whole search for one, and the charge for each goal
SUMS = 10_000  # after which no further size or pass is tried
