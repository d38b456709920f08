import pytest


@pytest.fixture
def hostile(tmp_path):
    """A derivation whose words try to be markup."""
    (tmp_path / "words.py").write_text(
        "from symbolic import Derivation, Plot\n"
        r"""W = r'100% \input{none} <script>alert(1)</script> ${\text{<b>}}$ θ & ]"'"""
        "\nd = Derivation(W).heading(W).text(W).start('x + x').equals('2x', W, label=W)\n"
        "d.figure(W, Plot(W).line([0, 1], [0, 1], W))\n",
        "utf-8",
    )
    return tmp_path / "words.py"
