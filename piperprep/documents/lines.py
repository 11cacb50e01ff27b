"""The lines of a plain text, each with the marker that opens it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import regex

from piperprep.documents.marks import BLOCK_TAG

_LINE_END = regex.compile(rf"\r{{0,2}}\n|[\r\v\f\x85\u2028\u2029]|\Z|(?P<tag>{BLOCK_TAG.pattern})")
_MARKER = regex.compile(
    r"""(?x) [\s\p{Cf}]*+ (?:>[ \t]+)*+
    (?: (?P<rule> (?:[-*_=~#+|:>•·][ \t]*+){3,}+$ | >$ | ```[\w+-]*$ | \[[^\[\]^]+\]:\s+\S+://.* )
      | (?P<heading> \#{1,6}[ \t]+ )
      | (?P<bullet> (?:[-*+][ \t]+|[•◦▪▫‣⁃●○■□►▶➤✓✔☐☑·][ \t]*)(?:\[[ xX]\][ \t]+)?
                  | \[\^\w+\]:[ \t]* )
      | \(?(?P<label>\d{1,3}|[a-z])(?P<style>[.)][ \t]+|[、）])(?=\S)
    )?"""
)
_CLOSING_HASHES = regex.compile(r"[ \t]#+$")


@dataclass(frozen=True, slots=True)
class Line:
    """`text`, which is not blank, stands at `start` in the source."""

    text: str
    start: int = 0
    indent: int = 0
    marker: Literal["heading", "bullet", "label"] | None = None
    marker_length: int = 0
    blanks_above: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        """The columns that it fills on a screen."""
        if self.text.isascii():
            return self.indent + len(self.text)
        wide = sum(unicodedata.east_asian_width(c) in "WF" for c in self.text)
        return self.indent + len(unicodedata.normalize("NFC", self.text)) + wide


def split_lines(source: str) -> list[Line]:
    """Return the lines that hold text. A ruled line or a block's tag counts as a gap."""
    lines: list[Line] = []
    labels: dict[int, tuple[str, int]] = {}
    blanks = 0
    for start, text, tag in _raw_lines(source):
        opening = _MARKER.match(text)
        assert opening
        if opening["rule"]:
            blanks += 2
        elif opening.end() == len(text):
            blanks += not tag
        else:
            if opening["label"]:
                labels[len(lines)] = _label_position(opening)
            lines.append(_line(start, opening, blanks))
            blanks = 0
        if tag:
            blanks += 2
    for index in _lone_labels(labels):
        lines[index] = replace(lines[index], marker=None, marker_length=0)
    return lines


def _raw_lines(source: str) -> Iterator[tuple[int, str, str | None]]:
    start = 0
    for line_end in _LINE_END.finditer(source):
        yield start, source[start : line_end.start()].rstrip(), line_end["tag"]
        start = line_end.end()


def _line(start: int, opening: regex.Match[str], blanks: int) -> Line:
    whole = opening.string
    indent = len(whole) - len(whole.lstrip())
    text = whole[indent:]
    marker: Literal["heading", "bullet", "label"] | None = None
    if opening["heading"]:
        marker, text = "heading", _CLOSING_HASHES.sub("", text)
    elif opening["bullet"] or opening["label"]:
        marker = "bullet" if opening["bullet"] else "label"
    return Line(text, start + indent, indent, marker, opening.end() - indent, blanks)


def _label_position(opening: regex.Match[str]) -> tuple[str, int]:
    label, style = opening["label"], opening["style"][0]
    return (f"1{style}", int(label)) if label.isdigit() else (f"a{style}", ord(label) - 96)


def _lone_labels(labels: dict[int, tuple[str, int]]) -> set[int]:
    """Find the labels that count along with no other: "3. Oktober" opens no list."""
    lone = {index for index, (style, _) in labels.items() if style.endswith(".")}
    latest: dict[tuple[str, int], int] = {}
    for index, (style, number) in labels.items():
        # Markdown lets every item be number 1.
        previous = latest.get((style, max(number - 1, 1)))
        if previous is not None:
            lone -= {previous, index}
        latest[style, number] = index
    return lone
