"""Amounts with units, and the letters that may be a unit or a scale: "3m"."""

from piperprep.text.forms.finding import END, START, Said, form_rule, guess
from piperprep.text.forms.locale import Locale
from piperprep.text.forms.measures import Measure, Unit, measure_rule, rate_rule
from piperprep.text.forms.numbers import Number, parse_number
from piperprep.text.forms.place import Place
from piperprep.text.languages.en import numerals
from piperprep.text.languages.en.nouns import counts_things, describes_noun
from piperprep.text.rules import Match, Rule

_SCALE_LETTERS = ("k", "K", "m", "M", "B", "bn", "tn", "mn")


def rules(locale: Locale) -> list[Rule]:
    def height(match: Match) -> tuple[Number, Number]:
        return parse_number(match[1], locale), parse_number(match[2], locale)

    units = [*locale.table("units"), *_SCALE_LETTERS]
    scales = [scale for scale in locale.table("scales") if scale.islower() and len(scale) > 4]
    feet = rf"""{START}(\d{{1,3}})['′] ?(\d\d?(?:\.\d|[½¼¾])?)(?:"|″|''|(?<=\b[4-7]'\d+){END})"""
    inches = (
        rf"""{START}(?<!\d[.,/])((?:\d{{1,3}} )?\d\d?/\d\d?|\d{{1,3}}(?:\.\d\d?)?)(["'])(?!\w)"""
    )
    return [
        form_rule("height", "units", feet, height, _height, locale, needs=r"\d['′] ?\d"),
        form_rule("inches", "units", inches, lambda m: m, _tick, locale, needs=r"""\d["']"""),
        measure_rule(locale, units, scales, _measure),
        rate_rule(locale, _rate),
    ]


def _measure(measure: Measure, place: Place) -> Said:
    locale, symbol = place.locale, measure.unit.symbol
    amount = numerals.number(measure.amount, locale)
    if symbol in _SCALE_LETTERS and measure.unit.power == 1 and not measure.per:
        scaled = f"{amount} {locale.table('scales')[symbol][0]}"
        is_count = counts_things(place) and not describes_noun(place)
        if symbol != "m":
            is_scale = is_count or len(symbol) > 1 or measure.amount.decimals
            return scaled if is_scale and (not measure.gap or len(symbol) > 1) else None
        if not measure.gap and not place.is_near("length"):
            metres = _say(measure, place)
            is_people = place.precedes(r" of (?:them|us|whom|those|these)\b")
            if is_count or is_people or place.is_near("millions"):
                return scaled
            return metres if describes_noun(place) else guess(metres, scaled)
    is_known = all(unit.symbol in locale.table("units") for unit in (measure.unit, *measure.per))
    return _say(measure, place) if is_known and _is_unit(measure, place) else None


def _is_unit(measure: Measure, place: Place) -> bool:
    """Tell units from the words, initials and labels that look like them."""
    symbol = measure.unit.symbol
    if measure.unit.power > 1 and place.written[-1].isdigit():
        return symbol in ("m", "km", "cm", "mm", "ft", "in", "mi", "yd")
    if measure.per or not symbol[0].isalpha():
        return True
    if symbol in ("in", "in."):
        return _is_inches(measure, place)
    if symbol == "st":
        is_street = place.written.endswith("1st") or place.next[:1].isupper()
        return not is_street and numerals.is_british(place.locale.tag)
    if len(symbol.rstrip(".")) > 1:
        return True
    if measure.gap == "-" or place.is_labelled("label") or place.is_after("numbered"):
        return False
    if place.follows(r"\p{L}-") or place.precedes(r"\.\p{L}|[-'&]\w"):
        return False
    if symbol.isupper():
        is_initial = measure.gap and place.precedes(r"\.? \p{Lu}\p{Ll}*\b(?<! The| It)")
        if symbol in "AFC":
            return not is_initial and place.is_near("current" if symbol == "A" else "heat")
        return not is_initial
    return True


def _is_inches(measure: Measure, place: Place) -> bool:
    amount = measure.amount
    if not measure.gap or place.follows(r"f(?:ee|oo)?t\.? "):
        return True
    if amount.is_bare and len(amount.whole) == 4:
        return False
    if place.written.endswith(".") and not place.ends_sentence("capital"):
        return True
    if not amount.is_whole and not place.precedes(r" \w"):
        return True
    return bool(place.precedes(r" (?:[x×] |by \d|long|wide|tall|thick|deep|high)"))


def _say(measure: Measure, place: Place) -> str:
    locale, amount = place.locale, measure.amount
    words = numerals.number(amount, locale) + (f" {measure.scale}" if measure.scale else "")
    is_adjective = measure.gap == "-" or describes_noun(place)
    is_one = (amount.is_one and not measure.scale) or is_adjective
    unit = _unit(measure.unit, is_one, locale)
    if amount.fraction and not amount.whole and measure.unit.symbol != "%":
        unit = _unit(measure.unit, True, locale)
        if is_adjective or (unit == "inch" and place.next and not place.is_before("function")):
            words = words.removeprefix("one ").removesuffix("s")
        else:
            words = "half" if amount.fraction == (1, 2) else f"{words} of"
            unit = numerals.with_article(unit)
    return " per ".join([f"{words} {unit}", *(_unit(per, True, locale) for per in measure.per)])


def _unit(unit: Unit, is_one: bool, locale: Locale) -> str:
    one, *many = locale.table("units")[unit.symbol]
    name = one if is_one else (many[0] if many else f"{one}s")
    if numerals.is_british(locale.tag):
        name = name.replace("meter", "metre").replace("liter", "litre")
    if unit.power > 1 and unit.symbol in ("s", "sec"):
        return f"{name} {'squared' if unit.power == 2 else 'cubed'}"
    return ("", "square ", "cubic ")[unit.power - 1] + name


def _rate(per: str, place: Place) -> Said:
    if per in place.locale.table("units"):
        return f"per {_unit(Unit(per), True, place.locale)}"
    return f"per {per}" if per in place.locale.cues("per") else None


def _height(height: tuple[Number, Number], place: Place) -> Said:
    feet, inches = (numerals.number(part, place.locale) for part in height)
    if place.follows(r"[°º] ?"):
        return f"{feet} minutes {inches} seconds"
    return (
        f"{feet} {'foot' if height[0].is_one else 'feet'} {inches} inch{'es' * (inches != 'one')}"
    )


def _tick(match: Match, place: Place) -> Said:
    """Tell the marks for feet and inches from a closing quotation mark."""
    amount, mark = parse_number(match[1], place.locale), match[2]
    if place.follows(r"[°º] ?"):
        names = ("minute", "minutes")
    elif place.precedes(r" ?[x×] ?\d") or place.follows(rf"\d{mark} ?[x×] ?"):
        names = ("inch", "inches") if mark == '"' else ("foot", "feet")
    else:
        quoted = place.text[max(place.start - 600, 0) : place.start]
        is_open = quoted.count('"') % 2 if mark == '"' else "'" in quoted
        if is_open or not place.next.islower() or place.is_before("function"):
            return None
        names = ("inch", "inches") if mark == '"' else ("foot", "feet")
    is_one = amount.is_one or describes_noun(place) or (amount.fraction and not amount.whole)
    return f"{numerals.number(amount, place.locale)} {names[not is_one]}"
