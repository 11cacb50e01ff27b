"""The lexicon's own format. A file of any earlier format must open in every later release."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

from piperprep.documents.toml_file import TomlFile
from piperprep.errors import LexiconError, SettingError
from piperprep.text.language import normal_tag
from piperprep.text.lexicon.entries import Case, Entry, Lexicon

FORMAT = 1
_SECTIONS = ("words", "patterns")


def from_toml(file: TomlFile) -> Lexicon:
    values = dict(file.values)
    version, accepted = values.pop("format", 1), values.pop("accept", [])
    if type(version) is not int or version < 1:
        raise LexiconError(f"{file.place('format')}: format must be {FORMAT}")
    if version > FORMAT:
        raise LexiconError(f"{file.place('format')}: format {version} needs a newer piperprep")
    if not isinstance(accepted, list) or not all(isinstance(item, str) for item in accepted):
        raise LexiconError(f'{file.place("accept")}: accept must be a list, such as ["bow"]')
    entries = _entries(values, (), file.place)
    return Lexicon(tuple(entries), frozenset(item.casefold() for item in accepted))


def from_words(words: Mapping[str, Any]) -> Lexicon:
    return Lexicon(tuple(_entries({"words": words}, (), lambda *_: "lexicon")))


def _entries(
    table: Mapping[str, Any], above: tuple[str, ...], place: Callable[..., str]
) -> Iterator[Entry]:
    """`above` holds the name of the language's table, when in one."""
    for name, content in table.items():
        here = place(*above, name)
        if not isinstance(content, Mapping) or content.keys() & {"say", "ipa"}:
            section = ".".join([*above, "words"])
            raise LexiconError(f"{here}: put {name!r} under a line that says [{section}]")
        if name.lower() in _SECTIONS:
            language = normal_tag(above[0]) if above else ""
            is_pattern = name.lower() == "patterns"
            for written, value in content.items():
                yield _entry(written, value, language, is_pattern, place(*above, name, written))
        elif not above and _is_language(name):
            yield from _entries(content, (name,), place)
        else:
            raise LexiconError(
                f"{here}: unknown table {name!r}; use [words], [patterns], or a language's, "
                "such as [en.words]"
            )


def _is_language(name: str) -> bool:
    try:
        return bool(normal_tag(name))
    except SettingError:
        return False


def _entry(written: str, value: Any, language: str, is_pattern: bool, place: str) -> Entry:
    if isinstance(value, str):
        # Slashes are how dictionaries mark IPA.
        is_ipa = len(value) > 2 and value[0] == value[-1] == "/"
        value = {"ipa" if is_ipa else "say": value}
    if not isinstance(value, Mapping) or not all(isinstance(v, str) for v in value.values()):
        hint = _section_hint(written, value)
        raise LexiconError(f'{place}: {written!r} needs "a respelling" or "/IPA/"{hint}')
    if unknown := [key for key in value if key not in ("say", "ipa", "case")]:
        hint = _section_hint(written, value) or f' (or write "{written}.{unknown[0]}" in quotes)'
        raise LexiconError(
            f"{place}: {written!r} takes say, ipa and case, not {unknown[0]!r}{hint}"
        )
    if "say" not in value and not value.get("ipa"):
        raise LexiconError(f"{place}: {written!r} needs say or ipa")
    case = value.get("case", "exact" if is_pattern else "smart")
    if case not in get_args(Case):
        raise LexiconError(f"{place}: case must be smart, exact or any, not {case!r}")
    ipa = value.get("ipa", "").strip().strip("/")
    return Entry(written, value.get("say"), ipa, language, case, is_pattern, place)


def _section_hint(written: str, value: Any) -> str:
    is_language = isinstance(value, Mapping) and written[:2].islower() and _is_language(written)
    return f"; a language's entries go under [{written}.words]" if is_language else ""
