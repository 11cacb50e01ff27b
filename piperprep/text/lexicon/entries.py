"""What a lexicon holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Literal

Case = Literal["smart", "exact", "any"]


@dataclass(frozen=True, slots=True)
class Entry:
    """How a word, phrase, symbol or pattern is said."""

    written: str
    say: str | None = None
    """A respelling. An empty one leaves the text unsaid."""
    ipa: str = ""
    """It wins over `say` in every voice that takes IPA."""
    language: str = ""
    """Such as "en" or "en-GB"; empty for all."""
    case: Case = "smart"
    """Smart case asks only that the entry's capitals be capitals in the text."""
    is_pattern: bool = False
    place: str = field(default="lexicon", repr=False)
    """`file:line`, for messages."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    entries: tuple[Entry, ...] = field(default=(), repr=False)
    """Of two that fit equally well, the earlier wins."""
    accepted: frozenset[str] = frozenset()
    """What `check` is not to report, with its case folded."""

    @cached_property
    def digest(self) -> str:
        """Changes with what the entries say, and not with where they stand."""
        import hashlib

        return hashlib.sha256(ascii(self.entries).encode()).hexdigest()

    def entries_for(self, tag: str) -> list[Entry]:
        """Return a region's entries, then its language's, then those for all."""
        languages = dict.fromkeys([tag, tag.partition("-")[0], ""])
        return [e for language in languages for e in self.entries if e.language == language]


NO_LEXICON = Lexicon()

LexiconSource = Lexicon | str | PathLike[str] | Mapping[str, str | Mapping[str, str]]
"""A lexicon, its file, or its table of words."""
