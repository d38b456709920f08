"""Files of notes as formulas, prose, boundaries and directives, each with its place."""

from symbolic.documents.collection import (
    Collection,
    PassedOver,
    collect,
    is_notes,
    parse_document,
    sources,
)
from symbolic.documents.formats import FORMATS
from symbolic.documents.parts import (
    Boundary,
    Directive,
    Document,
    Formula,
    Part,
    Problem,
    Prose,
    Unprinted,
)
from symbolic.documents.settings import Settings, load_settings
from symbolic.documents.source import Place, Source, Span

__all__ = [
    "FORMATS",
    "Boundary",
    "Collection",
    "Directive",
    "Document",
    "Formula",
    "Part",
    "PassedOver",
    "Place",
    "Problem",
    "Prose",
    "Settings",
    "Source",
    "Span",
    "Unprinted",
    "collect",
    "is_notes",
    "load_settings",
    "parse_document",
    "sources",
]
