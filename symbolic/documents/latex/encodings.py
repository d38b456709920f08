"""The encoding that a LaTeX file declares, and its text in that encoding."""

import codecs
import re
from pathlib import Path

from symbolic.terms import ChalkproofError
from symbolic.terms.files import decoded, wrong_encoding

UTF8 = "utf-8"
# Options of inputenc, and names that editors write, where Python calls them something else.
_CODECS = {
    "ansinew": "cp1252", "applemac": "mac_roman", "macce": "mac_latin2", "maccyr": "mac_cyrillic",
    "cp437de": "cp437", "utf8x": UTF8, "utf-8 unicode": UTF8, "isolatin": "latin1",
    "isolatin2": "latin2", "isolatin9": "latin9", "macosroman": "mac_roman", "bg5": "big5",
    "windows latin 1": "cp1252",
}  # fmt: skip
_MAGIC = re.compile(
    rb"(?im)^[ \t]*%+[ \t]*(?:![ \t]*TeX[ \t]+encoding[ \t]*=[ \t]*([\w -]+)"
    rb"|-\*-.{0,200}?coding:[ \t]*([\w-]+?)(?:-unix|-dos|-mac)?[ ;])"
)
_HEAD = 2000  # bytes in which an editor looks for such a comment
_PRINTED_STRAY = re.compile(r"(?m)^(?:[^%\\\n\ufffd\0]|\\[^\ufffd\0\n]?)*+[\ufffd\0]")


def codec(name: str) -> str | None:
    """Python's name for an encoding of text files, or None if it knows of none.

    >>> codec("ansinew"), codec("utf8"), codec("zlib")
    ('cp1252', 'utf-8', None)
    """
    name = name.strip().lower()
    try:
        found = codecs.lookup(_CODECS.get(name, name)).name
        return found if b"\\a{%\n".decode(found) == "\\a{%\n" else None
    except (LookupError, ValueError):
        return None


def text_of(content: bytes, path: Path, inherited: str) -> tuple[str, ChalkproofError | None]:
    """A file's text, and the fault if a byte outside its comments does not fit its encoding.

    That is the one in its own byte-order mark or first comments, or else its document's.
    """
    magic = _MAGIC.search(content[:_HEAD].replace(b"\r", b"\n"))
    own = magic and codec((magic[1] or magic[2]).decode())
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else own or inherited
    text = decoded(content, path, encoding, errors="replace")
    is_sound = "\ufffd" not in text or text.count("\ufffd") == content.count("\ufffd".encode())
    if is_sound or not (stray := _PRINTED_STRAY.search(text)):
        return text, None
    fault = wrong_encoding(path, text.count("\n", 0, stray.end()) + 1, encoding)
    advice = ', or name its encoding at its top, as in "% !TEX encoding = latin1"'
    return text, ChalkproofError(f"{fault}{advice}") if encoding == UTF8 else fault
