from dataclasses import replace
from unittest.mock import Mock

import pytest
from piper.phoneme_ids import phonemes_to_ids
from piper.phonemize_espeak import EspeakPhonemizer

from piperprep import prepare
from piperprep.phonemes import espeak
from piperprep.phonemes.alignment import assign_symbols
from piperprep.phonemes.alphabet import Alphabet
from piperprep.phonemes.ids import to_ids
from piperprep.phonemes.transcription import transcribe

BRITISH = Alphabet("en")


def transcribed(text, alphabet=BRITISH, lang="en-GB"):
    (segment,) = prepare(text, lang).segments
    return transcribe(segment, alphabet, lang)


def phonemes(*arguments):
    sounds = transcribed(*arguments)
    return [sounds.phonemes(i) for i in range(len(sounds.words))]


def test_ids_are_those_that_piper_gives(voice):
    text = "The cat sat, for the most part, on a mat."
    (theirs,) = EspeakPhonemizer().phonemize("en", text)
    alphabet = voice.config.alphabet
    ours = to_ids(transcribed(text).symbols, alphabet)
    assert list(ours.values) == phonemes_to_ids(theirs, alphabet.ids)


def test_merged_words_are_parted():
    assert "fəðɪ" in "".join(transcribed("Wait for the end of the day.").symbols)
    assert phonemes("Wait for the end of the day.")[1:] == ["fə", "ðɪ", "ˈɛnd", "ɒv", "ðə", "dˈeɪ"]


def test_an_expanded_word_keeps_all_its_sounds():
    symbols = list("ab cd ef gh, ij")
    assert assign_symbols(symbols, ["ab", "cd ef gh", "ij"]) == [
        range(2),
        range(3, 11),
        range(13, 15),
    ]


def test_every_word_gets_a_symbol_however_unlike_its_lone_form():
    assert assign_symbols(list("abc"), ["xxxxxxxx", "y", "z"]) == [
        range(i, i + 1) for i in range(3)
    ]


def test_a_silent_word_takes_none_from_its_neighbours():
    assert assign_symbols(list("ab cd"), ["ab", "", "cd"]) == [range(2), range(2, 2), range(3, 5)]


def test_double_brackets_are_text():
    assert transcribed("Say [[cat]], ok.") == transcribed("Say cat, ok.")


@pytest.mark.parametrize("dots", ["...", "…"])
def test_an_ellipsis_is_a_pause_and_never_the_word_dot(dots):
    assert "".join(transcribed(f"I saw{dots}").symbols) == "aɪ sˈɔː,"
    assert phonemes("Hello.") == ["həlˈəʊ"]


def test_vowel_clusters_become_one_symbol():
    alphabet = replace(BRITISH, vowel_clusters=frozenset({("a", "ɪ")}))
    assert transcribed("Fine night.", alphabet).symbols.count("aɪ") == 2


def test_a_character_voice_gets_decomposed_letters():
    assert phonemes("Café noir.", Alphabet("fr", "text"), "fr") == ["Cafe\u0301", "noir"]


def test_the_phoneme_table_is_loaded_again_after_piper_has_freed_it(monkeypatch):
    before = espeak.clauses("At dawn.", "en")
    EspeakPhonemizer()
    monkeypatch.setattr(
        espeak._bridge(), "set_voice", spy := Mock(wraps=espeak._bridge().set_voice)
    )
    assert espeak.clauses("At dawn.", "en") == before
    assert len({call.args for call in spy.call_args_list}) == 2
