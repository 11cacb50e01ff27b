"""Cuts spoken words into the tokens that the tables and the classifier know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

POSSESSIVE = "'s"

# Contractions stay whole, since "I've" and "don't" say much about the next word.
_TOKEN = re.compile(
    r"(?<=[^\W_])'s\b|[^\W\d_]+(?:'(?!s\b)[^\W\d_]+)*|\d[\d,.]*\d|\d|-{2,}|[-,.;:!?()\"'—–…]",
    re.IGNORECASE,
)
_PLAIN = str.maketrans("’‘ʼ“”«»‐‑[]", '\'\'\'""""--()')
_LETTERS = re.compile(r"[^\W\d_]+(?:'t\b)?")


@dataclass(frozen=True, slots=True)
class Token:
    """A word, a part of a compound, a possessive ending or a punctuation mark."""

    text: str
    """In lower case, with quotation marks and dashes of one kind."""
    capitalised: bool
    word: int
    """The index of the spoken word that it is in."""
    offset: int
    """Where it starts in that word."""


def letter_runs(words: Sequence[str]) -> list[str]:
    """Return the runs of letters in lower case: a quick look before `tokenise`."""
    return _LETTERS.findall(" ".join(words).lower().replace("’", "'"))


def tokenise(words: Sequence[str]) -> list[Token]:
    """Return the tokens of all the words, in order."""
    tokens = []
    for index, word in enumerate(words):
        if word.isalpha():
            tokens.append(Token(word.lower(), word[:2].istitle() and len(word) > 1, index, 0))
            continue
        opening = True
        for match in _TOKEN.finditer(word.translate(_PLAIN)):
            written = match[0]
            opening = opening and not written[0].isalnum()
            capitalised = written[:2].istitle() and written[1:2].isalpha()
            tokens.append(Token(_fold(written, opening), capitalised, index, match.start()))
    return tokens


def _fold(written: str, opening: bool) -> str:
    if written in "\"'":
        return "“" if opening else "”"
    if written.startswith(("--", "–", "…")):
        return "—"
    # The training text has digits where spoken text has number words.
    return "twenty" if written[0].isdigit() else written.lower()
