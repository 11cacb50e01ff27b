"""Find a project's settings, and put them under the options of the command line."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from piperprep.captions.style import CueStyle
from piperprep.errors import SettingError
from piperprep.jobs.reading import Reading

if TYPE_CHECKING:
    from piperprep.speech.settings import Settings

NAME = "piperprep.toml"

_Values = TypeVar("_Values", "Reading", "Settings", "CueStyle")
_COMMANDS: dict[str, click.Command] = {}


@dataclass(frozen=True)
class Project:
    """What a settings file gives one command."""

    path: Path | None
    reading: Reading
    settings: Settings
    style: CueStyle
    options: dict[str, Any]
    """The rest, such as `captions` and `device`."""


def read_project(path: Path | str | None = None, *, command: str = "speak") -> Project:
    """Read a settings file: by default, the `piperprep.toml` that a command run here would."""
    # Importing the commands makes their options known.
    import piperprep.cli.main  # noqa: F401
    from piperprep.speech.settings import Settings

    if command not in _COMMANDS:
        raise SettingError(f"no command {command!r} has settings; there are {', '.join(_COMMANDS)}")
    found = Path(path) if path else find_settings()
    values = _defaults(found, command)

    def take(kind: type[_Values]) -> _Values:
        return kind(**{f.name: values.pop(f.name) for f in fields(kind) if f.name in values})

    return Project(found, take(Reading), take(Settings), take(CueStyle), values)


def find_settings() -> Path | None:
    """Look in the current folder, and then in each above it."""
    for steps in range(len(Path.cwd().parts)):
        path = Path(*[os.pardir] * steps, NAME)
        # Path.is_file would raise in a folder that may not be entered.
        if os.path.isfile(path):  # noqa: PTH113
            return path
    return None


def with_settings(command: click.Command) -> click.Command:
    """Have a command take its defaults from the project's file."""
    _COMMANDS[str(command.name)] = command
    command.params.append(
        click.Option(
            ["--config"],
            metavar="FILE",
            is_eager=True,
            expose_value=False,
            callback=_set_defaults,
            help=f"A settings file, or none.  [default: the nearest {NAME}]",
        )
    )
    assert command.callback
    command.callback = _with_one_voice(command.callback)
    return command


def _set_defaults(context: click.Context, _option: click.Parameter, name: str | None) -> None:
    if name is None or name.lower() != "none":
        path = Path(name) if name else find_settings()
        context.default_map = _defaults(path, str(context.command.name))


def _defaults(path: Path | None, command: str) -> dict[str, Any]:
    if not path:
        return {}
    from piperprep.cli.settings_file import read_defaults

    return read_defaults(path, _COMMANDS)[command]


def _with_one_voice(run: Callable[..., Any]) -> Callable[..., Any]:
    """Voice, language and speaker go together: an option overrides what it contradicts."""

    def run_command(**values: Any) -> Any:
        context = click.get_current_context()
        source = context.get_parameter_source
        stored = {name for name in values if source(name) is ParameterSource.DEFAULT_MAP}
        voice, lang = values.get("voice"), values.get("lang")
        if voice and lang and len(stored & {"voice", "lang"}) == 1 and not _speaks(voice, lang):
            values["voice" if "voice" in stored else "lang"] = None
        if "speaker" in stored and values["voice"] != (context.default_map or {}).get("voice"):
            values["speaker"] = None
        return run(**values)

    return run_command


def _speaks(voice: str, lang: str) -> bool:
    from piperprep.voices.names import family, language_tag
    from piperprep.voices.store import describe_voice

    return family(describe_voice(voice)[0]) == family(language_tag(lang))
