"""From a document to what will be said."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from piperprep.documents.document import Block, Document
from piperprep.documents.plain import read_plain
from piperprep.documents.traced import Traced
from piperprep.errors import SettingError
from piperprep.text.cleaning import clean, plain_forms
from piperprep.text.emojis import EMOTICON, emoji_rule
from piperprep.text.emojis import EmojiMode as EmojiMode
from piperprep.text.general import LAST_RULES
from piperprep.text.language import Language, load_language, normal_tag, word_list
from piperprep.text.punctuation import final_mark
from piperprep.text.rules import Claim, Rule, find_claims
from piperprep.text.script import Break, Change, Segment, Sentence, join_spoken
from piperprep.text.segments import split_segments
from piperprep.text.sentences import split_sentences
from piperprep.text.words import add_mark, find_words


@dataclass(frozen=True)
class Script:
    """What will be said for a document. Iterating over it gives segments, in flat memory."""

    document: Document
    language: Language
    rules: tuple[Rule, ...]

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
        """Yield what each rule did, in reading order."""
        for block in self.document.blocks:
            written, _, claims = self._read(block)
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

    def _read(self, block: Block) -> tuple[Traced, str, list[Claim]]:
        written = clean(block.content)
        plain = plain_forms(written.text)
        return written, plain, find_claims(plain, self.rules)

    def _sentences(self, block: Block) -> Iterator[Sentence]:
        words = find_words(*self._read(block), self.language)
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


def prepare(
    text: str | Document,
    lang: str = "en-US",
    *,
    emoji: EmojiMode = "drop",
    skip_rules: Collection[str] = (),
) -> Script:
    """Work out what will be said. `skip_rules` names the rule groups to switch off."""
    language = load_language(normal_tag(lang))
    rules = (emoji_rule(emoji, language.tag), EMOTICON, *language.rules, *LAST_RULES)
    groups = sorted({rule.group for rule in rules})
    if unknown := sorted(set(skip_rules) - set(groups)):
        raise SettingError(f"no rule group {unknown[0]!r}; {language.tag} has {', '.join(groups)}")
    document = read_plain(text.removeprefix("\ufeff")) if isinstance(text, str) else text
    return Script(document, language, tuple(r for r in rules if r.group not in skip_rules))
