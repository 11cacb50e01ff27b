from dataclasses import replace

import pytest
from piper.phoneme_ids import phonemes_to_ids
from piper.phonemize_espeak import EspeakPhonemizer

from piperprep import prepare
from piperprep.phonemes.alphabet import Alphabet
from piperprep.phonemes.ids import to_ids
from piperprep.phonemes.transcription import transcribe


@pytest.mark.parametrize(("lang", "espeak_voice"), [("es-ES", "es"), ("es-MX", "es-419")])
def test_ids_are_those_that_piper_gives_for_the_words(voice, lang, espeak_voice):
    alphabet = replace(voice.config.alphabet, espeak_voice=espeak_voice)
    (segment,) = prepare("¿Vio la Sra. Paz 21 cigüeñas en el siglo XXI?", lang).segments
    (theirs,) = EspeakPhonemizer().phonemize(
        espeak_voice, "¿Vio la señora Paz veintiuna cigüeñas en el siglo veintiuno?"
    )
    ours = to_ids(transcribe(segment, alphabet, lang).symbols, alphabet)
    assert list(ours.values) == phonemes_to_ids(theirs, alphabet.ids)


@pytest.mark.parametrize(("acronym", "sounds"), [("ADN", "aðeene"), ("UE", "ue"), ("ONU", "onu")])
def test_acronyms_are_spelled_or_said(acronym, sounds):
    (segment,) = prepare(acronym, "es").segments
    found = transcribe(segment, Alphabet("es"), "es").phonemes(0)
    assert found.translate(str.maketrans("ɛ", "e", "ˈˌ")) == sounds


def test_a_spanish_voice_reads_its_region_and_times_every_word(recast, timed_words, tmp_path):
    text = "—¿Cuánto es? —preguntó el Dr. Ruiz—. ¡Son $21.50 por 1/2 kg!"
    speech = recast(espeak={"voice": "es-419"}, language={"code": "es_MX"}).speak(text)
    assert " ".join(timed_words(speech)) == text
    price = next(word for word in speech.words if word.text == "$21.50")
    assert price.spoken == "veintiún pesos con cincuenta centavos"
    assert price.end - price.start > 1
    speech.save(tmp_path / "cuento.wav")
    assert "$21.50" in (tmp_path / "cuento.srt").read_text(encoding="utf-8")
