"""What every reader gives."""

from dataclasses import dataclass
from typing import Literal

from piperprep.documents.traced import Traced

BlockKind = Literal["heading", "paragraph", "line"]


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, a paragraph, or a line that has another below it in a list or a stanza.

    It is free of markup. A line end inside it is only a wrap.
    """

    content: Traced
    kind: BlockKind = "paragraph"


@dataclass(frozen=True)
class Document:
    name: str
    """What messages call it."""
    source: str
    """The text that spans count in."""
    blocks: tuple[Block, ...]
