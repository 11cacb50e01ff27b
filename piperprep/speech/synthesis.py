"""Synthesise one segment."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from piperprep.phonemes.ids import Ids, to_ids
from piperprep.phonemes.transcription import Transcription, transcribe
from piperprep.speech.calibration import raw_loudness
from piperprep.speech.clip import Clip, Interval
from piperprep.speech.joins import Shaper
from piperprep.speech.settings import Settings
from piperprep.speech.store import SegmentStore
from piperprep.speech.word_times import Signal, time_words
from piperprep.text.script import Segment
from piperprep.voices.config import Controls, VoiceConfig
from piperprep.voices.model import Model, Plan

_NOISE_SHARE = 0.7
"""Less noise than a voice's config asks for gives steadier narration."""
_SOUND_VERSION = 1
"""Raise it when this stage makes other samples or times, so that stored ones are not used."""


@dataclass(frozen=True, slots=True)
class Request:
    """A segment as the voice takes it."""

    segment: Segment
    transcription: Transcription
    ids: Ids


class Synthesiser:
    """A voice with its settings. Any number of threads may use one at once."""

    def __init__(self, model: Model, config: VoiceConfig, settings: Settings) -> None:
        self.model, self.config, self.settings = model, config, settings
        self.store = SegmentStore() if settings.resume else None
        speaker = config.speaker_id(settings.speaker)
        self._controls = _controls(config, settings, speaker)
        own_loudness = raw_loudness(model, config, _controls(config, Settings(), speaker))
        self._shaper = Shaper(config.sample_rate, own_loudness, settings.loudness)

    def request(self, segment: Segment, language: str) -> Request:
        transcription = transcribe(segment, self.config.alphabet, language)
        return Request(segment, transcription, to_ids(transcription.symbols, self.config.alphabet))

    def render(self, request: Request, *, early: bool = False) -> Iterator[Clip]:
        """Yield the segment. With `early`, samples come as soon as they are settled."""
        key = self._key(request)
        if self.store and (stored := self.store.get(key)):
            yield stored
            return
        plan = self._plan(request)
        windows, given = [], 0
        for window in self.model.render(plan):
            windows.append(window)
            clip = self._shaper.settled(np.concatenate(windows)) if early else window[:0]
            # An empty clip still gives the scheduler a chance to stop the work.
            yield Clip(clip[given:].astype(np.int16))
            given = max(given, len(clip))
        raw = np.concatenate(windows)
        kept = self._shaper.audible(raw) or range(len(raw))
        levels = self._shaper.levels(raw)
        signal = Signal(
            self.config.sample_rate, self._id_starts(plan), kept, levels, self._shaper.window
        )
        samples = self._shaper.shape(raw[kept.start : kept.stop])
        times = self._times(request, signal)
        if self.store:
            self.store.put(key, Clip(samples, times))
        yield Clip(samples[given:], times)

    def rehearse(self, request: Request) -> Iterator[Clip]:
        """Yield silence as long as the segment will be, but for the trimming, with its times."""
        starts = self._id_starts(self._plan(request))
        # Trimming takes about the opening id, and the closing id with the mark's pad before it.
        kept = range(starts[1], starts[max(len(starts) - 3, 2)])
        times = self._times(request, Signal(self.config.sample_rate, starts, kept))
        yield Clip(np.zeros(len(kept), np.int16), times)

    def _key(self, request: Request) -> str:
        sound = (self.model.key, self._controls, self._shaper, self.settings.seed, request.ids)
        words = (request.transcription.words, [len(word.text) for word in request.segment.words])
        return hashlib.sha256(repr((_SOUND_VERSION, sound, words)).encode()).hexdigest()[:32]

    def _plan(self, request: Request) -> Plan:
        # Noise depends on the segment alone, so an edit elsewhere leaves its sound as it was.
        digest = hashlib.sha256(f"{self.settings.seed} {request.ids.values}".encode()).digest()
        return self.model.plan(request.ids.values, self._controls, int.from_bytes(digest[:8]))

    def _id_starts(self, plan: Plan) -> list[int]:
        return [0, *(np.cumsum(plan.frames) * self.config.hop_length).tolist()]

    def _times(self, request: Request, signal: Signal) -> list[Interval]:
        return time_words(request.segment.words, request.transcription, request.ids, signal)


def _controls(config: VoiceConfig, settings: Settings, speaker: int) -> Controls:
    return Controls(
        length_scale=config.length_scale / settings.speed,
        noise_scale=config.noise_scale * _NOISE_SHARE * settings.expressiveness,
        noise_w=config.noise_w * _NOISE_SHARE * settings.rhythm,
        speaker=speaker,
    )
