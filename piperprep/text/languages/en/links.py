"""Ranges, scores, ratios, dimensions and the arithmetic that looks like them."""

from piperprep.text.forms.finding import Said, as_written, form_rule, guess
from piperprep.text.forms.links import Link, is_arithmetic, link_rule
from piperprep.text.forms.locale import Locale
from piperprep.text.forms.place import Place
from piperprep.text.languages.en.numerals import is_british
from piperprep.text.rules import Rule

_OPERATORS = {"-": "minus", "x": "times", "*": "times", "/": "divided by", ":": "to"}


def rules(locale: Locale) -> list[Rule]:
    between_names = r"[-–](?= ?(?:\p{Lu}\p{Ll}{2}|present\b))(?<=[\w.] ?.)"
    needs = r"[-–] ?(?:[ADFJMNOSTW][a-z]{2}|present)"
    return [
        link_rule(locale, _link),
        form_rule("span", "ranges", between_names, as_written, _span, locale, needs=needs),
    ]


def _link(link: Link, place: Place) -> Said:
    is_power_of_ten = link.mark == "x" and place.precedes(r" ?10[\^²³⁰-⁻]")
    if link.mark == "*" or is_power_of_ten or (not link.has_suffix and is_arithmetic(place)):
        return _OPERATORS[link.mark]
    if link.mark == "x":
        return None if place.follows(r"\b0") else "by"
    if link.mark == ":":
        if link.is_spaced:
            return None
        if place.precedes(r"\d\d\.\d"):
            return "minute" if link.left == "1" else "minutes"
        return (
            " " if place.follows(r"\p{Lu}\p{Ll}+\.? \d+") and not place.is_near("ratio") else "to"
        )
    if link.mark == "/":
        return "to" if _is_years(link) else "over" if link.is_spaced else None
    return _dash(link, place)


def _dash(link: Link, place: Place) -> Said:
    if link.is_chain or len(link.right) > len(link.left) + 4 or place.follows(r"\p{LC}-?\d+"):
        return " " if not link.is_spaced else None
    if place.written == "−" and not link.has_suffix:
        return "minus"
    if f"{link.left}-{link.right}" in ("50-50", "24-7", "20-20", "9-11") and not link.is_spaced:
        return None if link.left != "9" or not place.precedes(r"11 \p{Ll}+s\b") else "to"
    to = "and" if place.follows(r"(?i)between \S+(?: ?[ap]\.?m\.?)? ?") else "to"
    if not link.has_suffix and len(link.left) <= 2 and place.is_near("score"):
        return " " if is_british(place.locale.tag) and not place.next.endswith("s") else "to"
    if not link.is_spaced or link.has_suffix:
        return to
    left, right = (side.replace(",", "").partition(".")[0] for side in (link.left, link.right))
    if place.follows(r":\d\d ?") or _is_years(link) or (len(left), left) < (len(right), right):
        return to
    if len(left) == 4 and len(right) < 4:
        return None  # A dash after a year.
    return guess(to, "minus")


def _is_years(link: Link) -> bool:
    left, right = link.left, link.right
    return len(left) == 4 and len(right) in (2, 4) and left[-len(right) :] < right


def _span(_: str, place: Place) -> Said:
    """Read "Monday–Friday", "May 30 - June 2" and "1999–present"."""
    names = place.locale.cues("calendar")
    left = place.follows(r"(?:(\p{L}+)\.?(?: \d\d?\w{0,2},?)?(?: \d{4})?|\d{4}) ?")
    right = place.precedes(r" ?(\p{L}+)")
    if not left or not right:
        return None
    if right[1] == "present":
        return "to" if left[0].strip()[-1].isdigit() else None
    return "to" if right[1].lower() in names and (left[1] or "").lower() in names else None
