"""What notes say once and then rely on: that variables are independent, or logarithms natural.

A topic is raised by words or by marks in formulas. It stays raised to the end of its scope, unless
a later sentence denies it. Adding a topic or a language is adding to `_SIGNS`.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto
from typing import NamedTuple

from symbolic.notes.prose.scopes import Scope


class Topic(Flag):
    NONE = 0
    INDEPENDENT = auto()
    CONDITIONAL = auto()  # independent, given something else
    DISJOINT = auto()
    ALIKE = auto()  # identically distributed
    CENTRED = auto()
    BINARY = auto()
    SPINS = auto()
    LABELS = auto()
    COUNTS = auto()
    ONE_HOT = auto()
    COINS = auto()
    PERIODIC = auto()
    SYMMETRIC = auto()
    ORTHOGONAL = auto()
    IDEMPOTENT = auto()
    MATRICES = auto()
    POSITIVE = auto()
    BASE_E = auto()
    BASE_2 = auto()
    BASE_10 = auto()
    INFORMATION = auto()  # a subject whose logarithms are often to base 2


class Said(NamedTuple):
    """Where the notes raise each topic, as seen from one sentence. Each field has the one above."""

    here: Topic = Topic.NONE  # in its paragraph, or the sentence after it
    in_scope: Topic = Topic.NONE
    anywhere: Topic = Topic.NONE
    denied: Topic = Topic.NONE  # these are in none of the others


class _Signs(NamedTuple):
    words: str  # each is matched from the start of a word
    marks: str = ""  # in a formula
    subjects: str = ""  # "for any" of these denies the topic
    opposites: str = ""


_VARIABLES = (
    r"(random |aleatori\w+ )?variab|r\.?v|events?|(joint )?(distribution|densit|law|pmf)|zufallsv"
    r"|ereignis|événement|suceso|evento|случайн|событи|随机变量|隨機變數|事件|確率変数|事象"
)
_ARRAYS = r"matri[xczs]|матриц|矩阵|矩陣|行列(?!式)|행렬"
_IID = r"i\.? ?i\.? ?d\b"
_SIGNS = {
    Topic.INDEPENDENT: _Signs(
        rf"(?<!linearly )(?<!conditionally )(?<!conditional )ind[eéi]p(end|\b)"
        r"(?!ent (of \$[a-w]\$|given|conditional))|(not|n.t) depend on \$[A-Z]|not correlated"
        rf"|(zero|no) (covariance|correlation)|uncorrelated|{_IID}"
        r"|random samples?\b|mean[ -]field|white noise|with replacement|unabh[aä]ngig|unkorreliert"
        r"|onafhankelijk|niezależn|независим|некоррел|独立|獨立|不相关|無相関|독립",
        rf"\\perp|\\bot|\\indep|⊥|⫫|{_IID}|\bind\b|\\prod[^=]{{0,30}}[pPf](_\S+)?(\\left)?\("
        r"|[Cc]ov\W*[(\[][^=]{3,20}= ?0(?![.\d])",
        _VARIABLES,
        r"(?<!-)dependent(?! variable\b| on)|correlated|abh[aä]ngige|зависимы|коррелир",
    ),
    Topic.CONDITIONAL: _Signs(
        r"conditional(ly)? indep|independent (given|conditional)"
        r"|markov|factori[sz]|naive bayes|memoryless|graphical model"
        r"|bayes(ian)? net|d-separat|generative|latent|hierarchical|posterior|predictive"
        r"|марков|马尔可夫|マルコフ",
        r"[A-Za-z]\W*\\(to|rightarrow)\W+[A-Za-z]\W*\\(to|rightarrow)\b",
        _VARIABLES,
    ),
    Topic.DISJOINT: _Signs(
        r"disj[ou]i?n|mutually exclusive|cannot both"
        r"|incompatib|несовмест|互斥|互不相容|排反",
        r"\\cap[^=]{1,12}= ?\\(emptyset|varnothing)",
        _VARIABLES,
    ),
    Topic.ALIKE: _Signs(
        rf"identi(cal|sch|que)|idéntic|{_IID}|(same|common) (distribution|law|mean|variance)"
        r"|exchangeable|stationary|(random|a|the) sample|copies|même loi|stichprobe|échantillon"
        r"|одинаково распред|выборк|同分布|同一分布|样本|標本",
        _IID,
    ),
    Topic.CENTRED: _Signs(
        r"cent(e?red|ering|ré|rad)|zero[ -](mean|expect)"
        r"|(mean|expectation)[ -](of |is )?(zero|0)|standardi[sz]ed"
        r"|zentriert|центрир|中心化|零均值|均值为零",
        r"E\W*[(\[] ?[^=()\[\]]{1,16}[)\]] ?= ?0(?![.\d])",
        _VARIABLES,
    ),
    Topic.BINARY: _Signs(
        r"bernoulli|binary(?! (tree|search|op|rel|entropy|code|rep|exp|log))|bin(är|aire|ari[ao])"
        r"|indicat(or|rice)|indikator|0 or 1|one-hot|бинарн"
        r"|бернулли|индикатор|伯努利|二值|二分类|二値|ベルヌーイ",
        r"\\\{ ?0 ?, ?1 ?(\\right)?\\\}|Bern",
        _VARIABLES,
    ),
    Topic.SPINS: _Signs(r"spins?\b|ising|rademacher|спин|изинг|自旋|スピン|イジング", r"\\pm ?1\b"),
    Topic.LABELS: _Signs(r"[ck]lassif|clasifica|labels\b|классифи|分类|分類"),
    Topic.ONE_HOT: _Signs(
        r"one[ -]hot|(1|one)-of-|softmax|multi-?class|mixture|responsibilit|categorical|独热|混合"
    ),
    Topic.COUNTS: _Signs(r"counts\b|multinomi|frequenc|histogram|occupation|categor|多项|多項"),
    Topic.COINS: _Signs(
        r"probabili|binomi|bernoulli|walk|coin|wahrscheinlich|вероятност|概率|確率|機率|확률"
    ),
    Topic.PERIODIC: _Signs(r"p[eé]riodi|ring\b|cyclic|lattice|spins?\b|периодич|周期"),
    Topic.SYMMETRIC: _Signs(
        r"(?<!skew-)(?<!skew )(?<!anti-)s[yi]mm?[eé]tri|hermit|self-adjoint|(semi-?)?definite?\b"
        r"(?! integral)|s?psd\b|spd\b|[ck]ovarian|precision|hessian|gram\b|kernel|metric"
        r"|undirected|diagonal|quadratic form|projection|симметри|ковариац"
        r"|对称|對稱|対称|正定|协方差|共分散|대칭",
        r"\\succ|\\mathbb\{S\}|([A-Z])\W*(\^\W*(T|top)\W*=\W*\1|=\W*\1\W*\^\W*(T|top))\W*$"
        r"|_\{(\w),?(\w)\} ?= ?\S+_\{\6,?\5\}",
        rf"{_ARRAYS}|arrays?|coefficients",
        r"(a|non-?|un|anti-?|skew[ -])symmetric|square matrices|be arbitrary",
    ),
    Topic.ORTHOGONAL: _Signs(
        r"orth?o(gonal|normal)|unitary|rotation|svd\b|singular value|eigen-?(decomp|basis)|spectral"
        r"|ортогонал|ортонорм|正交|直交|奇异值",
        subjects=_ARRAYS,
    ),
    Topic.IDEMPOTENT: _Signs(
        r"idempot|proje[ck]t(ion|or)|(hat|cent(e?ring)) matri|annihilator"
        r"|проект|幂等|投影|射影|中心矩阵",
        subjects=_ARRAYS,
    ),
    Topic.MATRICES: _Signs(rf"{_ARRAYS}|invertible"),
    Topic.POSITIVE: _Signs(
        r"(positive|non-?negative) (real|number|constant|parameter|quantit|value|term)"
        r"|(all (\w+ ){1,3}|(it|they|both|\$\$) (is|are) (\w+ )?)"
        r"(positive|non-?negative)(?![ -](semi|def))"
        r"|positi[vf](?!e\b)|nichtnegativ|положительн"
        r"|неотрицательн|正数|正实数|非负|正の|非負|양수",
        subjects=r"reals?\b|numbers?|scalars?|reelle|réel|real(es|i)|действительн|веществен|实数|実数",
    ),
    Topic.BASE_E: _Signs(
        r"natural log|log\w* (\w+ ){1,3}natural|nats?\b|natürliche\w* log|log\w+ (népérien|natur)"
        r"|натуральн\w+ логарифм|自然对数|自然対数"
    ),
    Topic.BASE_2: _Signs(
        r"bits\b|bas(e|is)[ -]\$?(2|two)\b|binary log|бит(ах|ов)?\b"
        r"|основани\w+ 2\b|比特|ビット|以\W*2\W*为底",
        r"\\log ?= ?\\log_\{?2",
    ),
    Topic.BASE_10: _Signs(
        r"bas(e|is)[ -]\$?(10|ten)\b|(common|decimal) log|decibel|db\b|ph\b"
        r"|десятичн\w+ лог|常用[对対]数",
        r"\\log ?= ?\\log_\{?10",
    ),
    Topic.INFORMATION: _Signs(
        r"entrop|information|bit\b|cod(e|ing)|binary|complexity|algorithm|энтропи|熵|エントロピー",
        r"\\log_\{?2",
    ),
}
_PHRASE = 80  # characters
_START = r"(?<![a-zà-ÿа-я])"  # of a word, in the scripts that leave spaces
_NEGATION = re.compile(
    rf"(?:{_START}(?:not?|without|never|unlike|regardless|nicht|keine?"
    r"|pas|sans|non|не|без)"
    r"|n.t)"
    r"[ -](?:(?!only|but|and|since|because|so)[\w$]+ ){0,3}(?:\$\w*\$ and \$\w*\$ are )?$"
    r"|[不非](?:一定|是|必|相互)*$"
)
_NEGATED_AFTER = re.compile(
    r"\w* (?:fails|is not (?:assumed|needed|required))|では?ない|とは限らない"
)
_ANY = (
    r"(?:any|all|every|arbitrary|general|beliebige\w*|alle|jede\w*|toute?s?|tous|cualquier\w*"
    r"|tod[oa]s?|ogni|любы\w+|любо\w+|всех|произвольн\w+) (?:(?!of|the)[\w$-]+ ){0,2}"
    r"|任意的?の?.{0,3}"
)
_IN_GENERAL = re.compile(
    r"in general\b|general case|always holds"
    r"|(?:drop|relax|without)\w* th\w+ assumption"
    r"|im allgemeinen|en général|en general|в общем случае|一般地|一般情况|一般に"
)
_SPECIAL_CASES = Topic.INDEPENDENT | Topic.CONDITIONAL | Topic.DISJOINT | Topic.CENTRED
_SPECIAL_CASES |= Topic.BINARY | Topic.SYMMETRIC
_NEW_VARIABLES = re.compile(r"\$ (?:be|are) (?:two )?(?:random variables|events)")
_BASES = Topic.BASE_E | Topic.BASE_2 | Topic.BASE_10
_CONVENTION = re.compile(r"throughout|unless|all log|always|convention|we (will )?use|these notes")


class Mention(NamedTuple):
    """What one sentence raises and denies, and where it stands."""

    raised: Topic
    denied: Topic
    ended: Topic  # it brings in new letters, of which it does not say this
    is_lasting: bool  # it sets a convention for the rest of the document
    scopes: tuple[Scope, ...]
    paragraph: int


def mention(
    words: str, formulas: Sequence[str], scopes: tuple[Scope, ...], paragraph: int
) -> Mention:
    """In `words`, a formula is its text between dollars if it is one letter or a base, or else $$.

    >>> mention("they need not be independent", [], (), 0).denied
    <Topic.INDEPENDENT: 1>
    """
    raised = denied = Topic.NONE
    general = _SPECIAL_CASES if _IN_GENERAL.search(words) else Topic.NONE
    starts = (found.start() for found in re.finditer(f"{_START}(?:{_ANY})", words))
    subjects = [words[start : start + _PHRASE] for start in starts]
    for topic, signs in _SIGNS.items():
        for found in re.finditer(f"{_START}(?:{signs.words})", words):
            before = words[max(found.start() - _PHRASE, 0) : found.start()]
            if _NEGATION.search(before) or _NEGATED_AFTER.match(words, found.end()):
                denied |= topic
            else:
                raised |= topic
        if signs.marks and any(re.search(signs.marks, formula) for formula in formulas):
            raised |= topic
        if signs.opposites and re.search(f"{_START}(?:{signs.opposites})", words):
            denied |= topic
        if signs.subjects and any(re.match(f"(?:{_ANY})(?:{signs.subjects})", s) for s in subjects):
            general |= topic
    is_lasting = bool(raised & _BASES and _CONVENTION.search(words))
    if raised & _BASES:
        general |= _BASES
    denied = (denied | general) & ~raised
    ended = denied | (Topic.INDEPENDENT if _NEW_VARIABLES.search(words) else Topic.NONE)
    return Mention(raised, denied, ended, is_lasting, scopes, paragraph)


def said(mentions: Sequence[Mention]) -> Iterator[Said]:
    """What holds at each sentence. A denial lasts for its paragraph, and ends what was raised."""
    anywhere = lasting = here = denied = Topic.NONE
    for one in mentions:
        anywhere |= one.raised
    raised: dict[tuple[Scope, ...], Topic] = {}
    for number, one in enumerate(mentions):
        if number and not _are_neighbours(mentions[number - 1], one):
            here, denied = lasting, _BASES & ~lasting if lasting else Topic.NONE
        if one.is_lasting:
            lasting = one.raised & _BASES
        outer = (one.scopes[:depth] for depth in range(len(one.scopes), -1, -1))
        inherited = next((raised[scope] for scope in outer if scope in raised), Topic.NONE)
        raised[one.scopes] = inherited & ~one.ended | one.raised
        here, denied = here & ~one.ended | one.raised, denied & ~one.raised | one.denied
        near = here
        for following in mentions[number + 1 : number + 2]:
            if following.scopes == one.scopes:
                near |= following.raised & ~denied & ~_BASES
        yield Said(near, (raised[one.scopes] | near) & ~denied, anywhere & ~denied, denied)


def _are_neighbours(first: Mention, second: Mention) -> bool:
    return (first.scopes, first.paragraph) == (second.scopes, second.paragraph)
