"""Join the words that a hyphen breaks at a line's end."""

import re
from dataclasses import replace

import regex

from piperprep.documents.document import Block
from piperprep.documents.keywords import keywords

_ANY_BREAK = re.compile(r"[-‐][ \t]*[\r\n]")
_BREAK = regex.compile(
    r"[-‐](?=[ \t]*+[\r\n])(?<=(?P<chain>-?)(?P<head>[\p{L}\p{M}]{2,40}+).)\s++"
    r"(?=(?P<tail>[\p{L}\p{M}]{2,40}+)(?P<more>-\p{L})?)"
)
_WORD = re.compile(r"[\w\u0300-\u036f]+(?:-[\w\u0300-\u036f]+)*")
_CONJUNCTIONS = {"and", "or", "und", "oder", "och"}


def join_hyphenated(blocks: list[Block]) -> list[Block]:
    """Drop the hyphen of "exam-/ple" and keep that of "well-/known", by the text's own words."""
    if not any(_ANY_BREAK.search(block.content.text) for block in blocks):
        return blocks
    words: set[str] = set()
    for block in blocks:
        # Gluing each break keeps its halves from passing for words.
        words.update(_WORD.findall(_BREAK.sub("_", block.content.text).casefold()))

    def joint(found: regex.Match[str]) -> str:
        head, tail = found["head"].casefold(), found["tail"].casefold()
        if head + tail in words and f"{head}-{tail}" not in words:
            return ""
        is_compound = (
            f"{head}-{tail}" in words
            or found["chain"]
            or found["more"]
            or found["head"][-1].isupper() != found["tail"][0].isupper()
            or tail in _CONJUNCTIONS
            or head in keywords("compound")
            or (head in keywords("number") and len(tail) > 3)
            or (head in words and tail in words and min(len(head), len(tail)) > 2)
        )
        return found[0] if is_compound else ""

    return [replace(block, content=block.content.sub(_BREAK, joint)) for block in blocks]
