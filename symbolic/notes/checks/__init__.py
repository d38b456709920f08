"""Testing one claim as notes mean it: quickly, and to the digits shown."""
