"""Cut timed words into cues: one for a sentence or line, and more where it is too long."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise

from piperprep.captions.breaks import break_costs
from piperprep.speech.timed import TimedSegment, TimedWord, Transcript

_SHORTEST_CUE = 5 / 6
_LINE_LENGTHS = {"zh": 16, "ja": 16, "ko": 23}
# On the scale of break_costs.
_CUE_COST, _ORPHAN_COST, _SHORT_COST, _IMBALANCE_COST = 2.0, 30.0, 6.0, 2.0
_LINE_BREAK_SHARE = 0.4
"""A line break matters less than a cue break."""


@dataclass(frozen=True)
class CueStyle:
    line_length: int | None = None
    """42 characters; fewer in Chinese, Japanese and Korean."""
    lines: int = 2
    longest: float = 7.0


@dataclass(frozen=True, slots=True)
class Cue:
    start: float
    end: float
    lines: tuple[Sequence[TimedWord], ...]

    @property
    def texts(self) -> list[str]:
        return ["".join(w.before + w.text + w.after for w in line).strip() for line in self.lines]


def cut_cues(transcript: Transcript, style: CueStyle) -> Iterator[Cue]:
    code = transcript.language.partition("-")[0]
    length = style.line_length or _LINE_LENGTHS.get(code, 42)
    cues = (
        cue
        for words in _joined(_sentences(transcript.segments), length, style)
        for cue in _Layout(words, transcript.language, length, style).cues()
    )
    for cue, following in pairwise(chain(cues, [Cue(transcript.duration, 0, ())])):
        # A cue too short to read stays up during the pause after it.
        yield replace(cue, end=max(cue.end, min(cue.start + _SHORTEST_CUE, following.start)))


def _sentences(segments: Iterable[TimedSegment]) -> Iterator[tuple[list[TimedWord], bool]]:
    """Yield each sentence's words, and whether it ends its line or paragraph."""
    words: list[TimedWord] = []
    trails_off = False
    for segment in segments:
        if trails_off and not segment.words[0].text.lstrip("\"'“‘")[:1].islower():
            yield words, False
            words = []
        words += segment.words
        trails_off = segment.break_ == "ellipsis"
        if segment.break_ not in ("clause", "ellipsis"):
            yield words, segment.break_ != "sentence"
            words = []
    if words:
        yield words, True


def _joined(
    sentences: Iterable[tuple[list[TimedWord], bool]], length: int, style: CueStyle
) -> Iterator[list[TimedWord]]:
    """Join a sentence that would only flash by to a neighbour in its paragraph."""
    held: list[TimedWord] = []
    for words, is_last in sentences:
        if held and (_is_fragment(held) or _is_fragment(words)):
            both = held + words
            fits = _Layout(both, "", length, style).wrap(0, len(both), style.lines) is not None
            if fits and both[-1].end - both[0].start <= style.longest:
                held, words = [], both
        if held:
            yield held
        held = words
        if is_last:
            yield held
            held = []


def _is_fragment(words: Sequence[TimedWord]) -> bool:
    return len(words) == 1 or (len(words) == 2 and words[1].end - words[0].start < _SHORTEST_CUE)


class _Layout:
    """The cheapest way to set some words as cues, by dynamic programming."""

    def __init__(self, words: list[TimedWord], language: str, length: int, style: CueStyle) -> None:
        self._words, self._length, self._style = words, length, style
        self._costs = break_costs(words, language)
        shown = [word.before + word.text + word.after for word in words]
        self._starts = list(accumulate(map(len, shown), initial=0))
        self._ends = [0] + [s + len(t.rstrip()) for s, t in zip(self._starts, shown, strict=False)]

    def cues(self) -> list[Cue]:
        count = len(self._words)
        whole = self._is_brief(0, count) and self.wrap(0, count, self._style.lines)
        if whole:
            return [self._cue(whole[1])]
        best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        for end in range(1, count + 1):
            best.append(self._best_cue_before(end, best))
        cues = []
        while count:
            cues.append(self._cue(best[count][1]))
            count = best[count][1][0]
        return cues[::-1]

    def wrap(self, start: int, end: int, lines: int) -> tuple[float, tuple[int, ...]] | None:
        """Return the cost and the line borders of the best wrap; None if the words don't fit."""
        width = self._ends[end] - self._starts[start]
        if width <= self._length or end - start == 1:
            return 0.0, (start, end)
        needed = min(lines, max(2, -(-width // self._length)))
        best = None
        for cut in range(start + 1, end if lines > 1 else start):
            first = self._ends[cut] - self._starts[start]
            if first > self._length and cut > start + 1:
                break
            if rest := self.wrap(cut, end, lines - 1):
                imbalance = abs(first - width / needed) / self._length
                cost = rest[0] + _LINE_BREAK_SHARE * self._costs[cut]
                cost += _IMBALANCE_COST * (imbalance + 6 * imbalance**2)
                if best is None or cost < best[0]:
                    best = cost, (start, *rest[1])
        return best

    def _best_cue_before(
        self, end: int, best: Sequence[tuple[float, tuple[int, ...]]]
    ) -> tuple[float, tuple[int, ...]]:
        room = self._style.lines * (self._length + 1)
        options: list[tuple[float, int]] = []
        for start in range(end - 1, -1, -1):
            width = self._ends[end] - self._starts[start]
            if options and (width > room or not self._is_brief(start, end)):
                break
            shortness = max(0.0, 1 - 2 * width / self._length)
            cost = best[start][0] + self._costs[start] + _CUE_COST + _SHORT_COST * shortness
            options.append((cost + _ORPHAN_COST * (end - start == 1), start))
        found: tuple[float, tuple[int, ...]] = (float("inf"), ())
        for cost, start in sorted(options):
            if cost >= found[0]:
                break
            if wrapped := self.wrap(start, end, self._style.lines):
                found = min(found, (cost + wrapped[0], wrapped[1]))
        return found

    def _is_brief(self, start: int, end: int) -> bool:
        return self._words[end - 1].end - self._words[start].start <= self._style.longest

    def _cue(self, borders: Sequence[int]) -> Cue:
        lines = tuple(self._words[start:end] for start, end in pairwise(borders))
        return Cue(lines[0][0].start, lines[-1][-1].end, lines)
