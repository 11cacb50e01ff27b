"""Corrects espeak-ng's English."""

from collections.abc import Sequence

from piperprep.phonemes.english.american import american_forms
from piperprep.phonemes.english.symbols import BRITISH_VOICES, replace_word


def pronounce(
    words: Sequence[str], sounds: Sequence[str], *, language: str, espeak_voice: str
) -> dict[int, str]:
    """Return new IPA for those of a segment's words that espeak-ng's `sounds` get wrong."""
    if language != "en-US" or espeak_voice not in BRITISH_VOICES:
        return {}
    forms = american_forms()
    keys = (word.lower().strip("\"'.,;:!?") for word in words)
    return {i: replace_word(sounds[i], forms[key][1]) for i, key in enumerate(keys) if key in forms}
