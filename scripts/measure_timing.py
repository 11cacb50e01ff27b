"""Measure word times against pocketsphinx's forced alignment of the same audio.

Example: python -m scripts.measure_timing book.txt --sentences 150
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import regex
import soxr
from numpy.typing import NDArray
from pocketsphinx import Decoder

import piperprep

VOICES = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"]
_ALIGNER_RATE, _FRAMES_A_SECOND = 16_000, 100
_MARGIN = 0.3
"""The aligner expects silence at both ends."""


def timing_errors(voice: piperprep.Voice, texts: Iterable[str]) -> NDArray[np.float64]:
    """Return, in ms, how late each word's start and end are. Skip texts with unknown words."""
    aligner = Decoder(samprate=_ALIGNER_RATE, lm=None, bestpath=False, loglevel="FATAL")
    errors = []
    for text in texts:
        speech = voice.speak(text)
        words = [word for word in speech.words if word.spoken]
        spoken = [regex.findall(r"\w+(?:'\w+)*", word.spoken.lower()) for word in words]
        names = [name for word in spoken for name in word]
        if not all(spoken) or not all(map(aligner.lookup_word, names)):
            continue
        aligned = _align(aligner, speech, names)
        if len(aligned) != len(names):
            continue
        first = 0
        for word, own in zip(words, spoken, strict=True):
            start, end = aligned[first][0], aligned[first + len(own) - 1][1]
            errors.append((word.start - start, word.end - end))
            first += len(own)
    return np.multiply(errors, 1000, dtype=np.float64)


def _align(
    aligner: Decoder, speech: piperprep.Speech, names: list[str]
) -> list[tuple[float, float]]:
    padded = np.pad(speech.audio, round(_MARGIN * speech.sample_rate))
    samples = soxr.resample(padded, speech.sample_rate, _ALIGNER_RATE)
    aligner.set_align_text(" ".join(names))
    aligner.start_utt()
    aligner.process_raw((samples * 32767).astype(np.int16).tobytes(), full_utt=True)
    aligner.end_utt()
    return [
        (s.start_frame / _FRAMES_A_SECOND - _MARGIN, (s.end_frame + 1) / _FRAMES_A_SECOND - _MARGIN)
        for s in aligner.seg() or ()
        if s.word[0] not in "<[("
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="an English document")
    parser.add_argument("--sentences", type=int, default=100, help="taken evenly from all of it")
    parser.add_argument("--voice", action="append")
    arguments = parser.parse_args()

    sentences = piperprep.prepare(piperprep.read_document(arguments.text)).sentences
    texts = [
        "".join(w.before + w.text + w.after for segment in s.segments for w in segment.words)
        for s in sentences[:: max(1, len(sentences) // arguments.sentences)]
    ]
    print("| voice | words | starts | ends | within 50 ms |\n| --- | --- | --- | --- | --- |")
    for name in arguments.voice or VOICES:
        errors = np.abs(timing_errors(piperprep.load_voice(name), texts))
        starts, ends = errors.mean(axis=0)
        close = np.mean(errors <= 50)
        print(f"| {name} | {len(errors)} | {starts:.1f} ms | {ends:.1f} ms | {close:.0%} |")


if __name__ == "__main__":
    main()
