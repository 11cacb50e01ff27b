"""How natural it is to start a new line or cue at each word."""

from collections.abc import Sequence

from piperprep.captions.word_classes import bare, is_set_phrase, word_classes
from piperprep.speech.timed import TimedWord
from piperprep.text.punctuation import final_mark


class Cost:
    """What a break costs, from best to worst."""

    STOP = 0.0
    COMMA_AND_CLAUSE = 0.5
    COMMA = 1.5
    CLAUSE = 3.0
    PHRASE = 5.0
    COMPLEMENT = 7.0
    UNKNOWN = 10.0
    INSIDE_PHRASE = 14.0
    STRANDED = 20.0
    TIED = 30.0


# These lean on the word after them.
_LEANING = {
    "determiner": Cost.STRANDED,
    "subject": Cost.STRANDED,
    "link": Cost.STRANDED,
    "intensifier": Cost.INSIDE_PHRASE,
    "preposition": Cost.STRANDED,
    "conjunction": Cost.STRANDED,
    "coordinator": Cost.STRANDED,
    "relative": Cost.INSIDE_PHRASE,
    "modal": Cost.INSIDE_PHRASE,
    "auxiliary": Cost.INSIDE_PHRASE,
    "pronoun": Cost.UNKNOWN,
}
# These open something new, or lean on the word before them.
_OPENING = {
    "conjunction": Cost.CLAUSE,
    "relative": Cost.CLAUSE,
    "subject": Cost.CLAUSE + 1,
    "modal": Cost.PHRASE,
    "auxiliary": Cost.PHRASE,
    "preposition": Cost.PHRASE,
    "verb": Cost.COMPLEMENT,
    "gerund": Cost.COMPLEMENT,
    "determiner": Cost.COMPLEMENT,
    "link": Cost.COMPLEMENT + 1,
    "object": Cost.INSIDE_PHRASE,
    "particle": Cost.INSIDE_PHRASE,
}
_CLAUSE_OPENERS = ("conjunction", "coordinator", "relative", "subject")
_PREDICATES = ("subject", "modal", "auxiliary", "verb", "conjunction", "relative", "adverb")
_MODIFIED = ("noun", "adjective", "number", "intensifier")
_QUOTES = "\"'“”‘’«»„"
_STUB_WORDS, _STUB_COST = 3, 3.0


def break_costs(words: Sequence[TimedWord], language: str) -> list[float]:
    """Return the cost of a break before each word, and after the last."""
    plain = [bare(word.text) for word in words]
    marks = list(map(_written_mark, words))
    kinds = [*word_classes(plain, language), ""]

    def cost(index: int) -> float:
        left, right = words[index - 1], words[index]
        before, kind, after = kinds[index - 1 : index + 2]
        earlier = kinds[index - 2] if index > 1 else ""
        if left.tied:
            return Cost.TIED
        if mark := marks[index - 1]:
            if left.text[-1] in _QUOTES and right.text[0].islower():
                return Cost.CLAUSE  # "Who?" she asked: the speaker goes with the speech.
            if mark not in ",、،" or right.text[0] in _QUOTES:
                return Cost.STOP
            if kind in _MODIFIED and before == "adjective" and earlier in ("determiner", "link"):
                return Cost.INSIDE_PHRASE  # A long, straight road.
            if earlier in ("conjunction", "coordinator") or before in _CLAUSE_OPENERS:
                return Cost.PHRASE  # The clause has hardly begun.
            if marks[index]:
                return Cost.CLAUSE  # A word set off by commas, however, goes with what it follows.
            return Cost.COMMA_AND_CLAUSE if kind in _CLAUSE_OPENERS else Cost.COMMA
        if right.shown[0] in "([（" or left.text[-1] in ")]）":
            return Cost.COMMA
        if is_set_phrase(plain[index - 1], plain[index], language):
            return Cost.INSIDE_PHRASE
        if _is_inside_name(left.text, right.text) and kind == "noun":
            return Cost.STRANDED
        # A break near punctuation leaves a stub of one clause beside another.
        nearby = marks[max(0, index - 1 - _STUB_WORDS) : index + _STUB_WORDS - 1]
        return _grammar_cost(earlier, before, kind, after) + _STUB_COST * any(nearby)

    return [0.0, *map(cost, range(1, len(words))), 0.0]


def _written_mark(word: TimedWord) -> str:
    """Return the pause after a word, unless only the voice was given it."""
    return "" if word.shown.rstrip()[-1].isalnum() else final_mark(word.spoken)


def _is_inside_name(left: str, right: str) -> bool:
    return left[0].isupper() and (right[0].isupper() or left[-1] == ".")


def _grammar_cost(earlier: str, before: str, kind: str, after: str) -> float:
    if before in ("modal", "auxiliary") and kind in ("auxiliary", "verb", "gerund"):
        return Cost.STRANDED
    if before in _LEANING:
        return _LEANING[before]
    if before in ("adjective", "number") and kind in _MODIFIED:
        return Cost.STRANDED
    if earlier in ("determiner", "adjective") and before == kind == "noun":
        return Cost.INSIDE_PHRASE
    if kind == "coordinator":
        if after in _PREDICATES and not (before == after == "adverb"):
            return Cost.CLAUSE
        # "Salt and pepper" is one thing; "the salt and the pepper" is two.
        if before == "number" or before == after == "particle":
            return Cost.INSIDE_PHRASE
        if before == "adjective" and after in _MODIFIED:
            return Cost.INSIDE_PHRASE
        return Cost.UNKNOWN if after == before else Cost.PHRASE - 1
    if kind == "preposition" and before in ("verb", "gerund", "adjective", "particle"):
        return Cost.COMPLEMENT
    if kind == "determiner" and before == "noun":
        return Cost.PHRASE
    if kind == "verb" and before == "adverb":
        return Cost.INSIDE_PHRASE
    return _OPENING.get(kind, Cost.UNKNOWN)
