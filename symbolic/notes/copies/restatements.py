"""A near copy that should have been an exact one.

Most near copies are meant. The signs of a slip are few: a theorem differs from its own proof; or
one copy stands against several; or a long formula is quoted with another number or sign.
"""

from symbolic.notation.atoms import NAME, NUMBER, WORD
from symbolic.notes.copies.comparison import FAR, NEAR, Comparison
from symbolic.notes.copies.lines import ADDING, MARK
from symbolic.notes.suspicion import Kind

RESTATEMENT = Kind("restatement", "a formula is written again, and differs in one small thing")
_MAJORITY = 3


def restatement(pair: Comparison) -> str | None:
    """Why the two copies should agree, if they should."""
    if not _is_a_likely_edit(pair) or pair.are_subjects:
        return None
    if _is_theorem_and_proof(pair):
        return f"the proof arrives at this {pair.difference}"
    if pair.are_whole_sides and not pair.has_one_subject:
        return None
    if _is_outvoted(pair):
        return f"this is written {pair.votes[1]} times {pair.difference}"
    if _is_misquoted(pair):
        return f"this is also written {pair.difference}"
    return None


def _is_a_likely_edit(pair: Comparison) -> bool:
    """A number in place of a letter is a special case, and another function is another formula."""
    firsts = [copy.glyphs[0] for copy in (pair.ours, pair.theirs) if copy.changed]
    if all(glyph.text in ADDING for glyph in firsts):
        return True
    if len(firsts) == 1:
        return pair.kinds <= {NAME, NUMBER, WORD, MARK}
    return pair.kinds in ({NAME}, {NUMBER})


def _is_theorem_and_proof(pair: Comparison) -> bool:
    theorem, proof = pair.line.passage, pair.other.passage
    if (theorem.region.block, proof.region.block) != ("theorem", "proof"):
        return False
    relations = [[sign.relation for sign in p.statement.signs[-1:]] for p in (theorem, proof)]
    is_its_own = theorem.region.section == proof.region.section and relations[0] == relations[1]
    return is_its_own and pair.size >= 8 and pair.are_whole_sides and pair.has_one_subject


def _is_outvoted(pair: Comparison) -> bool:
    if not pair.old or pair.size < 6 or sum(pair.shared) < 8 or pair.distance > NEAR:
        return False
    if pair.new and pair.kinds == {NAME} and pair.old not in pair.line.code:
        return False
    return pair.is_unprecedented and pair.votes[0] == 1 and pair.votes[1] >= _MAJORITY


def _is_misquoted(pair: Comparison) -> bool:
    """Two statements that are alike as wholes are two cases, and neither quotes the other."""
    if not (pair.new and pair.old) or NAME in pair.kinds or not 0 < pair.distance <= 2 * FAR:
        return False
    is_long = pair.size >= 10 and sum(pair.shared) >= 20 and min(pair.shared) > 0
    return is_long and pair.other_differences >= 15 and pair.votes[0] == 1
