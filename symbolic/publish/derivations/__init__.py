"""A derivation in each format: one module a format, each with `render(derivation) -> str`."""
