"""Language tags, and what a mistyped name may have meant."""

import re
from collections.abc import Iterable

_SAME_LANGUAGE = {"cmn": "zh", "nb": "no"}
# espeak-ng's plain voices of these languages speak one region's variety.
_ESPEAK_REGIONS = {"en": "GB", "es": "ES", "pt": "PT"}


def language_tag(code: str) -> str:
    """Write `en_us`, `EN-US` or `en-Latn-US` as `en-US`."""
    language, *rest = re.split("[-_]", code.strip().lower())
    region = [part.upper() for part in rest if re.fullmatch(r"[a-z]{2}|\d{3}", part)][:1]
    return "-".join([_SAME_LANGUAGE.get(language, language), *region])


def family(tag: str) -> str:
    """Return the language of a tag without its region."""
    return tag.partition("-")[0]


def language_of_espeak_voice(voice: str) -> str:
    """Return the tag of the language that an espeak-ng voice speaks."""
    tag = language_tag(voice)
    return f"{tag}-{_ESPEAK_REGIONS[tag]}" if tag in _ESPEAK_REGIONS else tag


def language_of_name(voice: str) -> str | None:
    """Return `en-US` for `en_US-amy-low` or the older `en-us-amy-low`; None for other names."""
    found = re.match(r"(?i)([a-z]{2,3}(?:[-_][a-z]{2})?)-\w", voice)
    return language_tag(found[1]) if found else None


def suggestion(wanted: str, names: Iterable[str]) -> str:
    """Return the end of an error message that offers the nearest names, or nothing."""
    from rapidfuzz import fuzz, process, utils

    def likeness(one: str, other: str, **_: object) -> float:
        # The second score finds "ljspeech" in a whole name; the first ranks typing slips.
        return (fuzz.ratio(one, other) + fuzz.partial_ratio(one, other)) / 2

    # All names end alike, so those of other languages would seem near.
    names = sorted(names)
    if language := language_of_name(wanted):
        names = [n for n in names if family(language_of_name(n) or "") == family(language)] or names
    near = process.extract(wanted, names, scorer=likeness, processor=utils.default_process, limit=3)
    offered = [name for name, score, _ in near if score >= max(60, near[0][1] - 8)]
    return f"; did you mean {' or '.join(offered)}?" if offered else ""
