"""Reads what tag_corpus wrote."""

import json
from collections.abc import Iterator
from pathlib import Path

from piperprep.phonemes.english.tokens import Token, tokenise

_FROM_PENN = {"NN": "N", "NNS": "S", "JJ": "J", "RB": "R", "VB": "V", "VBP": "V"}
_FROM_PENN |= {"VBZ": "Z", "VBD": "D", "VBN": "P", "VBG": "G"}


def read_tagged(path: Path) -> Iterator[tuple[str, list[Token], list[str]]]:
    """Yield each sentence's source, tokens and tags: one of `readings.TAGS`, or "-"."""
    with path.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            tags = [_FROM_PENN.get(tag, "-") for tag in record["tags"]]
            yield record["source"], tokenise(record["words"]), tags
