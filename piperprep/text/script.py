"""The values that the text stage gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import regex

from piperprep.documents.traced import Span
from piperprep.text.cleaning import UNSPACED_LETTER

Break = Literal["clause", "ellipsis", "sentence", "line", "paragraph"]

_UNSPACED_JOINT = regex.compile(rf"(?:{UNSPACED_LETTER}|[。、]){UNSPACED_LETTER}")


@dataclass(frozen=True, slots=True)
class Word:
    """A written word, and what is said for it."""

    text: str
    spoken: str
    """Empty if the word shares the reading of the one before, as in "1 000 000"."""
    span: Span
    before: str = ""
    """Marks that stand before the word, apart from it."""
    after: str = " "
    """What stands between the word and the next one's `before`."""
    tied: bool = False
    """Whether one rule read it together with the next word, so that no break may part them."""


@dataclass(frozen=True, slots=True)
class Segment:
    """What is synthesised in one piece."""

    words: tuple[Word, ...]
    break_: Break

    @property
    def spoken(self) -> str:
        return join_spoken(word.spoken for word in self.words)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, or a line of a list or of verse."""

    segments: tuple[Segment, ...]

    @property
    def spoken(self) -> str:
        return join_spoken(segment.spoken for segment in self.segments)


@dataclass(frozen=True, slots=True)
class Change:
    """What one rule made of one stretch of the input."""

    span: Span
    written: str
    spoken: str
    rule: str
    group: str
    alternatives: tuple[str, ...]
    """The other likely readings, if the rule had to guess."""


def join_spoken(pieces: Iterable[str]) -> str:
    """Join with spaces, except between the words of a script that has none."""
    joined: list[str] = []
    for piece in filter(None, pieces):
        if joined and (piece.isascii() or not _UNSPACED_JOINT.match(joined[-1][-1] + piece[0])):
            joined.append(" ")
        joined.append(piece)
    return "".join(joined)
