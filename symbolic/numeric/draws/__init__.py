"""A point whose values are drawn as they are asked for, each within its own bounds."""
