"""The small words that join formulas, from other languages into English.

"Sei", "soit", "пусть" and "设" all become "let", so every rule about such words is written once.
"""

import re
from collections.abc import Sequence

# For each English word: those in Latin letters, in Cyrillic, and in scripts with no spaces.
_WORDS = {
    "where": (
        "wobei|où|donde|siendo|dove|onde|em que|waarbij|gdzie",
        "где",
        "其中|式中|ただし|但し|여기서",
    ),
    "here": ("hierbei|dabei|hier|ici|aquí|aqui", "здесь", "这里|這裡|此处|ここで|ここに"),
    "with": ("mit|avec|con|com", "", ""),
    "let": (
        "sei|seien|soit|soient|posons|on pose|sean?|siano?|sejam?|niech",
        "пусть|положим|обозначим",
        "(?<![假题])[设設](?![计計置定备])|(?<![命指])令|记(?![忆录住])",
    ),
    "define": ("definier\\w+|défini\\w*|defini\\w+", "определим", "定义|定義"),
    "suppose": ("angenommen|supposons|supongamos", "предположим|допустим", "假设|假定|假設"),
    "if": ("wenn|falls|si|lorsque|cuando", "если|когда", "如果|若(?!干)|当(?![然前中作])|もし"),
    "then": (
        "dann|alors|entonces|allora|então|wtedy",
        "тогда|то",
        "(?<![规法准原否正])则|那么|このとき",
    ),
    "so": (
        "daher|somit|folglich|donc|ainsi|d'où|por (?:lo )?tanto|luego|quindi|portanto|zatem",
        "поэтому|следовательно|значит|отсюда|откуда|таким образом",
        "所以|因此|于是|从而|故(?![事障])|よって|したがって|従って|ゆえに|따라서",
    ),
    "we get": (
        "erhalten wir|ergibt sich|folgt|on obtient|obtenemos|otteniamo|obtemos",
        "получаем|получим|имеем",
        "可得|得到|可知",
    ),
    "since": ("weil|puisque|ya que|poiché", "поскольку|так как", "因为|由于|なぜなら"),
    "such that": ("so ?dass|telle?s? que|tal(?:es)? que", "такой,? что", "使得"),
    "for all": (
        "für alle|pour tout|para todo|per ogni",
        "для (?:всех|любого|любых)",
        "对于?任意的?",
    ),
    "for": ("für|pour|para", "для|при", "对于"),
    "and": ("und|et", "и", "并且|以及|かつ"),
}
_ENGLISH = list(_WORDS)
_THE = re.compile(r"\b(?:the|of|is|we)\b")
_ENGLISH_SHARE = 100  # characters to each of these words, at the most
_MARKS = str.maketrans("，、：；（）", ",,:;()")


def in_english(texts: Sequence[str]) -> list[str]:
    """The sentences of a document, which are left alone if it is in English.

    >>> in_english(["设 $0$ ，则 $1$", "sei $0$"])
    ['let $0$, then $1$', 'let $0$']
    """
    whole = " ".join(texts)
    if len(_THE.findall(whole)) * _ENGLISH_SHARE > len(whole):
        return list(texts)
    rows = (
        rf"(\b(?:{'|'.join(filter(None, spaced))})\b{'|' * bool(unspaced)}{unspaced})"
        for *spaced, unspaced in _WORDS.values()
    )
    words = re.compile("|".join(rows))
    glossed = (words.sub(_gloss, text.translate(_MARKS)) for text in texts)
    return [re.sub(r" (?=[,;:)])", "", " ".join(text.split())) for text in glossed]


def _gloss(found: re.Match[str]) -> str:
    return f" {_ENGLISH[(found.lastindex or 1) - 1]} "


def explains(opening: str) -> bool:
    """Do these words open a clause that says what the letters of the last formula are?"""
    return in_english([opening[:12].lower()])[0].startswith(("where", "here"))
