"""How natural it is to start a new line or cue at each word."""

from collections.abc import Sequence
from itertools import pairwise

from piperprep.speech.timed import TimedWord
from piperprep.text.language import word_list
from piperprep.text.punctuation import final_mark


def break_costs(words: Sequence[TimedWord], language: str) -> list[float]:
    """Return the cost of a break before each word, and after the last: 0 is best, 10 worst."""
    conjunctions = word_list(language, "conjunctions")
    prepositions = word_list(language, "prepositions")
    leaning = word_list(language, "leaning") | conjunctions | prepositions

    def cost(left: TimedWord, right: TimedWord) -> float:
        # A comma that only the voice was given is no reason to break.
        mark = (
            final_mark(left.spoken) if not (left.text + left.after).rstrip()[-1].isalnum() else ""
        )
        following = right.text.casefold()
        if left.tied:
            return 10
        if mark:
            return 0 if mark != "," else 0.5 if following in conjunctions else 1
        if right.text[0] in '(“‘"' or left.text[-1] in ")”":
            return 2
        if left.text.casefold().lstrip("(“‘\"'") in leaning:
            return 8
        if left.text[0].isupper() and (right.text[0].isupper() or left.text[-1] == "."):
            return 8
        if following in conjunctions:
            return 3
        if following in prepositions:
            return 4.5 if following == "of" else 3.5
        return 4.5 if following in leaning else 6

    return [0, *(cost(*pair) for pair in pairwise(words)), 0]
