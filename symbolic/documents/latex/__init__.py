"""LaTeX: the reader, the files that a document brings in, and the document that a file is in."""
