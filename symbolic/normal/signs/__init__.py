"""The signs and ranges of normal forms: quick rules, and Z3 for what they leave."""
