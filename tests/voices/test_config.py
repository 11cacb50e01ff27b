from pathlib import Path

import pytest

from piperprep.errors import SettingError, VoiceError
from piperprep.voices.config import read_config


def test_missing_keys_have_pipers_defaults(tiny):
    config = read_config(tiny())
    assert (config.noise_scale, config.length_scale, config.noise_w) == (0.667, 1, 0.8)
    assert (config.hop_length, config.alphabet.phoneme_type) == (256, "espeak")


def test_every_key_that_changes_synthesis_is_read(tiny):
    config = read_config(
        tiny(
            inference={"noise_scale": 0.1, "length_scale": 1.2, "noise_w": 0.3},
            hop_length=512,
            phoneme_type="text",
            vowel_clusters=[["a", "ɪ"]],
            phoneme_id_map={"aɪ": [4, 5]},
            num_speakers=3,
            default_speaker_id=2,
        )
    )
    assert (config.noise_scale, config.length_scale, config.noise_w) == (0.1, 1.2, 0.3)
    assert (config.hop_length, config.sample_rate, config.speaker_id(None)) == (512, 16000, 2)
    assert config.alphabet.phoneme_type == "text"
    assert config.alphabet.vowel_clusters == {("a", "ɪ")}
    assert config.alphabet.ids == {"aɪ": (4, 5)}


@pytest.mark.parametrize(
    ("keys", "language"),
    [
        ({"language": {"code": "en_US"}, "espeak": {"voice": "en"}}, "en-US"),
        ({"espeak": {"voice": "en"}}, "en-GB"),
        ({"espeak": {"voice": "en-gb-x-rp"}}, "en-GB"),
        ({"espeak": {"voice": "pt-br"}}, "pt-BR"),
        ({"espeak": {"voice": "cmn"}}, "zh"),
    ],
)
def test_language_is_the_locale_or_else_espeaks(tiny, keys, language):
    assert read_config(tiny(**keys)).language == language


@pytest.mark.parametrize(
    ("speaker", "number"), [("Ana", 1), ("ana", 1), (2, 2), ("1", 1), ("0", 2)]
)
def test_speaker_by_name_or_number(tiny, speaker, number):
    config = read_config(tiny(num_speakers=3, speaker_id_map={"Ana": 1, "0": 2}))
    assert config.speaker_id(speaker) == number


@pytest.mark.parametrize("speaker", [3, -1, "-1", "", "Anna"])
def test_unknown_speaker_is_told_the_choices(tiny, speaker):
    config = read_config(tiny(num_speakers=3, speaker_id_map={"Ana": 1}))
    with pytest.raises(SettingError, match=r"0 to 2 or a name \(Ana\)"):
        config.speaker_id(speaker)


def test_voice_of_one_speaker_refuses_a_second(tiny):
    with pytest.raises(SettingError, match="only one speaker"):
        read_config(tiny()).speaker_id(1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_config_saved_by_a_windows_editor(tiny, encoding):
    model = tiny()
    expected, path = read_config(model), Path(f"{model}.json")
    path.write_text(path.read_text(), encoding)
    assert read_config(model) == expected


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\x00\xfe", b'{"espeak": 1}'])
def test_damaged_config_is_named(tiny, content):
    model = tiny()
    Path(f"{model}.json").write_bytes(content)
    with pytest.raises(VoiceError, match=r"onnx\.json: not a Piper voice config"):
        read_config(model)
