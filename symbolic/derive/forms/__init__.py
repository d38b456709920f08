"""The way a textbook would write a term: the shortest of a few equal forms.

Nothing here is trusted. Whoever shows a form has it verified against the term that it came from.
"""

from symbolic.derive.forms.choice import neat
from symbolic.derive.forms.masks import Masks, runs_over_entries
from symbolic.derive.forms.polish import negated, polished
from symbolic.derive.forms.reading import put, size
from symbolic.terms import is_op

__all__ = ["Masks", "is_op", "neat", "negated", "polished", "put", "runs_over_entries", "size"]
