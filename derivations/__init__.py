"""The worked library: one topic a module, each with a `derive()` that returns its Derivation."""
