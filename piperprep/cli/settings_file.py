"""Give the commands' options their defaults from a settings file."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from piperprep.errors import SettingError
from piperprep.jobs.settings_file import Setting, read_settings

# A file in a folder above, which its user may never have seen, must not send text elsewhere.
_COMMAND_LINE_ONLY = ("text", "config", "scheduler")
_IN_TABLES_ONLY = ("output", "format", "json", "starter", "audio")
"""They mean something else in each command."""


def read_defaults(path: Path, commands: Mapping[str, click.Command]) -> dict[str, dict[str, Any]]:
    """Return each command's values, by the names of its parameters. All of the file is checked."""
    options = {name: _options(command) for name, command in commands.items()}
    defaults: dict[str, dict[str, Any]] = {name: {} for name in commands}
    for setting in read_settings(path):
        for command in _takers(setting, options):
            option = options[command][setting.field]
            defaults[command][str(option.name)] = _value(setting, option)
    return defaults


def _options(command: click.Command) -> dict[str, click.Option]:
    options = (parameter for parameter in command.params if isinstance(parameter, click.Option))
    return {max(o.opts, key=len).removeprefix("--").replace("-", "_"): o for o in options}


def _takers(setting: Setting, options: Mapping[str, Mapping[str, click.Option]]) -> list[str]:
    """Return the commands that a setting is for."""
    name, place, table = setting.field, setting.place, setting.table
    if table and table not in options:
        hint = _suggestion(table, options) or f"; there are {', '.join(options)}"
        raise SettingError(f"{place}: no command {table!r}{hint}")
    if name in _COMMAND_LINE_ONLY:
        raise SettingError(f"{place}: {name} can be given only on the command line")
    commands = [table] if table else list(options)
    if not (takers := [command for command in commands if name in options[command]]):
        hint = _suggestion(name, {known for command in commands for known in options[command]})
        raise SettingError(f"{place}: no setting {setting.key!r}{table and f' for {table}'}{hint}")
    if name in _IN_TABLES_ONLY and not table:
        raise SettingError(f"{place}: put {setting.key} under [{'] or ['.join(takers)}]")
    # What a recording writes would be written again by every cut of its captions.
    return [command for command in takers if table or not command == name == "captions"]


def _suggestion(wanted: str, names: Iterable[str]) -> str:
    near = get_close_matches(wanted, sorted(names), 1)
    return f"; did you mean {near[0].replace('_', '-')}?" if near else ""


def _value(setting: Setting, option: click.Option) -> Any:
    value = setting.checked("path" if isinstance(option.type, click.Path) else option.type.name)
    if isinstance(value, tuple) and not option.multiple:
        raise setting.error("it takes one value, not a list")
    try:
        items = [option.type.convert(item, option, None) for item in _as_tuple(value)]
    except click.BadParameter as error:
        raise setting.error(str(error)) from None
    return items if option.multiple else items[0]


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)
