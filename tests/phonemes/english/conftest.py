import pytest

import piperprep
from piperprep.phonemes.alphabet import Alphabet
from piperprep.phonemes.transcription import transcribe


@pytest.fixture
def sounds():
    """Give the phonemes of each written word of a text, as a voice gets them."""

    def sounds(text, language, espeak_voice):
        found = []
        for segment in piperprep.prepare(text, lang=language).segments:
            transcription = transcribe(segment, Alphabet(espeak_voice), language)
            found += map(transcription.phonemes, range(len(segment.words)))
        return found

    return sounds


@pytest.fixture
def marked_sound(sounds):
    """Give the phonemes of the word after the asterisk."""

    def marked_sound(text, language, espeak_voice):
        index = next(i for i, word in enumerate(text.split()) if "*" in word)
        return sounds(text.replace("*", ""), language, espeak_voice)[index]

    return marked_sound
