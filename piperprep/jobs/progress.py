"""A progress bar for one document."""

from collections.abc import Iterable, Iterator

from piperprep.documents.document import Document
from piperprep.speech.timed import Part

_SHORTEST_TEXT = 1000
"""Less is spoken before a bar could be read."""


def with_progress(parts: Iterable[Part], document: Document) -> Iterator[Part]:
    """Pass the parts on, showing on a terminal how much of the text they have covered."""
    if sum(len(block.content.text) for block in document.blocks) < _SHORTEST_TEXT:
        yield from parts
        return
    from tqdm import tqdm

    layout = "{percentage:3.0f}% |{bar}| {remaining} left"
    total = len(document.source)
    with tqdm(total=total, bar_format=layout, leave=False, disable=None) as bar:
        for part in parts:
            if part.words:
                bar.update(part.words[-1].span[1] - bar.n)
            yield part
