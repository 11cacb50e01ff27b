"""English."""

from piperprep.text.language import Language
from piperprep.text.rules import Match, Rule

_TITLES = {"Mr": "Mister", "Mrs": "Missus", "Dr": "Doctor"}


def _money(price: Match) -> str:
    from num2words import num2words

    cents = f" and {num2words(int(price[2]))} cents" if price[2] else ""
    return f"{num2words(int(price[1]))} dollars{cents}"


def build(tag: str) -> Language:
    titles = Rule("title", "abbreviations", r"\b(Mrs?|Dr)\.", lambda title: _TITLES[title[1]])
    return Language(tag, [titles, Rule("money", "money", r"\$(\d{1,9})(?:\.(\d\d))?\b", _money)])
