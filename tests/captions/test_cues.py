import html

import pytest
import srt as srt_parser
import webvtt

from piperprep import CueStyle, prepare, read_document
from piperprep.captions.clock import timestamp
from piperprep.captions.cues import cut_cues
from piperprep.captions.srt import srt
from piperprep.captions.vtt import vtt
from piperprep.speech.timed import TimedSegment, TimedWord, Transcript


def transcript(text, lang="en-US", pace=0.3):
    """Time a text at an even pace."""
    segments, now = [], 0.0
    for segment in prepare(text, lang):
        words = tuple(
            TimedWord(
                w.text,
                w.spoken,
                w.span,
                now + i * pace,
                now + (i + 1) * pace,
                w.before,
                w.after,
                w.tied,
            )
            for i, w in enumerate(segment.words)
        )
        segments.append(TimedSegment(now, words[-1].end, segment.break_, words))
        now = words[-1].end + 0.35
    return Transcript("voice", lang, 22050, segments[-1].end, segments)


def texts(*arguments, **more):
    return ["\n".join(cue.texts) for cue in cut_cues(transcript(*arguments, **more), CueStyle())]


def test_one_cue_for_each_sentence_or_line_as_written():
    assert texts('"Well, it\'s $5!" He paid at once.\n\n- tea\n- milk') == [
        '"Well, it\'s $5!"',
        "He paid at once.",
        "tea",
        "milk",
    ]


def test_a_fragment_joins_a_neighbour_in_its_paragraph():
    assert texts("Yes. I saw him there.\n\nNo.") == ["Yes. I saw him there.", "No."]


def test_long_sentences_break_at_natural_points():
    text = (
        "When the last of the guests had gone home, the cook sat down by the kitchen fire "
        "and wrote a long letter to her sister."
    )
    assert texts(text) == [
        "When the last of the guests had gone home,",
        "the cook sat down by the kitchen fire\nand wrote a long letter to her sister.",
    ]


@pytest.mark.parametrize("pace", [0.3, 0.9])
def test_limits_hold_and_no_word_is_lost(example, pace):
    timed = transcript(read_document(example), pace=pace)
    cues = list(cut_cues(timed, CueStyle()))
    assert all(len(cue.lines) <= 2 and max(map(len, cue.texts)) <= 42 for cue in cues)
    assert all(cue.end - cue.start <= 7 and sum(map(len, cue.lines)) > 1 for cue in cues)
    shown = [word for cue in cues for line in cue.lines for word in line]
    assert shown == [word for segment in timed.segments for word in segment.words]


def test_marks_of_the_formats_stay_text():
    text = "A & B <c> --> d"
    timed = transcript(text)
    (subtitle,) = srt_parser.parse("".join(srt(timed, CueStyle())))
    (caption,) = webvtt.from_string("".join(vtt(timed, CueStyle())))
    assert subtitle.content == html.unescape(caption.text) == text
    assert caption.raw_text == "A &amp; B &lt;c&gt; --&gt; d"


def test_text_that_looks_like_a_players_markup_is_disarmed():
    written = "".join(srt(transcript(r"Type &lt;i&gt; or {\an8} here."), CueStyle()))
    assert "<i>" not in written and "{\\" not in written
    assert r"Type <i> or {\an8} here." in written.replace("\u2060", "")


def test_timestamps():
    assert timestamp(59.9996, ",") == "00:01:00,000"
    assert timestamp(25 * 3600 + 0.5, ".") == "25:00:00.500"
