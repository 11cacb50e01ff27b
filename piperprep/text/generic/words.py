"""Abbreviations, web addresses, and a language's own punctuation."""

from functools import partial

from piperprep.text.forms.abbreviations import abbreviation_rules
from piperprep.text.forms.finding import Said
from piperprep.text.forms.place import Place
from piperprep.text.forms.web import web_rules
from piperprep.text.generic.amounts import digits, label
from piperprep.text.generic.phrasebook import Phrasebook, context
from piperprep.text.language import table
from piperprep.text.rules import Match, Rule

_ENDINGS = ("com", "org", "net", "edu", "gov", "info", "io", "eu")
_MARKS = {".": "dot", "@": "at", "/": "slash", "-": "dash", "_": "underscore"}


def address_rules(book: Phrasebook) -> list[Rule]:
    endings = {*_ENDINGS, *book.locale.cues("ending")}
    return web_rules(book.locale, endings, partial(_address, book)) if book.has("dot") else []


def rules(book: Phrasebook) -> list[Rule]:
    rows = table(book.code, "abbreviations")
    return [
        *(abbreviation_rules(book.locale, rows, partial(_abbreviation, book)) if rows else []),
        *(
            Rule("mark", "symbols", pattern, partial(_as, spoken), needs=pattern)
            for spoken, pattern in book.rows("replace")
        ),
    ]


def _as(spoken: str, _: Match) -> str:
    return spoken


def _abbreviation(book: Phrasebook, spoken: str, place: Place) -> Said:
    return book.resolve(spoken, context(place))


def _address(book: Phrasebook, runs: tuple[str, ...], place: Place) -> str:
    said = ["w w w", book.get("dot")] if "www." in place.written.lower() else []
    for run in runs:
        if run.isdecimal():
            said.append((label if len(run) <= 2 else digits)(book, run))
        elif run.isalpha():
            said.append(" ".join(run) if run in book.locale.cues("spelled") else run)
        else:
            said.append(book.get(_MARKS[run]) if run in _MARKS else run.strip("?:!,;#"))
    return " ".join(filter(None, said))
