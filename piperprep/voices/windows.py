"""Run a convolutional stage over a long signal in windows, with the result of running it whole."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from piperprep.voices.runtime import Floats


@dataclass(frozen=True)
class Stage:
    """A graph from [time, channels] to [time * rate, other channels], and how to window it."""

    file: str
    rate: int
    reach: int
    """How many input rows an output depends on, on each side."""
    window: int
    """The most input rows to compute at once, besides those within reach."""


def in_windows(
    compute: Callable[[Floats], Floats], stage: Stage, pieces: Iterator[Floats], length: int
) -> Iterator[Floats]:
    """Yield `compute` of the `length` rows that `pieces` add up to, taking them only as needed.

    Windows overlap by the stage's reach, and the overlap is dropped. At the signal's two ends there
    is none, so every layer pads with zeros just where it does for the whole signal.
    """
    count = math.ceil(length / stage.window)
    held, held_from = next(pieces), 0
    for number in range(count):
        start, end = length * number // count, length * (number + 1) // count
        first, last = max(0, start - stage.reach), min(length, end + stage.reach)
        held, held_from = held[first - held_from :], first
        while len(held) < last - first:
            held = np.concatenate([held, next(pieces)])
        computed = compute(held[: last - first])
        yield computed[(start - first) * stage.rate : (end - first) * stage.rate]
