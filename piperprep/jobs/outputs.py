"""The one path from parts to files: audio and its captions, all whole or none at all."""

from __future__ import annotations

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING, BinaryIO

from piperprep.audio.formats import audio_writer
from piperprep.audio.wav import stream_wav
from piperprep.captions.cues import CueStyle
from piperprep.captions.formats import DEFAULT_CAPTIONS, caption_formats, write_captions
from piperprep.errors import OutputError, SettingError
from piperprep.files import atomic, writing
from piperprep.speech.timed import Part, TimedSegment, Transcript

if TYPE_CHECKING:
    from piperprep.speech.timed import Samples


@dataclass(frozen=True)
class Outputs:
    """Where a recording goes."""

    audio: Path
    """Caption files are named after it."""
    captions: str | Sequence[str] = DEFAULT_CAPTIONS
    style: CueStyle = field(default_factory=CueStyle)
    pipe: BinaryIO | None = None
    """Takes the audio, as WAV, instead of the file."""
    dry_run: bool = False
    """Write the captions alone."""

    @property
    def caption_files(self) -> dict[str, Path]:
        return {name: self.audio.with_suffix(f".{name}") for name in caption_formats(self.captions)}

    @property
    def files(self) -> list[Path]:
        audio = [] if self.pipe or self.dry_run else [self.audio]
        return [*audio, *self.caption_files.values()]

    def check(self, inputs: Iterable[Path] = ()) -> None:
        """Refuse, before any work is done, what cannot be written or would replace an input."""
        audio_writer(self.audio)
        sources = [source for source in inputs if source.exists()]
        for path in self.files:
            with writing(path):
                if path.is_dir():
                    raise OutputError(f"{path}: cannot write: it is a folder")
                if path.exists() and any(map(path.samefile, sources)):
                    raise SettingError(f"{path}: this output would overwrite the input; use -o")


@dataclass(frozen=True)
class Recording:
    """What was written."""

    files: tuple[Path, ...]
    duration: float


def write_outputs(
    outputs: Outputs, parts: Iterable[Part], *, voice: str, language: str, sample_rate: int
) -> Recording:
    outputs.check()
    with ExitStack() as stack:
        temporary = {path: stack.enter_context(atomic(path)) for path in outputs.files}
        with writing("standard output" if outputs.pipe else outputs.audio):
            spool = _Spool(stack.enter_context(tempfile.TemporaryFile()))
            audio = spool.audio_of(parts)
            if outputs.dry_run:
                for _ in audio:
                    pass
            elif outputs.pipe:
                stream_wav(outputs.pipe, audio, sample_rate)
            else:
                audio_writer(outputs.audio)(temporary[outputs.audio], audio, sample_rate)
        transcript = Transcript(voice, language, sample_rate, spool.duration, spool)
        for name, path in outputs.caption_files.items():
            with writing(path):
                write_captions(temporary[path], name, transcript, outputs.style)
    return Recording(tuple(outputs.files), spool.duration)


class _Spool:
    """Keeps the timed segments on disk while audio is written, so that memory stays flat."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0
        self.duration = 0.0

    def audio_of(self, parts: Iterable[Part]) -> Iterator[Samples]:
        for part in parts:
            if part.segment:
                pickle.dump(part.segment, self._file)
                self._count += 1
                self.duration = part.segment.end
            yield part.audio

    def __iter__(self) -> Iterator[TimedSegment]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
