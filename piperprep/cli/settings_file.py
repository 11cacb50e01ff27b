"""`piperprep.toml`, which gives the commands' options their defaults."""

import codecs
from collections.abc import Callable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from piperprep.audio.formats import audio_suffix
from piperprep.captions.formats import caption_formats
from piperprep.captions.style import CueStyle
from piperprep.checking.findings import kinds
from piperprep.documents.selecting import reasons
from piperprep.documents.toml_file import TomlFile, parse_toml, read_small
from piperprep.errors import InputError, SettingError
from piperprep.speech.settings import Settings
from piperprep.text.language import normal_tag
from piperprep.text.rules import rule_groups

# A file in a folder above, which its user may never have seen, must not send text elsewhere.
_COMMAND_LINE_ONLY = ("text", "config", "scheduler")
_IN_TABLES_ONLY = ("output", "format", "json", "starter", "audio")
"""They mean something else in each command."""
_ALIASES = {"language": "lang", "lexicons": "lexicon", "model": "voice"}
_CHECKS: dict[str, Callable[[Any], object]] = {
    "captions": caption_formats,
    "encoding": codecs.lookup,
    "format": audio_suffix,
    "ignore": kinds,
    "keep": reasons,
    "lang": normal_tag,
    "skip_rules": rule_groups,
}
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "boolean": ((bool,), "true or false"),
    "integer": ((int,), "a whole number"),
    "float": ((int, float), "a number"),
}


def read_defaults(path: Path, commands: Mapping[str, click.Command]) -> dict[str, dict[str, Any]]:
    """Return each command's values, by the names of its parameters. All of the file is checked."""
    try:
        file = parse_toml(read_small(path), str(path))
    except InputError as error:
        raise SettingError(str(error)) from error
    options = {name: _options(command) for name, command in commands.items()}
    anywhere = {key: option for own in options.values() for key, option in own.items()}
    defaults: dict[str, dict[str, Any]] = {name: {} for name in commands}
    tables = {key: value for key, value in file.values.items() if isinstance(value, dict)}
    for key in (key for key in file.values if key not in tables):
        name = _known(file, (key,), anywhere)
        takers = [command for command, own in options.items() if name in own]
        if name in _IN_TABLES_ONLY:
            raise SettingError(f"{file.place(key)}: put {key} under [{'] or ['.join(takers)}]")
        for command in takers:
            # What a recording writes would be written again by every cut of its captions.
            if not command == name == "captions":
                option = options[command][name]
                defaults[command][str(option.name)] = _value(file, (key,), option)
    for table, values in tables.items():
        if (command := table.lower()) not in options:
            hint = _suggestion(command, options) or f"; there are {', '.join(options)}"
            raise SettingError(f"{file.place(table)}: no command {table!r}{hint}")
        for key in values:
            option = options[command][_known(file, (table, key), options[command])]
            defaults[command][str(option.name)] = _value(file, (table, key), option)
    return defaults


def _options(command: click.Command) -> dict[str, click.Option]:
    options = (parameter for parameter in command.params if isinstance(parameter, click.Option))
    return {max(option.opts, key=len).removeprefix("--"): option for option in options}


def _known(file: TomlFile, keys: tuple[str, ...], options: Mapping[str, click.Option]) -> str:
    name, place = keys[-1].lower().replace("_", "-"), file.place(*keys)
    if name in _COMMAND_LINE_ONLY:
        raise SettingError(f"{place}: {name} can be given only on the command line")
    if name not in options:
        where = f" for {keys[0]}" if keys[1:] else ""
        hint = _suggestion(_ALIASES.get(name, name), options)
        raise SettingError(f"{place}: no setting {keys[-1]!r}{where}{hint}")
    return name


def _suggestion(wanted: str, names: Mapping[str, object]) -> str:
    return "".join(f"; did you mean {near}?" for near in get_close_matches(wanted, list(names), 1))


def _value(file: TomlFile, keys: tuple[str, ...], option: click.Option) -> Any:
    value = file.values[keys[0]][keys[1]] if keys[1:] else file.values[keys[0]]
    items = value if isinstance(value, list) else [value]
    folder = Path(file.name).parent
    try:
        if option.multiple:
            return [_converted(item, option, folder) for item in items]
        if option.metavar == "LIST" and all(type(item) in (str, int) for item in items):
            value = ",".join(map(str, items)) or ("none" if option.name == "captions" else "")
        return _converted(value, option, folder)
    except (click.BadParameter, LookupError, ValueError) as error:
        cause = str(error)
        named = cause if cause.startswith(keys[-1][:4]) else f"{keys[-1]}: {cause}"
        raise SettingError(f"{file.place(*keys)}: {named}") from None


def _converted(value: Any, option: click.Option, folder: Path) -> Any:
    name = str(option.name)
    types, wanted = _TYPES.get(option.type.name, ((str,), "text in quotes"))
    if name == "speaker" and type(value) is int:
        return str(value)
    if type(value) not in types:
        raise ValueError(f"it must be {wanted}, not {value!r}")
    is_voice_file = name == "voice" and (
        value.lower().endswith(".onnx") or Path(value).name != value
    )
    if is_voice_file or (isinstance(option.type, click.Path) and value != "-"):
        if not value.isprintable():
            raise ValueError("a path with a backslash goes in 'single quotes'")
        # Projects move between Windows and other systems.
        value = str(folder / Path(value.replace("\\", "/")).expanduser())
    value = option.type.convert(value, option, None)
    for values in (Settings, CueStyle):
        if name in (field.name for field in fields(values)):
            values(**{name: value})
    if name in _CHECKS:
        _CHECKS[name](value)
    return value
