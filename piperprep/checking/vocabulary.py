"""The names and rare words that recur in a text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

import regex

from piperprep.checking.findings import Kind, Occurrence
from piperprep.documents.document import Document
from piperprep.text.script import Word

_WORD = regex.compile(r"(?<![\p{LC}\d])(?:O['’])?\p{LC}[\p{LC}\p{M}]{2,}+(?!\d|['’]t\b)")
_FEWEST_NAMES, _FEWEST_WORDS = 2, 3
_WORDS_A_REPEAT = 50_000
"""A longer text asks for one more use, so that its list stays short."""
# Shares of all words. espeak-ng's dictionaries hold, or its rules fit, what is commoner.
_COMMON_NAME, _COMMON_WORD = 2e-6, 1.5e-7
_IRREGULAR_SPELLING = ("en",)
"""Elsewhere a rare word is said as it is spelled."""
_ENDINGS = regex.compile(r"(?:e?s|e?d|ing|ly|ness|less|ful|ish|e?r|e?st|eth|m[ae]n|like|wards?)$")
_BEGINNINGS = regex.compile(r"^(?:un|re|over|under|out|fore|mis|dis|up)")


@dataclass
class _Uses:
    places: list[Occurrence] = field(default_factory=list)
    forms: dict[str, None] = field(default_factory=dict)
    as_name: int = 0
    in_lower_case: int = 0


class Vocabulary:
    """Counts the words of one language that reach the phonemiser as they were written."""

    def __init__(self, language: str) -> None:
        self._code = language.partition("-")[0]
        self._uses: dict[str, _Uses] = defaultdict(_Uses)
        self._frequencies = _frequencies(self._code)
        self._count = 0

    def add(self, word: Word, document: Document, *, opens_sentence: bool) -> None:
        self._count += 1
        if self._frequencies.get(word.text, 0) > _COMMON_NAME:
            return
        for found in _WORD.finditer(word.text):
            form = found[0].replace("’", "'")
            key = form.lower()
            if self._frequencies.get(key, 0) > _COMMON_NAME or key not in word.spoken.lower():
                continue
            start, end = word.span
            is_verbatim = end - start == len(word.text)
            span = (start + found.start(), start + found.end()) if is_verbatim else word.span
            uses = self._uses[key]
            uses.places.append(Occurrence(document, span))
            uses.forms[form] = None
            uses.as_name += not form.islower() and not opens_sentence
            uses.in_lower_case += form.islower()

    def doubtful(self) -> Iterator[tuple[Kind, str, list[Occurrence]]]:
        """Yield each with the form that, as a lexicon's entry, matches all of its uses."""
        more = self._count // _WORDS_A_REPEAT
        for key, uses in self._uses.items():
            written = min(uses.forms, key=lambda form: sum(map(str.isupper, form)))
            is_listed = key in self._frequencies or not self._frequencies
            # A capital that only ever opens a sentence tells nothing, unless no list has the word.
            if not uses.in_lower_case and (uses.as_name or not is_listed):
                if len(uses.places) >= _FEWEST_NAMES + more and not self._is_plain(
                    key, _COMMON_NAME
                ):
                    yield "name", written, uses.places
            elif (
                self._code in _IRREGULAR_SPELLING
                and len(uses.places) >= _FEWEST_WORDS + more
                and not self._is_plain(key, _COMMON_WORD)
            ):
                yield "word", written, uses.places

    def _is_plain(self, word: str, least: float) -> bool:
        """Whether it is common enough, or is a common word with English affixes."""
        stems = {word}
        for _ in range(2 if self._code == "en" else 0):
            for stem in list(stems):
                cut = _ENDINGS.sub("", stem)
                stems |= {cut, _BEGINNINGS.sub("", stem)}
                if cut != stem and len(cut) > 2:
                    stems |= {
                        f"{cut}e",
                        regex.sub(r"i$", "y", cut),
                        regex.sub(r"(.)\1$", r"\1", cut),
                    }
        return self._frequencies.get(word, 0) > least or any(
            self._frequencies.get(stem, 0) > max(least, _COMMON_NAME / 2)
            for stem in stems - {word}
            if len(stem) > 3
        )


@cache
def _frequencies(code: str) -> Mapping[str, float]:
    """Return each word's share of the language's text; none for a language without a list."""
    import wordfreq

    # The short lists end at one word in a million.
    size = "large" if code in _IRREGULAR_SPELLING else "small"
    code = {"no": "nb", "sr": "sh", "hr": "sh"}.get(code, code)
    is_known = code in wordfreq.available_languages(size)
    return dict(wordfreq.get_frequency_dict(code, size)) if is_known else {}
