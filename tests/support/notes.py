"""Small projects of notes, and what is read from them."""

from symbolic.documents import Formula, collect, parse_document


def write(folder, files):
    """A project with these files, whose contents are text or bytes."""
    for name, content in {"chalkproof.toml": "", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read(path):
    """The one document at this path."""
    notes = collect([path])
    assert notes.errors == []
    ((document, _),) = notes.documents
    return document


def formulas(document, format="markdown"):
    """The text of each formula, without its spaces."""
    document = parse_document(document, format) if isinstance(document, str) else document
    return ["".join(part.text.split()) for part in document.parts if isinstance(part, Formula)]


def last_formula(document):
    return [part for part in document.parts if isinstance(part, Formula)][-1]
