"""Check documents, and group what is found."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from piperprep.checking.doubts import Doubt, Inspector
from piperprep.checking.findings import KINDS, Finding, Occurrence, kinds
from piperprep.documents.document import Document
from piperprep.documents.reading import EXTENSIONS
from piperprep.documents.selecting import for_book
from piperprep.errors import InputError
from piperprep.jobs.mirror import documents_in
from piperprep.jobs.reading import Reading, worded
from piperprep.voices.store import describe_voice

Input = Path | str | Document


def check(
    inputs: Input | Iterable[Input],
    reading: Reading | None = None,
    *,
    as_book: bool = False,
    ignore: str | Collection[str] = (),
) -> list[Finding]:
    """Return what may be said wrongly in files, folders or documents. It downloads nothing.

    The gravest kinds come first, and in each the commonest. `as_book` leaves out what `book` does,
    and `ignore` names kinds of finding.
    """
    reading, ignored = reading or Reading(), kinds(ignore)
    inspectors: dict[str, Inspector] = {}
    places: dict[Finding, list[Occurrence]] = defaultdict(list)
    accepted: Collection[str] = ()

    def note(doubts: Iterable[Doubt]) -> None:
        for finding, occurrence in doubts:
            if finding.kind not in ignored and finding.written.casefold() not in accepted:
                places[finding].append(occurrence)

    for document in _documents([inputs] if isinstance(inputs, Input) else inputs, reading):
        script = worded(reading.script(for_book(document) if as_book else document))
        language, accepted = script.language.tag, script.lexicon.accepted
        if language not in inspectors:
            alphabet = describe_voice(reading.voice_for(language))[1]
            inspectors[language] = Inspector(language, alphabet)
        note(inspectors[language].doubts(script))
    for inspector in inspectors.values():
        note(inspector.recurring())
    findings = [replace(finding, occurrences=tuple(found)) for finding, found in places.items()]
    return sorted(findings, key=lambda f: (KINDS.index(f.kind), -len(f.occurrences)))


def _documents(inputs: Iterable[Input], reading: Reading) -> Iterator[Document]:
    for source in inputs:
        if isinstance(source, Document):
            yield source
        elif Path(source).is_dir():
            if not (files := list(documents_in(Path(source)))):
                raise InputError(
                    f"{source}: no documents to read ({', '.join(sorted(EXTENSIONS))})"
                )
            yield from map(reading.open, files)
        else:
            yield reading.open(source)
