"""Which kinds of doubt a project's settings ask for."""

from collections.abc import Iterator

from symbolic.documents import Settings
from symbolic.notes import doubts
from symbolic.notes.suspicion import Kind


def is_on(kind: Kind, settings: Settings) -> bool:
    return dict(settings.doubts).get(kind.name, kind.is_default)


def unknown_kinds(settings: Settings) -> Iterator[str]:
    """An error for each switch that names no kind."""
    kinds = ", ".join(sorted(doubts.KINDS))
    for name, _ in settings.doubts:
        if name not in doubts.KINDS:
            yield f"{settings.file}: {name} is no kind of doubt; the kinds are {kinds}"
