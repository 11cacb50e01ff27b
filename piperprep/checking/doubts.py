"""Go through a script, and note each place that may be said wrongly."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import regex

from piperprep.checking.findings import Choice, Finding, Occurrence
from piperprep.checking.vocabulary import Vocabulary
from piperprep.documents.document import Document
from piperprep.documents.traced import Span
from piperprep.phonemes.alphabet import Alphabet
from piperprep.phonemes.coverage import Coverage
from piperprep.phonemes.english import Reading, find_heteronyms
from piperprep.phonemes.english.accent import Accent
from piperprep.phonemes.transcription import transcribe
from piperprep.text.lexicon.matching import GROUP
from piperprep.text.preparing import Script
from piperprep.text.script import Change, Segment, Word

Doubt = tuple[Finding, Occurrence]

_SURE = 0.7
"""The confidence from which a heteronym goes unreported."""
_WORDS_OF_CONTEXT = 5
_LONGEST_EXCERPT = 60
_FURNITURE = ("page-number", "footnote-mark", "navigation")
"""Nobody wants these read, so they are no loss."""
_LOST_CHARACTER = regex.compile(r"[\p{Co}\ufffd](?:(?<=\p{L}.)|(?=\p{L}))")


class Inspector:
    """Looks at the scripts of one language, as one voice would say them."""

    def __init__(self, language: str, alphabet: Alphabet) -> None:
        self._language, self._alphabet = language, alphabet
        self._coverage, self._vocabulary = Coverage(alphabet, language), Vocabulary(language)
        has_phonemes = alphabet.phoneme_type == "espeak"
        self._accent = Accent.of(language, alphabet.espeak_voice) if has_phonemes else None

    def doubts(self, script: Script) -> Iterator[Doubt]:
        self._coverage.check(script.lexicon)
        document = script.document
        yield from self._dropped(document)
        for changes, sentences in script.passages():
            settled = [change.span for change in changes if change.group == GROUP]
            segments = [segment for sentence in sentences for segment in sentence.segments]
            words = [word for segment in segments for word in segment.words]
            for finding, span in self._of_changes(changes):
                yield finding, Occurrence(document, span, _context(words, span))
            for segment in segments:
                for unsaid in self._coverage.unsaid(segment):
                    finding = Finding(
                        "unsayable", unsaid.written, self._language, cause=unsaid.cause
                    )
                    yield finding, Occurrence(document, unsaid.span)
                for finding, span in self._heteronyms(segment):
                    if not _touches(span, settled):
                        yield finding, Occurrence(document, span, _context(words, span))
                for index, word in enumerate(segment.words):
                    if not settled or not _touches(word.span, settled):
                        opens = not index or word.text[0] in "\"'“‘«¿¡—"
                        self._vocabulary.add(word, document, opens_sentence=opens)

    def recurring(self) -> Iterator[Doubt]:
        """Yield the names and rare words of all the scripts so far."""
        for kind, written, places in self._vocabulary.doubtful():
            segment = Segment((Word(written, written, (0, 0)),), "sentence")
            if not any(self._coverage.unsaid(segment)):
                ipa = transcribe(segment, self._alphabet, self._language).phonemes(0)
                reading = Choice(written, ipa if self._alphabet.phoneme_type == "espeak" else "")
                finding = Finding(kind, written, self._language, reading)
                yield from ((finding, place) for place in places)

    def _dropped(self, document: Document) -> Iterator[Doubt]:
        for warning in document.warnings:
            finding = Finding("dropped", "unreadable", self._language, cause=warning)
            yield finding, Occurrence(document, (0, 0))
        for block in document.left_out:
            if block.reason and block.reason not in _FURNITURE:
                finding = Finding("dropped", block.reason, self._language, cause="it is left out")
                excerpt = block.text[:_LONGEST_EXCERPT]
                yield finding, Occurrence(document, (block.start, block.end), excerpt)
        for block in document.blocks:
            text = block.content.text
            for lost in () if text.isascii() else _LOST_CHARACTER.finditer(text):
                cause = "it stands for a letter that the file has lost"
                finding = Finding("dropped", f"U+{ord(lost[0]):04X}", self._language, cause=cause)
                near = " ".join(text[max(lost.start() - 20, 0) : lost.end() + 20].split())
                yield finding, Occurrence(document, block.content.span(*lost.span()), near)

    def _of_changes(self, changes: Sequence[Change]) -> Iterator[tuple[Finding, Span]]:
        for change in changes:
            if change.alternatives:
                reading, *others = map(Choice, (change.spoken, *change.alternatives))
                yield (
                    Finding(
                        "guess", change.written, self._language, reading, tuple(others), change.rule
                    ),
                    change.span,
                )
            elif change.group == "emoji" and not change.spoken:
                cause = "emoji are not said"
                yield Finding("dropped", change.written, self._language, cause=cause), change.span

    def _heteronyms(self, segment: Segment) -> Iterator[tuple[Finding, Span]]:
        if not (accent := self._accent):
            return

        def choice(reading: Reading) -> Choice:
            return Choice(reading.name, accent.sound(reading))

        owners = [(spoken, word) for word in segment.words for spoken in word.spoken.split()]
        for found in find_heteronyms([spoken for spoken, _ in owners]):
            if found.confidence < _SURE:
                chosen = choice(found.reading)
                others = tuple(c for c in map(choice, found.alternatives) if c.ipa != chosen.ipa)
                if others:
                    finding = Finding("heteronym", found.word, self._language, chosen, others)
                    yield finding, owners[found.index][1].span


def _touches(span: Span, stretches: Sequence[Span]) -> bool:
    after = bisect_right(stretches, span[0], key=lambda stretch: stretch[1])
    return after < len(stretches) and stretches[after][0] < span[1]


def _context(words: Sequence[Word], span: Span) -> str:
    at = bisect_right(words, span[0], key=lambda word: word.span[1])
    near = words[max(at - _WORDS_OF_CONTEXT, 0) : at + _WORDS_OF_CONTEXT]
    return "".join(word.before + word.text + word.after for word in near).strip()
