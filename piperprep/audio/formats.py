"""The audio formats, by file extension."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from piperprep.audio.compressed import write_compressed
from piperprep.audio.wav import write_wav
from piperprep.errors import SettingError

if TYPE_CHECKING:
    from piperprep.speech.timed import Samples

    AudioWriter = Callable[[Path, Iterable[Samples], int], None]

WRITERS: dict[str, AudioWriter] = {
    ".wav": write_wav,
    ".flac": partial(write_compressed, container="FLAC", codec="PCM_16"),
    ".mp3": partial(write_compressed, container="MP3", codec="MPEG_LAYER_III"),
    ".ogg": partial(write_compressed, container="OGG", codec="VORBIS"),
    ".opus": partial(write_compressed, container="OGG", codec="OPUS"),
}


def audio_writer(path: Path) -> AudioWriter:
    if writer := WRITERS.get(path.suffix.lower()):
        return writer
    raise SettingError(f"{path}: an audio file's name must end in one of {', '.join(WRITERS)}")
