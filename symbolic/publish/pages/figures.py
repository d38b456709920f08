"""A figure on a page, with its slider and its die."""

import html
import json

from symbolic.derive.figures import Die, Figure, Slider
from symbolic.publish.drawing import panels
from symbolic.publish.pages.mathml import prose


def figure_html(figure: Figure, numbers: dict[str, str]) -> str:
    start = figure.slider.start if figure.slider else 0
    pictures = "".join(panels(figure)).replace(f'frame-{start}"', f'frame-{start} current"')
    return (
        f'<figure><div class="panels" role="img" aria-label="{html.escape(figure.caption)}">'
        f"{pictures}</div>{_slider(figure.slider) if figure.slider else ''}"
        f"<figcaption>{prose(figure.caption, numbers)}</figcaption>"
        f"{_die(figure.die) if figure.die else ''}</figure>"
    )


def _data(value: object) -> str:
    return html.escape(json.dumps(value, default=lambda array: [*map(float, array)]))


def _slider(slider: Slider) -> str:
    values = [*map(str, slider.values)]
    return (
        f'<label><span>{prose(slider.name)}</span><input type="range" min="0" '
        f'max="{len(values) - 1}" value="{slider.start}" data-values="{_data(values)}">'
        f"<output>{html.escape(values[slider.start])}</output></label>"
    )


def _die(die: Die) -> str:
    presets = "".join(
        f'<button data-chances="{_data(chances)}">{html.escape(name)}</button>'
        for name, chances in die.presets.items()
    )
    return f"""<div class="die" data-frames="{_data([*die.frames])}">
<p><output name="face" class="face"></output><button name="once">Roll</button>
<button name="hundred">Roll 100 times</button><button name="reset">Reset</button></p>
<div class="histogram"></div>
<p class="why">Bars are the share of rolls; dashed outlines are the probabilities.</p>
<p><span>Rolls: <output name="rolls"></output></span>
<span>Sample mean: <output name="mean"></output></span>
<span>Entropy in nats: <output name="entropy"></output></span></p>
<p>{presets}</p></div>"""
