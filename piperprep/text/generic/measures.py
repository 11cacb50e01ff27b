"""Amounts with units, and with short forms of "million"."""

from piperprep.text.forms.finding import Said
from piperprep.text.forms.measures import Measure, Unit, measure_rule, rate_rule
from piperprep.text.forms.place import Place
from piperprep.text.generic.amounts import guarded
from piperprep.text.generic.nouns import counted, scales, singular
from piperprep.text.generic.phrasebook import Phrasebook, context
from piperprep.text.rules import Rule, compiled


def rules(book: Phrasebook) -> list[Rule]:
    locale = book.locale
    units = book.names("units")
    names = {written: row[0] for written, row in {**locale.table("scales"), **units}.items()}

    def rate(unit: Unit) -> str | None:
        per, name = book.get("per"), units.get(unit.symbol)
        noun = name and unit.power == 1 and singular(book, name[0])
        return f"{per} {noun}" if per and noun else None

    def say(book: Phrasebook, measure: Measure, place: Place) -> Said:
        if measure.gap == "-" or measure.unit.power > 1 or _is_something_else(book, place):
            return None
        said = counted(book, measure.amount, names[measure.unit.symbol], place, measure.scale)
        parts = [said, *map(rate, measure.per)]
        return " ".join(filter(None, parts)) if all(parts) else None

    return [
        measure_rule(locale, names, scales(book), guarded(book, say)),
        rate_rule(locale, lambda per, _: rate(Unit(per))),
    ]


def _is_something_else(book: Phrasebook, place: Place) -> bool:
    """After a year, a letter and a dot is the word for "year" in many languages."""
    where = context(place)
    is_year = compiled(r"‹\d{4} \p{L}›\.").search(where)
    return bool(is_year) or book.get("not_a_unit", where) is not None
