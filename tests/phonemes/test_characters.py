import pytest
from piper.phoneme_ids import phonemes_to_ids

from piperprep import prepare
from piperprep.phonemes.alphabet import Alphabet
from piperprep.phonemes.characters import to_characters
from piperprep.phonemes.ids import to_ids
from piperprep.phonemes.transcription import transcribe

SMALL = "_^$ ,.abcdefghijklmnopqrstuvwxyz"
IDS = {symbol: [number] for number, symbol in enumerate(SMALL)}


@pytest.mark.parametrize(
    ("spoken", "more", "given"),
    [
        ("Hello World", "", "hello world"),
        ("Hello World", "H", "Hello world"),
        ("Été", "\u0301", "e\u0301te\u0301"),
        ("Été", "é", "été"),
        ("Été", "", "ete"),
        ("Straße Ærø", "", "strasse aero"),
        ('"well-known; yes?"', "", "well known, yes."),
        ("it's", "’", "it’s"),
        ("it's $^_", "", "its "),
        ("plan A- is", "-", "plan a is"),
    ],
)
def test_a_voice_gets_the_nearest_characters_that_it_has(spoken, more, given):
    assert "".join(to_characters(spoken, SMALL + more)) == given


def test_ids_are_those_that_piper_gives():
    alphabet = Alphabet("en", "text", IDS)
    (segment,) = prepare("It cost $2, Sam.").segments
    sounds = transcribe(segment, alphabet, "en-US")
    assert [sounds.phonemes(i) for i in range(4)] == ["it", "cost", "two dollars", "sam"]
    theirs = phonemes_to_ids(list("it cost two dollars, sam."), IDS)
    assert list(to_ids(sounds.symbols, alphabet).values) == theirs


def test_a_character_voice_speaks_and_times_words(recast, timed_words, caplog):
    text = "“Dr. Lee” paid $5 for λόγος; Café NOIR!\n\nλόγος"
    speech = recast(phoneme_type="text", phoneme_id_map=IDS).speak(text)
    assert timed_words(speech) == text.split()
    assert caplog.text.count("lacks some greek characters") == 1
