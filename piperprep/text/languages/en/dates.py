"""Dates, decades, eras and quarters."""

from dataclasses import replace

from piperprep.text.forms.dates import Date, numeric_date_rules, written_date_rules
from piperprep.text.forms.finding import END, START, Said, form_rule, guess
from piperprep.text.forms.locale import Locale
from piperprep.text.forms.place import Place
from piperprep.text.language import table
from piperprep.text.languages.en import numerals
from piperprep.text.languages.en.nouns import counts_things
from piperprep.text.rules import Match, Rule

_ERA = r"(?:B\.? ?C\.?(?:E\.?)?|A\.? ?D\.?|C\.?E\.?)(?!\p{L})"


def rules(locale: Locale) -> list[Rule]:
    months = {name.lower(): i for i, row in enumerate(table("en", "months"), 1) for name in row}
    return [
        *numeric_date_rules(locale, _date),
        *written_date_rules(locale, months, _date, joiner="of"),
    ]


def period_rules(locale: Locale) -> list[Rule]:
    def groups(match: Match) -> tuple[str, ...]:
        return match.groups("")

    decade = rf"(?:(?<!\w)')?{START}(?<!\d[.,])(\d{{1,4}})(?:'?s|(?<=\d{{3}}0)(?:'?S| s)){END}"
    era = rf"{START}(?<!\d[.,])(?:(?<={_ERA} )(\d{{3,4}})(?![,.]?\d)|(\d{{3,4}})(?= ?{_ERA}))"
    quarter = rf"{START}([1-4])Q(\d\d|20\d\d){END}"
    return [
        form_rule(name, "dates", pattern, groups, say, locale, needs=needs)
        for name, pattern, say, needs in [
            ("decade", decade, _decade, r"\d[' ]?[sS]\b"),
            ("era", era, _era_year, r"\d ?[ABC]\.? ?[CDE]|[CDE]\.? \d"),
            ("quarter", quarter, _quarter, r"\dQ\d"),
        ]
    ]


def _date(date: Date, place: Place) -> Said:
    if date.month_name in place.locale.cues("month_or_word") and _is_verb(date, place):
        return None
    if date.month_name and not date.year and not date.is_day_first and _counts(place):
        return None
    spoken = _say_date(date, place)
    if date.is_ambiguous and date.day:
        return guess(spoken, _say_date(replace(date, month=date.day, day=date.month), place))
    return spoken


def _is_verb(date: Date, place: Place) -> bool:
    """Tell "only 5 may come" and "they march 20 miles" from dates in lower case."""
    if date.year or not place.next or " of " in place.written:
        return False
    return date.is_day_first or place.written[-1].isdigit()


def _counts(place: Place) -> bool:
    """Tell "in May 20 people left" from "on May 20 people left"."""
    return place.previous.lower() in ("in", "last") and counts_things(place)


def _say_date(date: Date, place: Place) -> str:
    locale = place.locale
    month = table("en", "months")[date.month - 1][0]
    year = numerals.label(date.year, locale) if date.year else ""
    if not date.day:
        return f"{month} {year}"
    day = numerals.ordinal(date.day, locale)
    if date.last_day:
        day += f" to {'the ' * date.is_day_first}{numerals.ordinal(date.last_day, locale)}"
    if date.is_day_first:
        article = "" if place.is_after("determiner") else "the "
        return f"{article}{day} of {month} {year}".strip()
    return f"{month} {day}, {year}" if year else f"{month} {day}"


def _decade(groups: tuple[str, ...], place: Place) -> Said:
    (digits,) = groups
    words = numerals.label(digits, place.locale)
    if "'s" in place.written and not digits.endswith("0"):
        return f"{words}'s"
    decade = numerals.plural(words)
    is_plural = "'" in place.written or place.follows(r"\p{Lu}-")
    if len(digits) == 4 or is_plural or place.is_after("decade"):
        return "two thousands" if digits == "00" else decade
    if place.is_after("seconds") and place.previous != "in":
        return None
    if place.previous[:1].isupper() and len(digits) == 1:
        return f"{words} S"
    return decade if digits.endswith("0") or len(digits) == 3 else None


def _era_year(groups: tuple[str, ...], place: Place) -> str:
    return numerals.year(int("".join(groups)), place.locale)


def _quarter(groups: tuple[str, ...], place: Place) -> str:
    quarter, year = numerals.ordinal(int(groups[0]), place.locale), groups[1]
    article = "" if place.is_after("determiner") else "the "
    return f"{article}{quarter} quarter of {numerals.label(year, place.locale)}"
