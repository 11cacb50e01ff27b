"""Choose which of a document's blocks are read."""

from collections.abc import Collection
from dataclasses import replace
from typing import get_args

from piperprep.comma_lists import names_in
from piperprep.documents.document import Document, Reason
from piperprep.errors import SettingError

REASONS: tuple[Reason, ...] = get_args(Reason)
_LEFT_OUT_OF_BOOKS_ONLY = {"contents", "boilerplate", "code", "illustration"}


def for_speaking(document: Document, keep: str | Collection[str] = ()) -> Document:
    """Leave out only the furniture of the page. Every reader's result is already so."""
    return _select(document, reasons(keep) | _LEFT_OUT_OF_BOOKS_ONLY)


def for_book(document: Document, keep: str | Collection[str] = ()) -> Document:
    """Leave out all that is not the work's own text, except for the reasons in `keep`, or "all"."""
    return _select(document, reasons(keep))


def reasons(keep: str | Collection[str]) -> set[str]:
    names = set(names_in(keep))
    if unknown := sorted(names - {"all", *REASONS}):
        raise SettingError(f"cannot keep {unknown[0]!r}; choose from all, {', '.join(REASONS)}")
    return set(REASONS) if "all" in names else names


def _select(document: Document, kept: set[str]) -> Document:
    blocks = document.blocks
    if document.left_out:  # Subtitles have none, and keep the order of their times.
        blocks = tuple(sorted(blocks + document.left_out, key=lambda block: block.start))
    return replace(
        document,
        blocks=tuple(block for block in blocks if not block.reason or block.reason in kept),
        left_out=tuple(block for block in blocks if block.reason and block.reason not in kept),
    )
