"""Prices."""

from dataclasses import replace

from piperprep.text.forms.finding import Said
from piperprep.text.forms.money import Price, money_rules
from piperprep.text.forms.numbers import Number
from piperprep.text.forms.place import Place
from piperprep.text.generic.amounts import amount, guarded
from piperprep.text.generic.nouns import counted, scales
from piperprep.text.generic.phrasebook import Phrasebook
from piperprep.text.rules import Rule


def rules(book: Phrasebook) -> list[Rule]:
    locale = book.locale
    currencies = book.names("currencies")

    def say(book: Phrasebook, price: Price, place: Place) -> Said:
        # In "5 € 2 times", the currency belongs to the number before it.
        if place.written.startswith(f"{price.currency} ") and place.follows(r"\d "):
            return None
        name, minor = (*currencies[price.currency], "")[:2]
        minor = book.resolve(minor) or ""
        if price.up_to:
            start = amount(book, price.amount, place)
            end = counted(book, price.up_to, name, place, price.scale)
            return end and f"{start} {book.get('range') or '-'} {end}".replace(" - ", "-")
        cents = price.minor_units
        if cents is None or (cents and not minor):
            return counted(book, price.amount, name, place, price.scale)
        major = replace(price.amount, decimals="")
        if not cents:
            return counted(book, major, name, place)
        if not major.value:
            return counted(book, Number(str(cents), sign=major.sign), minor, place)
        parts = counted(book, major, name, place), counted(book, Number(str(cents)), minor, place)
        return " ".join(filter(None, [parts[0], book.get("and_cents"), parts[1]]))

    return money_rules(locale, currencies, scales(book), guarded(book, say))
