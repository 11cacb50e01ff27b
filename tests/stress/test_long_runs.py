"""Faults that other tools are known for, and that only show in a whole run."""

import json
import tracemalloc
import wave
from itertools import pairwise

import numpy as np
import pytest
import srt

from piperprep import prepare

pytestmark = pytest.mark.usefixtures("voice")


def cues_of(path):
    return list(srt.parse(path.read_text(encoding="utf-8")))


def seconds_of(path):
    with wave.open(str(path)) as audio:
        return audio.getnframes() / audio.getframerate()


def test_thousands_of_sentences_neither_drift_nor_fill_memory(voice, tmp_path):
    """The store makes the one sentence once, so only the bookkeeping is repeated."""
    tracemalloc.start()
    try:
        voice.record("Go.\n\n" * 2000, tmp_path / "a.wav", pause=0.0123, resume=True, jobs=1)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < (tmp_path / "a.wav").stat().st_size / 4
    cues = cues_of(tmp_path / "a.srt")
    assert [cue.index for cue in cues] == list(range(1, len(cues) + 1))
    assert all(a.start < a.end <= b.start for a, b in pairwise(cues))
    assert cues[-1].end.total_seconds() == pytest.approx(seconds_of(tmp_path / "a.wav"), abs=0.001)
    (tmp_path / "a.wav").unlink()


@pytest.mark.parametrize(("pause", "gaps"), [(0, [0.3, 0, 0.3]), (0.5, [1, 0.5, 1])])
def test_the_command_sets_the_gaps_and_paragraphs_get_longer_ones(run, tmp_path, pause, gaps):
    text = "Title\n\nOne. Two.\n\nThree."
    run("speak", "--text", text, "-o", "a.wav", "--pause", pause, "--captions", "json")
    segments = json.loads((tmp_path / "a.json").read_bytes())["segments"]
    found = [b["start"] - a["end"] for a, b in pairwise(segments)]
    assert found == pytest.approx(gaps, abs=0.002)


def test_both_ways_to_type_an_ellipsis_sound_the_same(voice):
    typed, sign = (voice.speak(text).audio for text in ("I saw... nothing.", "I saw… nothing."))
    assert np.array_equal(typed, sign)
    assert "dot" not in prepare("I saw... nothing.").spoken


@pytest.mark.parametrize("speed", [0.8, 1.5])
def test_cues_show_the_written_text_and_end_with_the_audio_at_any_speed(voice, tmp_path, speed):
    voice.speak('"Well, it\'s $5!"', speed=speed).save(tmp_path / "a.wav")
    (cue,) = cues_of(tmp_path / "a.srt")
    assert cue.content == '"Well, it\'s $5!"'
    assert 0 <= seconds_of(tmp_path / "a.wav") - cue.end.total_seconds() < 0.01


def test_each_word_of_a_one_word_sentence_is_audible(voice):
    speech = voice.speak("Oh. Hm. Go.")
    for word in speech.words:
        start, end = (round(time * speech.sample_rate) for time in (word.start, word.end))
        assert word.end - word.start > 0.1 and speech.audio[start:end].std() > 0.01
