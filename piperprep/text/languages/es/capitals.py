"""Acronyms, against words merely written in capitals."""

from piperprep.text.forms.capitals import Capitals, capitals_rule
from piperprep.text.forms.finding import Said
from piperprep.text.forms.locale import Locale
from piperprep.text.forms.place import Place
from piperprep.text.languages.es.letters import word_or_letters
from piperprep.text.rules import Rule


def rules(locale: Locale) -> list[Rule]:
    return [capitals_rule(locale, _capitals)]


def _capitals(capitals: Capitals, place: Place) -> Said:
    if capitals.suffix not in ("", "s", "'s"):
        return None
    spoken = word_or_letters(capitals.letters, place.locale)
    # The plural of a spelled acronym is not heard: "las ONGs".
    return None if spoken == capitals.letters else spoken
