"""Find a table of contents that is printed in the text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from piperprep.documents.chapter_lines import LONGEST_TITLE, parse_chapter_line
from piperprep.documents.document import Block
from piperprep.documents.keywords import keywords

_PAGE = re.compile(r"(?:(?P<leader>(?: ?[.·…_]){4,40}) ?|,? )(?:\d{1,4}|[ivxl]{1,6})$")
_OUTLINE_NUMBER = re.compile(r"^\d[\d.]* ")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_MOST_STRAYS = 2
_FEWEST_UNTITLED = 3


@dataclass(frozen=True, slots=True)
class _Line:
    names: frozenset[str] = frozenset()
    """What it would share with the heading that it points to."""
    is_heading: bool = False
    has_page: bool = False
    has_leader: bool = False
    is_contents_title: bool = False


def mark_contents(blocks: list[Block]) -> None:
    """An entry is a short line that ends in a page number or comes again further on.

    Unless a title such as "Contents" stands above, it must come again as a heading.
    """
    body = [index for index, block in enumerate(blocks) if block.reason in (None, "contents")]
    lines = [_line(blocks[index]) for index in body]
    last = {name: place for place, line in enumerate(lines) for name in line.names}
    last_heading = {n: p for p, line in enumerate(lines) if line.is_heading for n in line.names}
    place = 0
    while place < len(lines):
        titled = lines[place].is_contents_title
        end = _run_end(lines, place + titled, last if titled else last_heading, titled)
        is_marked = titled and place + 1 < len(body) and blocks[body[place + 1]].reason
        if end - place >= _FEWEST_UNTITLED or is_marked:
            for index in body[place:end]:
                blocks[index] = replace(blocks[index], reason="contents")
        place = max(end, place + 1)


def _line(block: Block) -> _Line:
    if len(block.content.text) > 3 * LONGEST_TITLE:
        return _Line()
    text = unicodedata.normalize("NFC", block.text)
    whole = parse_chapter_line(text)
    page = _PAGE.search(text) if not whole or whole.title else None
    names = set()
    for form in {text, text[: page.start()] if page else text}:
        line = parse_chapter_line(form)
        if line and line.style in ("part", "chapter", "story"):
            names.add(f"{line.style} {line.value or line.number}")
        title = line.title if line else _OUTLINE_NUMBER.sub("", form)
        names.add(_NOT_A_LETTER.sub("", title).casefold())
    return _Line(
        frozenset(names - {""}),
        is_heading=bool(whole) or block.kind == "heading",
        has_page=bool(page) and block.kind != "heading",
        has_leader=bool(page and page["leader"]),
        is_contents_title=text.rstrip(".:").casefold() in keywords("contents"),
    )


def _run_end(lines: Sequence[_Line], start: int, last: dict[str, int], titled: bool) -> int:
    end = place = start
    first_seen: dict[str, int] = {}
    while place < len(lines) and place - end <= (_MOST_STRAYS if titled else 0):
        line = lines[place]
        if not line.names and not line.is_heading:
            break
        comes_again = any(last.get(name, 0) > place for name in line.names)
        is_repeat = any(name in first_seen for name in line.names)
        if is_repeat and not comes_again and not line.has_page:
            break
        if comes_again or line.has_leader or (titled and line.has_page):
            end = place + 1
        for name in line.names:
            first_seen.setdefault(name, place)
        place += 1
    # The text's first headings follow at once, and their numbers may come again in a later part.
    while end > start and not lines[end - 1].has_page and _is_repeat(lines, end - 1, first_seen):
        end -= 1
    return end


def _is_repeat(lines: Sequence[_Line], place: int, first_seen: dict[str, int]) -> bool:
    """Whether the line repeats an earlier one, and has no title of its own."""
    return all(first_seen[name] < place for name in lines[place].names)
