"""Files of notes as formulas, prose, boundaries and directives, each with its place."""

from symbolic.documents.files import (
    FORMATS,
    find_files,
    inputs,
    parse_document,
    read_document,
    sources,
)
from symbolic.documents.parts import (
    Boundary,
    Directive,
    Document,
    Formula,
    Part,
    Problem,
    Prose,
)
from symbolic.documents.settings import Settings, load_settings
from symbolic.documents.source import Place, Source

__all__ = [
    "FORMATS",
    "Boundary",
    "Directive",
    "Document",
    "Formula",
    "Part",
    "Place",
    "Problem",
    "Prose",
    "Settings",
    "Source",
    "find_files",
    "inputs",
    "load_settings",
    "parse_document",
    "read_document",
    "sources",
]
