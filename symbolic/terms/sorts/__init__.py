"""The one pass that decides what each name is, before anything is evaluated.

It works from declarations, then from use. `arrays` finds vectors and matrices, `randomness` random
variables, `imaginary` complex numbers, `ranges` and `counts` whole numbers, and `usual` the names
that everyone knows. `readings` puts them together, since the evidence may leave more than one way
to take a claim.
"""
