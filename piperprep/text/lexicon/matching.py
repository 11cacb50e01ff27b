"""Find a lexicon's entries in text, in a time that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

import regex

from piperprep.documents.traced import Traced
from piperprep.text.cleaning import UNSPACED_LETTER, clean, plain_forms
from piperprep.text.forms.locale import Locale
from piperprep.text.forms.place import Place
from piperprep.text.language import Language
from piperprep.text.lexicon.entries import Entry, Lexicon
from piperprep.text.lexicon.patterns import Pattern
from piperprep.text.phonetic import phonetic
from piperprep.text.rules import Claim, Origin, Reading, Rule, find_claims
from piperprep.text.script import join_spoken
from piperprep.text.tokens import phrases

GROUP = "lexicon"

_UNSPACED = rf"{UNSPACED_LETTER}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}\p{{Hangul}}"
# A number is whole with its decimals, and "don't" and "O'Neil" are whole words too.
_TOKEN = regex.compile(
    rf"""(?xV1) (?: [[\p{{L}}\p{{N}}]--[{_UNSPACED}]] \p{{M}}*+
      | (?<=\d) [.,:] (?=\d) | (?<=[nN]) ' (?=[tT]\b) | (?<=\bO) ' (?=\p{{Lu}}) )++ | \X"""
)
# An emoji is the same in any skin tone, and whether or not it asks to be shown in colour.
_VARIANTS = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])

Keys = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Index:
    entries: dict[Keys, list[Entry]]
    lengths: dict[str, list[int]]
    """Of the entries that start with each key, the longest first."""
    patterns: list[Entry]


def keys_of(written: str) -> Keys:
    return tuple(map(_key, _TOKEN.findall(_plain(written))))


class Matcher:
    """A lexicon at work in one language, ahead of `rules`."""

    def __init__(self, lexicon: Lexicon, language: Language, rules: Sequence[Rule]) -> None:
        self._language, self._index = language, _index(lexicon, language.tag)
        self._patterns = list(map(Pattern, self._index.patterns))
        self._abbreviations = [rule for rule in rules if rule.group == "abbreviations"]
        # The letters of a respelling are meant as they stand.
        self._number_rules = [r for r in rules if r.group not in ("capitals", "roman")]

    def claims(self, written: str, plain: str) -> list[Claim]:
        """Patterns come first, since they can tell one use of a word from another."""
        claims, taken = [], bytearray(len(plain))

        def claim(start: int, end: int, entry: Entry, say: str | None) -> None:
            if taken.find(1, start, end) < 0:
                end += self._is_abbreviation(plain, start, end) and not taken[end]
                reading = self._reading(plain, start, end, entry, say)
                claims.append(Claim(start, end, reading, Origin(entry.place, GROUP)))
                taken[start:end] = b"\1" * (end - start)

        for pattern in self._patterns:
            for match in pattern.matches(written):
                claim(*match.span(), pattern.entry, pattern.say(match))
        for start, end, entry in self._words(plain):
            claim(start, end, entry, entry.say)
        return claims

    def _words(self, plain: str) -> Iterator[tuple[int, int, Entry]]:
        """Yield all that fit: from the left, and the longest first."""
        tokens = _TOKEN.findall(plain) if self._index.entries else []
        keys, starts = tuple(map(_key, tokens)), list(accumulate(map(len, tokens), initial=0))
        for first, key in enumerate(keys):
            for length in self._index.lengths.get(key, ()):
                last = min(first + length, len(keys))
                for entry in self._index.entries.get(keys[first:last], ()):
                    if _case_fits(entry, plain[starts[first] : starts[last]]):
                        yield starts[first], starts[last], entry

    def _is_abbreviation(self, plain: str, start: int, end: int) -> bool:
        """Whether a dot that follows belongs to the word, as with an entry for "Dr"."""
        if not plain.startswith(". ", end) or end - start > 8:
            return False
        claims = find_claims(plain[start : end + 40], self._abbreviations)
        return any((claim.start, claim.end) == (0, end + 1 - start) for claim in claims)

    def _reading(self, plain: str, start: int, end: int, entry: Entry, say: str | None) -> Reading:
        written = plain[start:end]
        spoken = written if say is None else _plain(say)
        if say and any(map(str.isdigit, spoken)) and not entry.ipa:
            claims = find_claims(spoken, self._number_rules)
            spoken = join_spoken(p.spoken for p in phrases(spoken, spoken, claims, self._language))
        if written[0].isupper() and entry.written[0].islower() and not entry.is_pattern:
            spoken = spoken[:1].upper() + spoken[1:]
        reading = phonetic(spoken, entry.ipa) if entry.ipa else Reading(spoken)
        stop = ""
        if written[-1] == "." and written.rstrip("."):
            place = Place(plain, start, end, Locale(self._language.tag))
            stop = "." * place.ends_sentence("opener" if written[0].isupper() else "capital")
            reading = replace(reading, spoken=reading.spoken.removesuffix("."))
        elif written[-1] in "?!" and entry.ipa:
            stop = written[-1]
        # A pattern may take the spaces beside a word, which still part it from its neighbours.
        before, after = (" " * (written[edge] == " ") for edge in (0, -1))
        return replace(reading, spoken=before + reading.spoken + stop + after)


@lru_cache(maxsize=8)
def _index(lexicon: Lexicon, tag: str) -> _Index:
    """The chapters of a book and the files of a batch share one."""
    entries: dict[Keys, list[Entry]] = defaultdict(list)
    lengths: dict[str, set[int]] = defaultdict(set)
    chosen = lexicon.entries_for(tag)
    for entry in sorted((e for e in chosen if not e.is_pattern), key=_strictness, reverse=True):
        if keys := keys_of(entry.written):
            entries[keys].append(entry)
            lengths[keys[0]].add(len(keys))
    longest_first = {key: sorted(counts, reverse=True) for key, counts in lengths.items()}
    return _Index(dict(entries), longest_first, [entry for entry in chosen if entry.is_pattern])


def _strictness(entry: Entry) -> tuple[bool, int]:
    return entry.case == "exact", sum(map(str.isupper, entry.written)) * (entry.case != "any")


def _case_fits(entry: Entry, found: str) -> bool:
    if entry.case == "any" or entry.written == found:
        return True
    pairs = zip(*(filter(str.isalpha, t) for t in (_plain(entry.written), found)), strict=False)
    if entry.case == "exact":
        return all(ours == theirs for ours, theirs in pairs)
    return all(theirs.isupper() for ours, theirs in pairs if ours.isupper())


def _plain(text: str) -> str:
    if text.isalnum() and text.isascii():
        return text
    return plain_forms(clean(Traced.at(text)).text)


def _key(token: str) -> str:
    return token.lower() if token.isascii() else token.translate(_VARIANTS).casefold()
