"""The rules that bring each known function of normal forms to its own normal form."""

from symbolic.normal.functions import angles, gammas, jumps, powers

RULES = powers.RULES | angles.RULES | gammas.RULES | jumps.RULES
