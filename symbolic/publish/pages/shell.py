"""The frame round a page: its styles, its script, and a font that can set mathematics."""

import base64
import html
import io
from hashlib import sha256
from importlib.metadata import distribution
from importlib.resources import files

from fontTools import subset

# Browsers swap in the italic forms of Latin and Greek letters by themselves.
_ALWAYS = [*range(0x20, 0x7F), *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E, 0x221A]
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"


def page(title: str, body: str, *, scripted: bool = False) -> str:
    script = _asset("lecture.js") if scripted else ""
    digest = base64.b64encode(sha256(script.encode()).digest()).decode()
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}; script-src 'sha256-{digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(title)}</title>
<style>
@font-face {{ font-family: "Page Math"; src: url(data:font/woff;base64,{_font(body)}); }}
{_asset("page.css")}</style>
</head>
<body>
<main>
{body}
</main>
{f"<script>{script}</script>" if scripted else ""}
</body>
</html>
"""


def badge(word: str, detail: str = "") -> str:
    return f'<span class="badge {word}" title="{html.escape(detail)}">{word}</span>'


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _font(text: str) -> str:
    """As much of STIX Two Math as the page uses, with its copyright and licence."""
    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    options = subset.Options(flavor="woff", hinting=False, name_IDs=["*"], layout_features=["ssty"])
    options.drop_tables += ["FFTM"]
    font, cutter = subset.load_font(str(path), options), subset.Subsetter(options)
    cutter.populate(unicodes={*_ALWAYS, *map(ord, text)})
    cutter.subset(font)
    subset.save_font(font, file := io.BytesIO(), options)
    return base64.b64encode(file.getvalue()).decode()
