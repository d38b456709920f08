"""What the words before a formula say that it is for."""

import re
from enum import Enum, Flag, auto
from functools import reduce
from operator import or_


class Cue(Flag):
    NONE = 0
    POSES = auto()  # an equation to solve, or a hypothesis
    DEFINES = auto()
    VARIES = auto()  # one case, or a variant of what came before
    OPENS_A_CASE = auto()  # the sentence starts by naming a setting, as "For fermions" does
    CONCLUDES = auto()
    REARRANGES = auto()  # the previous equation in another form
    ASSERTS = auto()  # an identity
    DENIES = auto()  # shown as an example of what is wrong
    APPROXIMATES = auto()
    SPECIALISES = auto()  # it rests on a property of these very letters, and not on algebra alone
    STATIONARY = auto()  # a derivative is set to zero
    EXHAUSTS = auto()  # there is no other solution
    DENSITY = auto()
    ON_THE_LINE = auto()  # a law whose support is the whole line
    UNNORMALISED = auto()  # a density that need not integrate to one where we would integrate it
    MEASURES = auto()  # a unit is named
    RECKONS_OTHERWISE = auto()  # in bits, in a finite field, or with rounding errors


class _Reach(Enum):
    """Where the words have to stand."""

    CLAUSE = auto()  # in the formula's own clause, before it
    BEFORE = auto()
    SENTENCE = auto()
    LEAD = auto()  # also in the sentence that leads up to it


# No cue decides anything: each is a sign that moves the cost of an explanation.
_WORDS = {
    Cue.POSES: (
        _Reach.CLAUSE,
        r"if|iff|when(ever)?|unless|suppos\w+|assum\w+|such that|subject to|provided|until"
        r"|satisf\w+|solv(e|es|ing)|set(ting)?|requir\w+|constrain\w*|conditions?|impos\w+"
        r"|equating|obey\w*|fulfil\w*|region|hypothesis|must|wants?|need|find|whether"
        r"|equations?(?! ?[\\(\d])|roots? of|line|curve|circle|plane",
    ),
    Cue.DEFINES: (
        _Reach.CLAUSE,
        r"let(ting)?|where|with|defin\w+|denot\w+|writ(e|ing)|tak(e|ing)|choos\w+|consider"
        r"|set(ting)?|put(ting)?|here|call(ed)?|introduc\w+|substituting|using",
    ),
    Cue.CONCLUDES: (
        _Reach.CLAUSE,
        r"so|hence|thus|therefore|whence|gives?|giving|yields?|yielding|becomes?|get|obtain\w*"
        r"|have|find|follows|simplif\w+|reduces|rewrit\w+|finally|solutions?|implies|leads?",
    ),
    Cue.REARRANGES: (
        _Reach.CLAUSE,
        r"rearrang\w+|solving|dividing|multiplying|subtracting|isolating|equivalently"
        r"|both sides|(this|which) (derivative )?to zero",
    ),
    Cue.EXHAUSTS: (_Reach.CLAUSE, r"(only|unique|sole) (real )?(solutions?|roots?)"),
    Cue.ASSERTS: (
        _Reach.CLAUSE,
        r"identity|expand\w*|factor(i[sz]\w+|ing)|simplif\w+|the fact that"
        r"|completing the square|for (all|every|any)",
    ),
    Cue.STATIONARY: (
        _Reach.BEFORE,
        r"stationar\w+|first[- ]order cond\w+|interior (max|min)\w*"
        r"|(derivatives?|gradients?) (\S+ ){0,6}to zero",
    ),
    Cue.OPENS_A_CASE: (
        _Reach.BEFORE,
        r"^(proof\W*)?(for|with|after|at|in(?! (sum|short|total|other words)))",
    ),
    Cue.VARIES: (
        _Reach.SENTENCE,
        r"if|when|cases?|instead|alternative\w*|similarly|likewise|another|other(wise)?"
        r"|special|under|now|new|(un)?biased|modif\w+|example|whereas|versus|conversely|variant"
        r"|updat\w+|next|redefin\w+|rescal\w+|limit|generali[sz]\w+|replac\w+|approximat\w+",
    ),
    Cue.DENIES: (
        _Reach.LEAD,
        r"wrong(ly)?|incorrect\w*|mistakes?|erroneous\w*|fallacy|not true|naively"
        r"|false(?![ -](positive|negative|alarm|discover))"
        r"|naive (guess|approach|attempt|argument|reasoning|calculation|expectation|answer)"
        r"|tempt\w+|contradiction|absurd|true or|does not (hold|follow|imply)|not the case"
        r"|misconception|can(not|.t) (be|hold)|(not|never) (write|say|conclude|claim|assume|have)",
    ),
    Cue.APPROXIMATES: (
        _Reach.SENTENCE,
        r"approximat\w+|neglect\w*|ignor\w+|drop\w*|up to|omit\w*|discard\w*|absorb\w*|modulo|mod"
        r"|(first|second|leading|lowest)[ -]order|taylor|stirling\S*|lineari[sz]\w+"
        r"|apart from|except for|aside from|to within|(linear|leading|dominant) terms?|roughly"
        r"|essentially|asymptotic\w*|in (the|this) (\w+ ){0,2}(limit|regime)|rare|dilute|large"
        r"|huge|small|tiny|infinitesimal\w*|negligibl\w+|(high|low)[ -]temp\w+|estimates?"
        r"|simulat\w+|monte|trapez\w+|simpson\S*|midpoint|(central|thermodynamic) limit"
        r"|(keep|retain)\w*",
    ),
    Cue.SPECIALISES: (
        _Reach.LEAD,
        r"(since|because|as) (\S+ ){1,6}(is|are|has|have)|(due|owing|thanks) to|vanish\w*"
        r"|(is|are|to|equals?) (\w+ )?(zero|one|equal|the same|constant|fixed)|(anti-?)?symmetr\w+"
        r"|reversible|orthogonal|uncorrelated|invarian\w+|conserved|renam\w+|idempotent|commut\w+"
        r"|evaluat\w+ (\S+ ){0,3}at"
        r"|(at|on) the (unit|boundary|optimum|minimum|maximum|mean|mode|peak|critical|solution)",
    ),
    Cue.DENSITY: (_Reach.SENTENCE, r"density|pdf|gaussian|normal distribution"),
    Cue.ON_THE_LINE: (_Reach.SENTENCE, r"gaussian|normal|laplace|cauchy|logistic"),
    Cue.UNNORMALISED: (
        _Reach.SENTENCE,
        r"unnormali\w+|improper|proportional|kernel|cumulative|cdf|truncat\w+|half|log-?normal"
        r"|inverse|energy|charge|spectral|of states|(mass|number) density|folded|likelihood"
        r"|joint|wave\w*|shape|jeffreys",
    ),
    Cue.MEASURES: (
        _Reach.SENTENCE,
        r"per ?cent\w*|thousands?|[mb]illions?|(second|minute|hour|day|week|year|nat|degree)s?"
        r"|(kilo|mega|giga|centi|milli)?(met(er|re)|gram|lit(er|re)|byte|bit|joule|watt)s?"
        r"|[kmgt]i?b|[cdknm][mgsjlwv]|[km]?ev|[kmg]?hz",
    ),
    Cue.RECKONS_OTHERWISE: (
        _Reach.SENTENCE,
        r"finite field|galois|boolean|xor|exclusive[ -]or|semi-?ring|tropical|pmod|oplus"
        r"|mathbb\W*[FZ]\W*_\W*[2-9pqn]|in binary|binary (addition|arithmetic|digits)|octal"
        r"|hexadecimal|parity|syndrome|floating[ -]point|(over|under)flow",
    ),
}
_PATTERNS = [
    (cue, reach, re.compile(rf"\b(?:{words})\b")) for cue, (reach, words) in _WORDS.items()
]
_NEW_CLAUSE = re.compile(r".*(?=\b(?:then|we (?:have|get|obtain|see)|hence|thus|therefore)\b)")


def cues(before: str, after: str = "", lead: str = "") -> Cue:
    """The cues for a formula, from the words of its sentence and of the one that leads up to it.

    >>> cues("we maximise $0$ subject to")
    <Cue.POSES: 1>
    >>> cues("if $0$, then we get") & Cue.POSES
    <Cue.NONE: 0>
    """
    texts = {
        _Reach.CLAUSE: _NEW_CLAUSE.sub("", before, count=1),
        _Reach.BEFORE: before,
        _Reach.SENTENCE: f"{before} {after}",
        _Reach.LEAD: f"{lead}. {before} {after}",
    }
    found = (cue for cue, reach, pattern in _PATTERNS if pattern.search(texts[reach]))
    return reduce(or_, found, Cue.NONE)
