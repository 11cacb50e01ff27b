"""When each word is heard, and the overlay document that says so."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from piperprep.documents.traced import Span
from piperprep.overlays.markup import escaped
from piperprep.speech.timed import TimedWord

SMIL_TYPE = "application/smil+xml"


class Clip(NamedTuple):
    """A written word, and the milliseconds of a track for which it is highlighted."""

    word: Span
    track: int
    begin: int
    end: int


class Timeline:
    """The clips of a book. They cover each track without a gap, since a player skips any gap."""

    def __init__(self) -> None:
        self._numbers = array("i")
        self._track = 0
        self._open: Clip | None = None

    def hear(self, word: TimedWord) -> None:
        begin, last = round(word.start * 1000), self._open
        if not last:
            self._open = Clip(word.span, self._track, 0, 0)
        elif word.spoken and begin > last.begin:
            self._close(begin)
            self._open = Clip(word.span, self._track, begin, 0)
        else:  # It has no time of its own, as the groups of "1 000 000" have not.
            self._open = last._replace(word=(last.word[0], max(last.word[1], word.span[1])))

    def end_track(self, seconds: float) -> None:
        self._close(int(seconds * 1000))
        self._track += 1

    def __iter__(self) -> Iterator[Clip]:
        numbers = iter(self._numbers)
        for first, after, track, begin, end in zip(*[numbers] * 5, strict=True):
            yield Clip((first, after), track, begin, end)

    def _close(self, end: int) -> None:
        if last := self._open:
            self._numbers.extend((*last.word, last.track, last.begin, end))
        self._open = None


def overlay(
    page: str, clips: Iterable[tuple[str, Clip]], tracks: Mapping[int, str]
) -> Iterator[str]:
    """Yield a SMIL document. Each clip comes with an id in `page`; `tracks` are addresses too."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<smil xmlns="http://www.w3.org/ns/SMIL" version="3.0">\n<body>\n'
    page = escaped(page)
    for number, (id_, clip) in enumerate(clips, 1):
        yield (
            f'<par id="p{number}"><text src="{page}#{escaped(id_)}"/>'
            f'<audio src="{tracks[clip.track]}" clipBegin="{clock_value(clip.begin)}" '
            f'clipEnd="{clock_value(clip.end)}"/></par>\n'
        )
    yield "</body>\n</smil>\n"


def clock_value(milliseconds: int) -> str:
    minutes, milliseconds = divmod(milliseconds, 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
