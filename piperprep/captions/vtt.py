"""WebVTT."""

from collections.abc import Iterator
from html import escape

from piperprep.captions.clock import timestamp
from piperprep.captions.cues import CueStyle, cut_cues
from piperprep.speech.timed import Transcript


def vtt(transcript: Transcript, style: CueStyle) -> Iterator[str]:
    yield "WEBVTT\n\n"
    for cue in cut_cues(transcript, style):
        text = escape("\n".join(cue.texts), quote=False)
        yield f"{timestamp(cue.start, '.')} --> {timestamp(cue.end, '.')}\n{text}\n\n"
