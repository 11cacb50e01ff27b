"""SubRip."""

from collections.abc import Iterator

import regex

from piperprep.captions.clock import timestamp
from piperprep.captions.cues import CueStyle, cut_cues
from piperprep.speech.timed import Transcript

# SRT has no escapes. An invisible word joiner stops players from taking text for their markup.
_MARKUP_START = regex.compile(
    r"(?i)<(?=/?(?:[bius]|font)\b[^<>]*>)|\{(?=\\)|(?<=\d:\d\d\S* -)(?=->)"
)


def srt(transcript: Transcript, style: CueStyle) -> Iterator[str]:
    for number, cue in enumerate(cut_cues(transcript, style), 1):
        text = _MARKUP_START.sub("\\g<0>\u2060", "\n".join(cue.texts))
        yield f"{number}\n{timestamp(cue.start, ',')} --> {timestamp(cue.end, ',')}\n{text}\n\n"
