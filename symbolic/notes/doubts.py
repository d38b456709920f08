"""Every kind of doubt, and the looks that raise them without judging a link."""

from symbolic.notes import copies, form, known
from symbolic.notes.judging import outcome

LOOKS = form.suspicions, known.suspicions, copies.suspicions
KINDS = {kind.name: kind for part in (outcome, form, known, copies) for kind in part.KINDS}
