"""Gather a page's pieces into paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from piperprep.documents.pdf.pieces import Piece
from piperprep.documents.wraps import has_stop

BULLET = re.compile(r"[•◦▪▫‣⁃●○■□►▶➤✓✔☐☑·\uf020-\uf0ff] ?|[-–*] ")
_LABEL = re.compile(r"\(?(?:\d{1,2}|[a-z])[.)] ")
_NEIGHBOURS = 5
_OPEN_PARAGRAPHS = 4
_SHORTEST_PROSE = 25


@dataclass(slots=True)
class Paragraph:
    pieces: list[Piece]
    is_full: bool = False
    """Whether its last line reaches the right margin, so that it may go on."""


def usual_leading(pages: Sequence[Sequence[Piece]]) -> float:
    """Return the distance between a paragraph's lines, in font sizes."""
    distances = [
        (above.y - below.y) / above.size
        for page in pages
        for above, below in pairwise(page)
        if runs_on(above, below) and 0.8 < (above.y - below.y) / above.size < 3
    ]
    return median(distances) if distances else 1.25


def runs_on(above: Piece, below: Piece) -> bool:
    """Whether a sentence plainly goes on from one to the other."""
    first = below.text.lstrip("(\"“‘'«")[:1]
    is_caseless = first.isalpha() and not first.isupper()
    return is_caseless and not has_stop(above.text) and not _LABEL.match(below.text)


def find_paragraphs(page: Sequence[Piece], leading: float, body_size: float) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for index, piece in enumerate(page):
        nearby = page[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
        column = [p for p in nearby if abs(p.left - piece.left) < 4 * piece.size]
        is_prose = any(
            runs_on(*pair) and len(pair[0].text) >= _SHORTEST_PROSE for pair in pairwise(column)
        )
        margin = max(p.right for p in column)
        # Side by side, as in a table's cells, several paragraphs are open at once.
        above = next(
            (p for p in paragraphs[: -_OPEN_PARAGRAPHS - 1 : -1] if _is_under(p.pieces[-1], piece)),
            None,
        )
        if above and _continues(above, piece, margin, leading, is_prose, body_size):
            above.pieces.append(piece)
        else:
            paragraphs.append(above := Paragraph([piece]))
        above.is_full = len(piece.text) >= _SHORTEST_PROSE and piece.right > margin - 0.2 * (
            margin - piece.left
        )
    return paragraphs


def _is_under(above: Piece, below: Piece) -> bool:
    return (
        above.y - below.y > below.size / 2
        and above.left < below.right
        and below.left < above.right + 2 * below.size
    )


def _continues(
    paragraph: Paragraph,
    below: Piece,
    margin: float,
    leading: float,
    is_prose: bool,
    body_size: float,
) -> bool:
    above = paragraph.pieces[-1]
    size, distance = above.size, (above.y - below.y) / above.size
    if (
        abs(below.size - size) > 0.15 * size
        or distance > max(2.6, 1.3 * leading)
        or BULLET.match(below.text)
    ):
        return False
    is_close = distance <= 1.15 * leading
    if size > 1.15 * body_size and len(above.text) < 80:
        return distance <= max(1.5, leading) and not has_stop(above.text)
    if runs_on(above, below):
        if not above.is_alone and not below.is_alone and len(above.text) < _SHORTEST_PROSE:
            return above.is_bold and below.is_bold and is_close
        is_wrapped = paragraph.is_full or above.text.endswith("-")
        return is_wrapped or (
            is_close and (is_prose or above.is_bold or len(above.text) >= _SHORTEST_PROSE)
        )
    if (
        not is_close
        or above.is_bold != below.is_bold
        or not (above.is_alone or below.is_alone or paragraph.is_full)
    ):
        return False
    if has_stop(above.text):
        shift = below.left - above.left
        is_item = BULLET.match(paragraph.pieces[0].text) or _LABEL.match(paragraph.pieces[0].text)
        is_outdented = shift < -0.6 * size and (len(paragraph.pieces) > 1 or is_item)
        if (shift > 0.6 * size and not is_item) or is_outdented or _LABEL.match(below.text):
            return False
    next_word = (below.right - below.left) * (len(below.text.split()[0]) + 1) / len(below.text)
    is_full = above.right + next_word > margin - size and len(above.text) >= _SHORTEST_PROSE
    return is_full and (is_prose or len(above.text) > 58) and not _LABEL.match(below.text)
