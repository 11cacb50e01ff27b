"""From a document to what will be said."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from piperprep.documents.document import Block, Document
from piperprep.documents.plain import read_plain
from piperprep.documents.traced import Traced
from piperprep.text.cleaning import clean, plain_forms
from piperprep.text.emojis import EMOTICON, emoji_rule
from piperprep.text.emojis import EmojiMode as EmojiMode
from piperprep.text.general import LAST_RULES
from piperprep.text.language import Language, load_language, normal_tag, word_list
from piperprep.text.lexicon.entries import NO_LEXICON, Lexicon, LexiconSource
from piperprep.text.punctuation import final_mark
from piperprep.text.rules import Claim, Rule, find_claims, rule_groups
from piperprep.text.script import Break, Change, Segment, Sentence, Word, join_spoken
from piperprep.text.segments import split_segments
from piperprep.text.sentences import split_sentences
from piperprep.text.words import add_mark, find_words

if TYPE_CHECKING:
    from piperprep.text.lexicon.matching import Matcher


@dataclass(frozen=True)
class Script:
    """What will be said for a document. Iterating over it gives segments, in flat memory."""

    document: Document
    language: Language
    rules: tuple[Rule, ...]
    lexicon: Lexicon = NO_LEXICON

    def __iter__(self) -> Iterator[Segment]:
        for block in self.document.blocks:
            for sentence in self._sentences(block):
                yield from sentence.segments

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(s for block in self.document.blocks for s in self._sentences(block))

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        return tuple(segment for sentence in self.sentences for segment in sentence.segments)

    @property
    def spoken(self) -> str:
        return join_spoken(segment.spoken for segment in self.segments)

    def changes(self) -> Iterator[Change]:
        """Yield what each rule and entry of the lexicon did, in reading order."""
        for block in self.document.blocks:
            written, _, claims = self._read(block)
            yield from _changes(written, claims)

    def passages(self) -> Iterator[tuple[list[Change], list[Sentence]]]:
        """Yield each block's changes with its sentences, for the cost of the sentences alone."""
        for block in self.document.blocks:
            written, plain, claims = self._read(block)
            sentences = self._split(block, find_words(written, plain, claims, self.language))
            yield list(_changes(written, claims)), list(sentences)

    @cached_property
    def _matcher(self) -> "Matcher":
        from piperprep.text.lexicon.matching import Matcher

        return Matcher(self.lexicon, self.language, self.rules)

    def _read(self, block: Block) -> tuple[Traced, str, list[Claim]]:
        written = clean(block.content)
        plain = plain_forms(written.text)
        own = self._matcher.claims(written.text, plain) if self.lexicon.entries else ()
        return written, plain, find_claims(plain, self.rules, own)

    def _sentences(self, block: Block) -> Iterator[Sentence]:
        return self._split(block, find_words(*self._read(block), self.language))

    def _split(self, block: Block, words: list[Word]) -> Iterator[Sentence]:
        if not final_mark(next((word.spoken for word in reversed(words) if word.spoken), "")):
            add_mark(words, self.language.full_stop)
        conjunctions = word_list(self.language.tag, "conjunctions")
        for sentence in split_sentences(words):
            last: Break = "ellipsis" if final_mark(sentence[-1].spoken) == "..." else "sentence"
            if sentence[-1] is words[-1]:
                last = "line" if block.kind == "line" else "paragraph"
            segments = split_segments(sentence, last, conjunctions)
            if punctuate := self.language.punctuate:
                segments = [Segment(tuple(punctuate(s.words)), s.break_) for s in segments]
            yield Sentence(tuple(segments))


def _changes(written: Traced, claims: Iterable[Claim]) -> Iterator[Change]:
    for claim in claims:
        yield Change(
            written.span(claim.start, claim.end),
            written.text[claim.start : claim.end],
            claim.reading.spoken,
            claim.rule.name,
            claim.rule.group,
            claim.reading.alternatives,
            claim.reading.phonemes,
        )


def prepare(
    text: str | Document,
    lang: str = "en-US",
    *,
    lexicon: LexiconSource | Sequence[LexiconSource] | None = None,
    emoji: EmojiMode = "drop",
    skip_rules: str | Collection[str] = (),
    raw: bool = False,
) -> Script:
    """Work out what will be said.

    `skip_rules` names rule groups to switch off, and `raw` switches off all. The lexicon stays on.
    """
    language = load_language(normal_tag(lang))
    rules = (emoji_rule(emoji, language.tag), EMOTICON, *language.rules, *LAST_RULES)
    skipped = rule_groups(skip_rules)
    rules = tuple(rule for rule in rules if not raw and rule.group not in skipped)
    document = read_plain(text.removeprefix("\ufeff")) if isinstance(text, str) else text
    if not lexicon:
        return Script(document, language, rules)
    from piperprep.text.lexicon.reading import read_lexicon

    return Script(document, language, rules, read_lexicon(lexicon, lang=language.tag))
