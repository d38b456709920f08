"""The words that open an example, a theorem or a solution, in the languages that notes are in."""

import re

# For each kind of block: its words, and the short names that authors give its environment.
_WORDS = {
    "solution": (
        "solution|answer|hint|lösung|loesung|antwort|hinweis|corrigé|réponse|solución|respuesta"
        "|soluzione|solução|oplossing|rozwiązanie|решение|ответ|解答|答案|解|풀이",
        "sol|soln|ans",
    ),
    "proof": (
        "proof|beweis|preuve|démonstration|demostración|dimostrazione|demonstração|bewijs|dowód"
        "|доказательство|证明|證明|証明|증명",
        "pf|prf|dem",
    ),
    "theorem": (
        "theorem|lemma|proposition|corollary|claim|satz|korollar|théorème|lemme|corollaire|teorema"
        "|lema|proposición|corolario|stelling|twierdzenie|теорема|лемма|утверждение|следствие|定理"
        "|引理|補題|命题|命題|推论|정리",
        "thm|lem|prop|cor",
    ),
    "example": (
        "example|exercise|problem|question|task|quiz|beispiel|aufgabe|übung|uebung|frage|exemple"
        "|exercice|problème|ejemplo|ejercicio|problema|pregunta|esempio|esercizio|exemplo|exercício"
        "|voorbeeld|opgave|przykład|zadanie|пример|задача|упражнение|задание|例题|例題|例|問題|问题"
        "|習題|习题|练习|演習|問|예제|문제",
        "eg|ex|exa|exm|exmp|exr|exo|exer|exc|prob|qn|bsp",
    ),
    "case": ("case|fall|cas|caso|случай|情形|情况|場合", "case"),
}
_KINDS = "|".join(f"(?P<{kind}>{words})" for kind, (words, _) in _WORDS.items())
_LABEL = r"[ \d.\-一二三四五六七八九十]*(?:\b[ivx]+\b|\b[a-z]\b)? ?(?:[(（][^()（）]*[)）])?"
_IN_A_NAME = re.compile(_KINDS)
_OPENING = re.compile(
    rf"[\W\d]*(?:{_KINDS})(?:{_LABEL}\W{{0,2}}[.:：．】]| ?\d[\d.\-]*(?=\s*$| ?[(（]))"
)
_TITLE = re.compile(rf"[\W\d]*(?:worked )?(?:{_KINDS})(?![^\W\d])(?P<rest>.*)")
_SUBJECT = re.compile(
    r" (?:set-?up|setting|statement|formulation|definition|description|study|of)\b"
)
_SHEET = re.compile(
    r"\b(?:exercises|problems|questions|examples|practice|homework|assignment|problem (?:set|sheet)"
    r"|aufgaben|übung(?:en|sblatt)|beispiele|exercices|ejercicios|problemas|esercizi|exercícios"
    r"|задачи|упражнения)\b|习题$|練習問題|演習問題|연습문제"
)


def of_environment(name: str) -> str:
    """The kind of block that an environment is, or nothing.

    >>> of_environment("myExercise*"), of_environment("bsp"), of_environment("figure")
    ('example', 'example', '')
    """
    name = name.lower().rstrip("*")
    stem = re.split(r"[-_ ]", name)[0]
    short = (kind for kind, (_, names) in _WORDS.items() if stem in names.split("|"))
    found = _IN_A_NAME.search(name)
    kind = next(short, found.lastgroup if found else "")
    return "" if kind == "case" and name != kind else kind or ""


def of_title(title: str) -> str:
    """The same for a heading. One that is only a number is that of an exercise."""
    title = title.lower()
    found = _TITLE.match(title)
    if not found:
        return "example" if re.fullmatch(r"\W*\d+(\.\d+)+\W*", title) else ""
    kind = next(kind for kind in _WORDS if found[kind])
    return "" if kind in ("example", "case") and _SUBJECT.match(found["rest"]) else kind


def of_opening(paragraph: str) -> str:
    """The same for a paragraph that starts with its label, as in "Example 2.1 (Coins).".

    >>> of_opening("Beispiel 3: Eine Münze"), of_opening("Example 3 shows that")
    ('example', '')
    """
    found = _OPENING.match(paragraph[:120].lower())
    return found.lastgroup or "" if found else ""


def is_a_sheet(title: str) -> bool:
    """Is each numbered item under this title a problem of its own?"""
    return bool(_SHEET.search(title.lower()))
