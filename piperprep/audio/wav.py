"""16-bit mono WAV, to a file of any length or to a pipe. libsndfile can write neither."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from piperprep.speech.joins import FULL_SCALE

if TYPE_CHECKING:
    from piperprep.speech.timed import Samples

LARGEST_RIFF = 0xFFFFFFFF
_UNKNOWN = 0xFFFFFFFF
_DS64 = struct.Struct("<QQQI")


def write_wav(path: Path, audio: Iterable[Samples], sample_rate: int) -> None:
    """Write plain WAV, or RF64 (EBU Tech 3306) if the audio outgrows WAV's 32-bit sizes."""
    with path.open("wb") as file:
        file.write(_file_header(sample_rate, 0))
        size = sum(file.write(_pcm(samples)) for samples in audio)
        file.seek(0)
        file.write(_file_header(sample_rate, size))


def stream_wav(stream: BinaryIO, audio: Iterable[Samples], sample_rate: int) -> None:
    """Write WAV of unknown length, which players read to its end."""
    header = _header(b"RIFF", _UNKNOWN, b"", sample_rate, _UNKNOWN)
    for samples in audio:
        stream.write(header + _pcm(samples))
        stream.flush()
        header = b""


def _pcm(samples: Samples) -> bytes:
    return (
        np.clip(np.rint(samples * FULL_SCALE), -FULL_SCALE, FULL_SCALE - 1).astype("<i2").tobytes()
    )


def _file_header(sample_rate: int, size: int) -> bytes:
    # The JUNK chunk keeps room for the 64-bit sizes.
    junk = _chunk(b"JUNK", bytes(_DS64.size))
    riff_size = len(_header(b"", 0, junk, sample_rate, 0)) - 8 + size
    if riff_size < LARGEST_RIFF:
        return _header(b"RIFF", riff_size, junk, sample_rate, size)
    sizes = _chunk(b"ds64", _DS64.pack(riff_size, size, size // 2, 0))
    return _header(b"RF64", _UNKNOWN, sizes, sample_rate, _UNKNOWN)


def _header(kind: bytes, riff_size: int, first: bytes, sample_rate: int, size: int) -> bytes:
    layout = _chunk(b"fmt ", struct.pack("<HHIIHH", 1, 1, sample_rate, 2 * sample_rate, 2, 16))
    opening = struct.pack("<4sI4s", kind, riff_size, b"WAVE")
    return opening + first + layout + struct.pack("<4sI", b"data", size)


def _chunk(name: bytes, content: bytes) -> bytes:
    return struct.pack("<4sI", name, len(content)) + content
