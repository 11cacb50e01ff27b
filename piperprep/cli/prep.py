"""`piperprep prep`: what will be said."""

import sys
from pathlib import Path
from typing import Any

import click

from piperprep.cli import options
from piperprep.cli.inputs import one_script, take_reading


@click.command()
@options.one_input
@click.option("--json", "as_json", is_flag=True, help="Print every word, with its phonemes.")
@options.reading
def prep(path: Path | None, text: str | None, as_json: bool, **chosen: Any) -> None:
    """Print what will be said, one segment a line. It needs no voice.

    \b
    Example:
      piperprep prep --text "Dr. Lee paid $5.50."
    """
    from piperprep.voices.store import describe_voice

    reading = take_reading(chosen)
    script = one_script(reading, path, text)
    if as_json:
        from piperprep.captions.word_file import phoneme_file

        voice = reading.voice_for(script.language.tag)
        name = Path(voice).name.removesuffix(".onnx")
        alphabet = describe_voice(voice)[1]
        sys.stdout.writelines(phoneme_file(script, name, script.language.tag, alphabet))
    else:
        sys.stdout.writelines(f"{segment.spoken}\n" for segment in script)
