"""Markdown in its dialects: blocks line by line, spans within them, and notebooks of both."""
