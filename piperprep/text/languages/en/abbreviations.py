"""Abbreviations and initials."""

from piperprep.text.forms.abbreviations import abbreviation_rules, initial_rules
from piperprep.text.forms.finding import Said, guess
from piperprep.text.forms.locale import Locale
from piperprep.text.forms.place import Place
from piperprep.text.language import table
from piperprep.text.languages.en.letters import spelled
from piperprep.text.languages.en.nouns import counts_things
from piperprep.text.rules import Rule


def rules(locale: Locale) -> list[Rule]:
    return [
        *abbreviation_rules(locale, table("en", "abbreviations"), _abbreviation),
        *initial_rules(locale, _initials),
    ]


def _abbreviation(spoken: str, place: Place) -> Said:
    if place.written.lower() in ("no.", "no") and _is_answer(place):
        return None
    if spoken == "circa" and not place.precedes(r" ?\d{3}"):
        return None
    if spoken == "versus" and place.start == 0:
        return None
    if spoken == "Saint" and place.follows(r"\b(?:on|in|at|along|down) \p{Lu}\p{Ll}+ "):
        return spoken if place.is_after("before_saint") else guess(spoken, "Street")
    if spoken in ("kilometers", "kilograms") and place.previous.lower() in ("a", "one", "per"):
        return spoken[:-1]
    return spoken


def _is_answer(place: Place) -> bool:
    """Tell "He said no. 5 people left" from "house no. 5"."""
    if (
        "." not in place.written
        and not place.previous[:1].isupper()
        and not place.follows(r"\d,? ")
    ):
        return True
    digits = place.precedes(r" \d[\d,]*")
    if not digits:
        return place.written.islower() or place.opens_sentence or bool(place.follows(", "))
    if place.written.islower() and place.is_after("says"):
        return True
    number = Place(place.text, digits.start() + 1, digits.end(), place.locale)
    return (place.opens_sentence or bool(place.follows(", "))) and counts_things(number)


def _initials(letters: str, place: Place) -> Said:
    if letters == "I":
        is_in_name = place.follows(r"(?:\b\p{Lu}\.|\bMrs?\.|\bDr\.|\p{Ll},? \p{Lu}\p{Ll}+) ")
        if not is_in_name and not place.precedes(r" \p{Lu}\."):
            return None
    return spelled(letters)
