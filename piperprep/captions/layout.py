"""The cheapest way to set one sentence as cues and lines, by dynamic programming."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import NamedTuple

from piperprep.captions.breaks import Cost, break_costs
from piperprep.captions.style import CueStyle
from piperprep.speech.timed import TimedWord

Lines = tuple[Sequence[TimedWord], ...]

# On the scale of breaks.Cost.
_CUE_COST, _ORPHAN_COST, _SHORT_COST, _IMBALANCE_COST = 2.5, 40.0, 8.0, 2.0
_LINE_BREAK_SHARE = 0.55
"""A line break matters less than a cue break."""
_POOR_WRAP = _LINE_BREAK_SHARE * Cost.INSIDE_PHRASE
"""A sentence that would fit one cue may take two rather than be wrapped so badly."""


class _Wrap(NamedTuple):
    cost: float
    borders: tuple[int, ...]
    """The index of each line's first word, and then the end."""


_NO_FIT = _Wrap(inf, ())


class Layout:
    def __init__(self, words: Sequence[TimedWord], language: str, style: CueStyle) -> None:
        self._words, self._language, self._style = words, language, style
        self._length = style.line_length_in(language)
        self._most_words = style.words_per_cue or len(words)
        self._wraps: dict[tuple[int, int, int], _Wrap] = {}
        # A word longer than a line counts as a full line, and so gets one to itself.
        self._starts, self._ends = [0], [0]
        for word in words:
            width = len(word.shown.rstrip())
            self._ends.append(self._starts[-1] + min(width, self._length))
            self._starts.append(self._ends[-1] + len(word.shown) - width)

    @cached_property
    def _costs(self) -> list[float]:
        return break_costs(self._words, self._language)

    def fits_one_cue(self) -> bool:
        count = len(self._words)
        if not self._may_share_cue(0, count):
            return False
        return self._wrap(0, count, self._style.lines).cost < _POOR_WRAP

    def cues(self) -> list[Lines]:
        end = len(self._words)
        if self.fits_one_cue():
            return [self._lines(self._wrap(0, end, self._style.lines))]
        best = [_Wrap(0.0, ())]
        for last in range(1, end + 1):
            best.append(self._best_cue_before(last, best))
            self._wraps.clear()
        cues = []
        while end:
            cues.append(self._lines(best[end]))
            end = best[end].borders[0]
        return cues[::-1]

    def _best_cue_before(self, end: int, best: Sequence[_Wrap]) -> _Wrap:
        """Return the last cue of the best setting of the words up to `end`, with its whole cost."""
        options: list[tuple[float, int]] = []
        for start in range(end - 1, -1, -1):
            if options and not self._may_share_cue(start, end):
                break
            cost = best[start].cost + self._costs[start] + self._cue_cost(start, end)
            options.append((cost, start))
        found = _NO_FIT
        for cost, start in sorted(options):
            if cost >= found.cost:
                break
            wrap = self._wrap(start, end, self._style.lines)
            found = min(found, _Wrap(cost + wrap.cost, wrap.borders))
        return found

    def _cue_cost(self, start: int, end: int) -> float:
        if self._style.is_for_short_video:
            return _CUE_COST
        shortness = max(0.0, 1 - 2 * (self._ends[end] - self._starts[start]) / self._length)
        return _CUE_COST + _SHORT_COST * shortness + _ORPHAN_COST * (end - start == 1)

    def _may_share_cue(self, start: int, end: int) -> bool:
        return (
            end - start <= self._most_words
            and self._ends[end] - self._starts[start] < self._style.lines * (self._length + 1)
            and self._words[end - 1].end - self._words[start].start <= self._style.longest_cue
        )

    def _wrap(self, start: int, end: int, lines: int) -> _Wrap:
        width = self._ends[end] - self._starts[start]
        if width <= self._length:
            return _Wrap(0.0, (start, end))
        if lines == 1 or width >= lines * (self._length + 1):
            return _NO_FIT
        if known := self._wraps.get((start, end, lines)):
            return known
        even = width / min(lines, -(-width // self._length))
        best = _NO_FIT
        for cut in range(start + 1, end):
            first = self._ends[cut] - self._starts[start]
            if first > self._length:
                break
            if (rest := self._wrap(cut, end, lines - 1)).borders:
                imbalance = abs(first - even) / self._length
                cost = rest.cost + _LINE_BREAK_SHARE * self._costs[cut]
                cost += _IMBALANCE_COST * (imbalance + 6 * imbalance**2)
                if cost < best.cost:
                    best = _Wrap(cost, (start, *rest.borders))
        self._wraps[start, end, lines] = best
        return best

    def _lines(self, wrap: _Wrap) -> Lines:
        return tuple(self._words[start:end] for start, end in pairwise(wrap.borders))
