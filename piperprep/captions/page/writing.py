"""Fill the page's template with the words, their times and the chapters."""

from collections import deque
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from piperprep.captions.cues import sentences
from piperprep.speech.timed import TimedWord, Transcript

_Sentence = tuple[list[TimedWord], str]
_FOLDER = Path(__file__).parent


def page(transcript: Transcript) -> Iterator[str]:
    audio = transcript.audio
    values = {
        "language": escape(transcript.language),
        "title": escape(transcript.title or (audio.stem if audio else "Read along")),
        "audio": _address(audio) if audio else "",
        "audio_name": escape(audio.name if audio else "the audio"),
        "duration": transcript.duration,
        "chapters": "".join(
            f'<option value="{chapter.start}">{escape(chapter.title)}</option>\n'
            for chapter in transcript.chapters
        ),
        "style": _part("page.css"),
        "script": _part("page.js"),
    }
    head, tail = _part("page.html").split("$text")
    yield Template(head).substitute(values)
    yield from _blocks(transcript)
    yield Template(tail).substitute(values)


def _part(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _address(audio: Path) -> str:
    """Quoted, so that no name can be taken for a scheme, a query or a fragment."""
    return audio.as_uri() if audio.is_absolute() else quote(audio.as_posix(), errors="replace")


def _blocks(transcript: Transcript) -> Iterator[str]:
    """The paragraphs that open a chapter are its heading, for as long as they spell its title."""
    coming, title = deque(transcript.chapters), ""
    for paragraph in _paragraphs(transcript):
        first = paragraph[0][0][0]
        while coming and coming[0].start < first.end:
            title = _letters(coming.popleft().title)
        text = title and _letters("".join(word.text for words, _ in paragraph for word in words))
        is_heading = bool(text) and title.startswith(text)
        title = title[len(text) :] if is_heading else ""
        tag = "h2" if is_heading else "p"
        yield f'<{tag} dir="auto">{"".join(map(_sentence, paragraph)).rstrip()}</{tag}>\n'


def _paragraphs(transcript: Transcript) -> Iterator[Sequence[_Sentence]]:
    paragraph: list[_Sentence] = []
    for words, break_ in sentences(transcript.segments):
        paragraph.append((words, break_))
        if break_ == "paragraph":
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def _sentence(sentence: _Sentence) -> str:
    words, break_ = sentence
    spans = "".join(
        f'{escape(word.before)}<span data-start="{word.start}">{escape(word.text, quote=False)}'
        f"</span>{escape(word.after)}"
        for word in words
    )
    return f'<span class="sentence">{spans}</span>' + "<br>\n" * (break_ == "line")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
