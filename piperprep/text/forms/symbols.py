"""Symbols that stand for a word."""

from collections.abc import Collection

import regex

from piperprep.text.forms.finding import Wording, as_written, form_rule, one_of
from piperprep.text.forms.locale import Locale
from piperprep.text.rules import Rule


def symbol_rule(locale: Locale, symbols: Collection[str], say: Wording[str]) -> Rule:
    """A row of four or more of one symbol is ornament, and is not said."""
    needs = f"[{regex.escape(''.join(sorted({symbol[0] for symbol in symbols})))}]"
    return form_rule(
        "symbol",
        "symbols",
        rf"(?={needs})(?:(.)\1{{3,}}+|{one_of(symbols)})",
        as_written,
        lambda symbol, place: say(symbol, place) if symbol in symbols else "",
        locale,
        needs=needs,
    )
