"""Findings, derivations and worksheets in each output format."""
