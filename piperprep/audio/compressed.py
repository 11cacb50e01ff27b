"""FLAC, MP3, Ogg Vorbis and Opus, through libsndfile."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from piperprep.speech.timed import Samples

_OPUS_RATES = (8_000, 12_000, 16_000, 24_000, 48_000)
_BLOCK = 16_384
"""libsndfile's Vorbis encoder overflows the stack on long writes."""


def write_compressed(
    path: Path, audio: Iterable[Samples], sample_rate: int, *, container: str, codec: str
) -> None:
    import soundfile

    rate = sample_rate
    if codec == "OPUS":
        rate = next((r for r in _OPUS_RATES if r >= sample_rate), _OPUS_RATES[-1])
    # Players seek exactly only in MP3 of constant bit rate, and captions must stay in step.
    mp3 = {"bitrate_mode": "CONSTANT", "compression_level": 0.6} if container == "MP3" else {}
    try:
        with soundfile.SoundFile(path, "w", rate, 1, codec, format=container, **mp3) as file:
            for samples in resampled(audio, sample_rate, rate):
                for start in range(0, len(samples), _BLOCK):
                    file.write(samples[start : start + _BLOCK])
    except soundfile.LibsndfileError as error:
        raise OSError(error.error_string) from error


def resampled(audio: Iterable[Samples], from_rate: int, to_rate: int) -> Iterator[Samples]:
    if from_rate == to_rate:
        yield from audio
        return
    import soxr

    stream = soxr.ResampleStream(from_rate, to_rate, 1)
    yield from map(stream.resample_chunk, audio)
    yield stream.resample_chunk(np.zeros(0, np.float32), last=True)
