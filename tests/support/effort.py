"""How hard the property tests try. `CHALKPROOF_TEST_EFFORT=100 pytest` is a long run."""

import os

from hypothesis import HealthCheck, settings

MULTIPLIER = int(os.environ.get("CHALKPROOF_TEST_EFFORT", "1"))


def trials(usual):
    return usual * MULTIPLIER


def seeded(examples, **more):
    """Hypothesis settings for a test that tries the same examples on every run."""
    return settings(
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=trials(examples),
        suppress_health_check=[HealthCheck.too_slow],
        **more,
    )
