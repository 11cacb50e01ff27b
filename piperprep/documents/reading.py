"""Open an input as a Document."""

from pathlib import Path
from typing import BinaryIO

from piperprep.documents.decoding import decode
from piperprep.documents.document import Document
from piperprep.documents.plain import read_plain
from piperprep.errors import InputError

MAX_TEXT_BYTES = 64 * 2**20


def read_document(path: Path | str, *, lang: str = "en", encoding: str | None = None) -> Document:
    """Read a file. `lang` tells which legacy code page it may be in."""
    try:
        with Path(path).open("rb") as stream:
            return read_stream(stream, str(path), lang=lang, encoding=encoding)
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror}") from error


def read_stream(
    stream: BinaryIO, name: str, *, lang: str = "en", encoding: str | None = None
) -> Document:
    """Read plain text to its end."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_TEXT_BYTES >> 20} MiB of text")
    return read_plain(decode(data, name, lang=lang, encoding=encoding), name)
