"""E-mail addresses, web addresses and file names."""

from piperprep.text.forms.locale import Locale
from piperprep.text.forms.place import Place
from piperprep.text.forms.web import web_rules
from piperprep.text.languages.es import numerals
from piperprep.text.languages.es.letters import word_or_letters
from piperprep.text.rules import Rule

MARKS = {".": "punto", "-": "guion", "_": "guion bajo", ":": "dos puntos", "?": "interrogación"}
MARKS |= {"#": "almohadilla", "~": "virgulilla", "=": "igual"}


def rules(locale: Locale) -> list[Rule]:
    return web_rules(locale, locale.cues("ending"), _address)


def _address(runs: tuple[str, ...], place: Place) -> str:
    return " ".join(filter(None, (_run(run, place.locale) for run in runs)))


def _run(run: str, locale: Locale) -> str:
    if run.isdecimal():
        return numerals.label(run) if len(run) <= 4 else numerals.digits(run)
    if run.isalpha():
        return word_or_letters(run, locale)
    return MARKS.get(run) or locale.table("symbols").get(run, ("",))[0]
