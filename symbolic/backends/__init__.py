"""The doors to outside solvers, each of which is loaded on first need."""
