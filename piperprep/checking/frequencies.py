"""How common a word is in its language."""

from collections.abc import Mapping
from functools import cache

import regex

from piperprep.patterns import compiled

_ENDINGS = compiled(r"(?:e?s|e?d|ing|ly|ness|less|ful|ish|e?r|e?st|eth|m[ae]n|like|wards?)$")
_BEGINNINGS = compiled(r"^(?:un|re|over|under|out|fore|mis|dis|up)")


@cache
def frequencies(code: str) -> Mapping[str, float]:
    """Return each word's share of the language's text; none for a language without a list."""
    import wordfreq

    # The short lists end at one word in a million.
    size = "large" if code == "en" else "small"
    code = {"no": "nb", "sr": "sh", "hr": "sh"}.get(code, code)
    is_known = code in wordfreq.available_languages(size)
    return wordfreq.get_frequency_dict(code, size) if is_known else {}


def english_stems(word: str) -> set[str]:
    """Return what the word may be without one or two affixes."""
    stems = {word}
    for _ in range(2):
        for stem in list(stems):
            cut = _ENDINGS.sub("", stem)
            stems |= {cut, _BEGINNINGS.sub("", stem)}
            if cut != stem and len(cut) > 2:
                stems |= {f"{cut}e", regex.sub(r"i$", "y", cut), regex.sub(r"(.)\1$", r"\1", cut)}
    return {stem for stem in stems - {word} if len(stem) > 3}
