"""What the words before a formula say that it is for."""

import re
from enum import Flag, auto


class Cue(Flag):
    NONE = 0
    POSES = auto()  # an equation to solve, or a hypothesis
    DEFINES = auto()
    VARIES = auto()  # one case, or a variant of what came before
    CONCLUDES = auto()
    REARRANGES = auto()  # the previous equation in another form
    ASSERTS = auto()  # an identity
    DENIES = auto()  # shown as an example of what is wrong
    APPROXIMATES = auto()
    SPECIALISES = auto()  # it rests on a property of these very letters, and not on algebra alone


_IN_THE_CLAUSE = {
    Cue.POSES: r"if|iff|when(ever)?|unless|suppos\w+|assum\w+|such that|subject to|provided|until"
    r"|satisf\w+|solv(e|es|ing)|set(ting)?|requir\w+|constrain\w*|conditions?|impos\w+"
    r"|equating|obey\w*|fulfil\w*|region|hypothesis|must|wants?|need|find|whether"
    r"|equations?(?! ?[\\(\d])|roots? of|line|curve|circle|plane",
    Cue.DEFINES: r"let(ting)?|where|with|defin\w+|denot\w+|writ(e|ing)|tak(e|ing)|choos\w+|consider"
    r"|set(ting)?|put(ting)?|here|call(ed)?|introduc\w+|substituting|using",
    Cue.CONCLUDES: r"so|hence|thus|therefore|whence|gives?|giving|yields?|yielding|becomes?|get"
    r"|obtain\w*|have|find|follows|simplif\w+|reduces|rewrit\w+|finally|solutions?|implies|leads?",
    Cue.REARRANGES: r"rearrang\w+|solving|dividing|multiplying|subtracting|isolating|equivalently"
    r"|both sides|(this|which) (derivative )?to zero",
    Cue.ASSERTS: r"identity|expand\w*|factor(i[sz]\w+|ing)|simplif\w+|the fact that"
    r"|completing the square|for (all|every|any)",
}
_IN_THE_SENTENCE = {
    Cue.VARIES: r"if|when|cases?|instead|alternative\w*|similarly|likewise|another|other(wise)?"
    r"|special|under|now|new|(un)?biased|modif\w+|example|whereas|versus|conversely|variant"
    r"|updat\w+|next|redefin\w+|rescal\w+|limit|generali[sz]\w+|replac\w+|approximat\w+",
    Cue.DENIES: r"wrong(ly)?|incorrect\w*|mistakes?|erroneous\w*|fallacy|not true|naively"
    r"|false(?![ -](positive|negative|alarm|discover))"
    r"|naive (guess|approach|attempt|argument|reasoning|calculation|expectation|answer|intuition)"
    r"|tempt\w+|contradiction|absurd|true or|does not (hold|follow|imply)|not the case"
    r"|misconception|can(not|.t) (be|hold)|(not|never) (write|say|conclude|claim|assume|have)",
    Cue.APPROXIMATES: r"approximat\w+|neglect\w*|ignor\w+|drop\w*|up to|omit\w*|(first|second"
    r"|leading|lowest)[ -]order|taylor|stirling\S*|discard\w*|absorb\w*|lineari[sz]\w+|modulo|mod"
    r"|apart from|except for|aside from|to within|(keep|retain)\w*|(linear|leading|dominant) terms?"
    r"|roughly|essentially|asymptotic\w*|in (the|this) (\w+ ){0,2}(limit|regime)|rare|dilute",
}


def _compiled(table: dict[Cue, str]) -> list[tuple[Cue, re.Pattern[str]]]:
    return [(cue, re.compile(rf"\b(?:{words})\b")) for cue, words in table.items()]


_CLAUSE, _SENTENCE = _compiled(_IN_THE_CLAUSE), _compiled(_IN_THE_SENTENCE)
_PROPERTY = re.compile(
    r"\b(?:(since|because|as) (\S+ ){1,6}(is|are|has|have)|(due|owing|thanks) to|vanish\w*"
    r"|(is|are|to|equals?) (\w+ )?(zero|one|equal|the same|constant|fixed)|(anti-?)?symmetr\w+"
    r"|reversible|orthogonal|uncorrelated|invarian\w+|conserved|renam\w+|evaluat\w+ (\S+ ){0,3}at"
    r"|(at|on) the (unit|boundary|optimum|minimum|maximum|mean|mode|peak|critical|solution))\b"
)
_OWN_CASE = re.compile(r"\W*(proof\W*)?(for|with|after|at|in(?! (sum|short|total|other words)))\b")
_CONNECTIVE = re.compile(
    r"so|hence|thus|therefore|then|finally|altogether|and|or|this|that|which|it|we|i|now|again|in"
    r"|sum|summary|short|have|has|gets?|obtain|find|see|conclude|shown|proved|gives?|yields|follows"
    r"|is|be|becomes|as|the|result|answer|final|arrive|at|before|above|recall"
)
_NEW_CLAUSE = re.compile(r".*(?=\b(?:then|we (?:have|get|obtain|see)|hence|thus|therefore)\b)")


def cues(before: str, after: str = "", lead: str = "") -> Cue:
    """The cues for a formula, from the words of its sentence and of the one that leads up to it.

    >>> cues("we maximise $0$ subject to")
    <Cue.POSES: 1>
    >>> cues("if $0$, then we get") & Cue.POSES
    <Cue.NONE: 0>
    """
    clause = _NEW_CLAUSE.sub("", before, count=1)
    found = Cue.SPECIALISES if _PROPERTY.search(f"{lead}. {before} {after}") else Cue.NONE
    for table, words in ((_CLAUSE, clause), (_SENTENCE, f"{before} {after}")):
        for cue, pattern in table:
            if pattern.search(words):
                found |= cue
    return found


def opens_a_case(before: str) -> bool:
    """Does the sentence start by naming a setting, as "For fermions" does?"""
    return bool(_OWN_CASE.match(before))


def only_connects(before: str) -> bool:
    """Do the words say nothing of their own, as "so we get" does?"""
    return all(map(_CONNECTIVE.fullmatch, re.findall(r"[a-z]+", before)))
