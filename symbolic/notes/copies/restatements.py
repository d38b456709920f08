"""A near copy that should have been an exact one.

Most near copies are meant. The signs of a slip are few: a theorem differs from its own proof; a
running index is lost; one copy stands against several; or a long formula is quoted with another
number or sign. Sizes count the glyphs that print.
"""

from symbolic.notation.atoms import NAME, NUMBER, SIGN, WORD, everything
from symbolic.notes.copies.comparison import NEAR, Comparison
from symbolic.notes.copies.lines import ADDING, MARK
from symbolic.notes.suspicion import Kind

RESTATEMENT = Kind(
    "restatement", "a formula is written again, and differs in one small thing", is_default=False
)
_MAJORITY = 3
_BIG_OPERATORS = (r"\sum", r"\prod")


def restatement(pair: Comparison) -> str | None:
    """Why the two copies should agree, if they should."""
    if pair.are_subjects:
        return None
    if _loses_an_index(pair):
        return f"a running index is lost: this is also written {pair.difference}"
    if not _is_a_likely_edit(pair):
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
    is_the_result = pair.has_one_subject and (pair.are_whole_sides or not pair.other_differences)
    return is_its_own and is_the_result and pair.size >= 8


def _loses_an_index(pair: Comparison) -> bool:
    """Does a name lack a subscript that their copy has, and over which our side sums?"""
    lost = [glyph for glyph in pair.theirs.glyphs if glyph.kind != MARK]
    if pair.new or len(lost) != 1 or (lost[0].kind, lost[0].script) != (NAME, "_"):
        return False
    at = pair.ours.edit[0]
    before = pair.line.glyphs[pair.line.side_at(at - 1)[0] : at]
    limits = (glyph.atom.sub for glyph in before if glyph.text in _BIG_OPERATORS)
    is_bound = any(atom.text == lost[0].text for limit in limits for atom in everything(limit))
    return is_bound and pair.size >= 5 and sum(pair.shared) >= 8


def _is_outvoted(pair: Comparison) -> bool:
    if not pair.old or pair.size < 6 or sum(pair.shared) < 8 or pair.distance > NEAR:
        return False
    if pair.is_exchange and pair.kinds == {NAME}:
        glyph = pair.ours.glyphs[0]
        is_in_use = pair.line.code.count(pair.new) > 1 and not (
            glyph.atom.sub or glyph.script == "_"
        )
        if is_in_use or pair.old not in pair.line.code:
            return False
    return pair.is_unprecedented and pair.votes[0] == 1 and pair.votes[1] >= _MAJORITY


def _is_misquoted(pair: Comparison) -> bool:
    """Two statements that are alike as wholes are two cases, and neither quotes the other."""
    if not pair.is_exchange or NAME in pair.kinds or pair.line is pair.other:
        return False
    is_long = pair.size >= 10 and sum(pair.shared) >= 20 and min(pair.shared) > 0
    return is_long and pair.other_differences >= 15 and (SIGN in pair.kinds or pair.votes[0] == 1)
