"""Lay a script's segments end to end, with exact silences between them."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

import numpy as np

from piperprep.errors import InputError
from piperprep.speech.clip import Clip, Interval
from piperprep.speech.joins import FULL_SCALE
from piperprep.speech.scheduling import Workers
from piperprep.speech.synthesis import Synthesiser
from piperprep.speech.timed import Part, TimedSegment, TimedWord
from piperprep.text.preparing import Script
from piperprep.text.script import Segment


def narrate(
    script: Script,
    synthesiser: Synthesiser,
    *,
    dry_run: bool = False,
    workers: Workers | None = None,
    first_sample: int = 0,
) -> Generator[Part, None, None]:
    """Yield the audio in order. A dry run gives silence, with the times that speech would have.

    Without shared `workers` it has its own, and hurries its first samples out for a listener.
    """
    rate, settings = synthesiser.config.sample_rate, synthesiser.settings
    coverage = synthesiser.coverage(script.language.tag)
    coverage.check(script.lexicon)
    # Times come from whole samples, so they cannot drift.
    position = segment_start = first_sample
    pause = 0
    with ExitStack() as stack:
        tasks = _tasks(script, synthesiser, dry_run, hurry=not workers)
        workers = workers or stack.enter_context(closing(Workers(settings.cores)))
        clips = stack.enter_context(closing(workers.in_order(tasks)))
        for segment, clip in clips:
            if clip.times is None and not clip.samples.size:
                continue
            audio = np.zeros(pause + len(clip.samples), np.float32)
            np.multiply(clip.samples, 1 / FULL_SCALE, out=audio[pause:], dtype=np.float32)
            start, position, pause = position, position + len(audio), 0
            timed = None
            if clip.times is not None:
                timed = _timed(segment, clip.times, range(segment_start, position), rate)
                timed = replace(timed, unsaid=tuple(coverage.unsaid(segment)))
                pause = round(settings.pause_after(segment.break_) * rate)
                segment_start = position + pause
            yield Part(audio, rate, start / rate, timed)
    if position == first_sample:
        raise InputError(f"{script.document.name}: nothing to say: it has no words")


def _tasks(
    script: Script, synthesiser: Synthesiser, dry_run: bool, hurry: bool
) -> Iterator[Callable[[], Iterable[tuple[Segment, Clip]]]]:
    def run(segment: Segment, early: bool) -> Iterator[tuple[Segment, Clip]]:
        if dry_run:
            clips = synthesiser.rehearse(segment, script.language.tag)
        else:
            clips = synthesiser.render(segment, script.language.tag, early=early)
        return ((segment, clip) for clip in clips)

    for index, segment in enumerate(script):
        yield partial(run, segment, early=hurry and not index)


def _timed(segment: Segment, times: list[Interval], place: range, rate: int) -> TimedSegment:
    def seconds(offset: int) -> float:
        # Rounded down, so that no time lies past the end of the audio.
        return (place.start + offset) * 1000 // rate / 1000

    words = tuple(
        TimedWord(w.text, w.spoken, w.span, seconds(start), seconds(end), w.before, w.after, w.tied)
        for w, (start, end) in zip(segment.words, times, strict=True)
    )
    return TimedSegment(seconds(0), seconds(len(place)), segment.break_, words)
