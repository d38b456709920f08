"""From a link and its readings to a role and a verdict."""
