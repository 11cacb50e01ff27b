"""Turn the options about reading into a script."""

from __future__ import annotations

import sys
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import click

if TYPE_CHECKING:
    from piperprep.documents.document import Document
    from piperprep.text.preparing import EmojiMode, Script


@dataclass(frozen=True)
class Reading:
    """The values of `options.reading`."""

    voice: str | None
    lang: str | None
    encoding: str | None
    emoji: EmojiMode

    @classmethod
    def take(cls, options: dict[str, Any]) -> Self:
        return cls(**{field.name: options.pop(field.name) for field in fields(cls)})

    def script(self, path: Path | None, text: str | None, *, voice_language: str) -> Script:
        """Prepare the one input of a command, which must have something to say."""
        from piperprep.errors import InputError
        from piperprep.text.language import normal_tag
        from piperprep.text.preparing import prepare

        lang = normal_tag(self.lang or voice_language)
        script = prepare(self._document(path, text, lang), lang, emoji=self.emoji)
        if next(iter(script), None) is None:
            raise InputError(f"{script.document.name}: nothing to say: it has no words")
        return script

    def _document(self, path: Path | None, text: str | None, lang: str) -> Document:
        from piperprep.documents.plain import read_plain
        from piperprep.documents.reading import read_document, read_stream

        if text is not None:
            if path:
                raise click.UsageError("give a file or --text, not both")
            return read_plain(text, "--text")
        if is_file(path):
            assert path
            return read_document(path, lang=lang, encoding=self.encoding)
        if not path and sys.stdin.isatty():
            raise click.UsageError("give a file, --text, or - for standard input")
        return read_stream(sys.stdin.buffer, "standard input", lang=lang, encoding=self.encoding)


def is_file(path: Path | None) -> bool:
    return path is not None and str(path) != "-"
