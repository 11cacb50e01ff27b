import json
import random
import resource
import signal
import subprocess
import time

import numpy as np
import pytest
import soundfile
import srt
import webvtt

pytestmark = pytest.mark.usefixtures("voice")

LONG = "The tide came in and the tide went out again. " * 250


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_file_gives_audio_and_captions_named_after_it(run, example, tmp_path):
    assert run("speak", example).returncode == 0
    assert names(tmp_path) == ["lighthouse.srt", "lighthouse.vtt", "lighthouse.wav"]
    cues = list(srt.parse((tmp_path / "lighthouse.srt").read_text(encoding="utf-8")))
    assert [cue.content for cue in cues] == [
        c.text for c in webvtt.read(tmp_path / "lighthouse.vtt")
    ]
    written = example.read_text(encoding="utf-8").replace("\n- ", " ")
    assert " ".join(cue.content for cue in cues).split() == written.split()
    duration = soundfile.info(tmp_path / "lighthouse.wav").duration
    assert cues[-1].end.total_seconds() == pytest.approx(duration, abs=0.001)


def test_the_word_file_points_into_the_input(run, tmp_path):
    text = "Café\r\n\r\nIt costs $5.50."
    (tmp_path / "a.txt").write_bytes(text.encode("utf-8-sig"))
    run("speak", "a.txt", "--captions", "json")
    found = json.loads((tmp_path / "a.json").read_bytes())
    words = [word for segment in found["segments"] for word in segment["words"]]
    assert [text[slice(*word["span"])] for word in words] == text.split()
    assert words[-1]["spoken"] == "five dollars and fifty cents."
    assert (found["format"], found["language"], found["sample_rate"]) == (1, "en-US", 22050)
    assert found["duration"] == words[-1]["end"]


def test_a_pipe_gets_the_samples_of_the_api(run, voice, tmp_path):
    text = "One thing. Two things. Three."
    piped = run("speak", "-", "-o", "-", "--speed", 1.2, stdin=text.encode()).stdout
    assert piped.startswith(b"RIFF") and not names(tmp_path)
    assert np.array_equal(
        np.frombuffer(piped[44:], "<i2") / 32768, voice.speak(text, speed=1.2).audio
    )


def test_a_dry_run_gives_the_times_without_the_audio(run, voice, example, tmp_path):
    assert "About 0:00:" in run("speak", example, "--dry-run", "--captions", "json").stderr
    assert names(tmp_path) == ["lighthouse.json"]
    planned = json.loads((tmp_path / "lighthouse.json").read_bytes())["segments"]
    real = voice.speak(example.read_text(encoding="utf-8")).segments
    for plan, segment in zip(planned, real, strict=True):
        assert plan["end"] - plan["start"] == pytest.approx(segment.end - segment.start, abs=0.15)
        starts = np.array([word["start"] for word in plan["words"]]) - plan["start"]
        assert np.abs(starts + segment.start - [w.start for w in segment.words]).mean() < 0.05


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["empty.txt"], 1, "empty.txt: nothing to say"),
        (["--text", "?! ..."], 1, "nothing to say"),
        (["binary.txt"], 1, "binary.txt: not a text file"),
        (["missing.txt"], 1, "missing.txt: cannot read"),
        (["a.txt", "-v", "missing.onnx"], 1, "missing.onnx"),
        (["a.txt", "-o", "a.txt/a.wav"], 1, "a.txt/a.wav: cannot write"),
        (["a.txt", "--sped", "2"], 2, "--speed"),
        (["a.txt", "--speed", "nan"], 2, "speed must be from"),
        (["a.txt", "--speaker", "Ann"], 2, "only one speaker"),
        (["a.txt", "--captions", "sub"], 2, "no caption format 'sub'"),
        (["a.txt", "-o", "a.doc"], 2, "a.doc"),
        (["a.txt", "--text", "Hi"], 2, "not both"),
        (["a.wav"], 2, "would overwrite the input"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(run, tmp_path, arguments, status, message):
    files = {"a.txt": b"Hi.", "a.wav": b"Hi.", "empty.txt": b""}
    files["binary.txt"] = random.Random(0).randbytes(2000)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    done = run("speak", *arguments)
    assert done.returncode == status
    assert message in done.stderr and done.stderr.count("\n") == 1
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.mp3", "a.ogg"])
def test_a_full_disk_leaves_the_earlier_output(run, tmp_path, name):
    (tmp_path / name).write_bytes(b"earlier")
    done = run(
        *("speak", "--text", LONG[:460], "-o", name),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert done.returncode == 1
    assert f"{name}: cannot write" in done.stderr and done.stderr.count("\n") == 1
    assert names(tmp_path) == [name] and (tmp_path / name).read_bytes() == b"earlier"


def test_ctrl_c_leaves_nothing(command, tmp_path):
    process = subprocess.Popen(
        [*command, "speak", "--text", LONG], cwd=tmp_path, stderr=subprocess.PIPE
    )
    while process.poll() is None and not any(p.stat().st_size for p in tmp_path.iterdir()):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1] == b"piperprep: interrupted\n"
    assert process.returncode == 130 and not names(tmp_path)


def test_a_closed_pipe_ends_the_run_quietly(command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "speak", "--text", LONG, "-o", "-"], **pipes) as process:
        assert process.stdout.read(4) == b"RIFF"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1
