"""A lexicon to start from, made of what a check found."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from piperprep.checking.findings import Choice, Finding
from piperprep.checking.report import describe, shown
from piperprep.errors import SettingError
from piperprep.files import atomic
from piperprep.text.lexicon.toml_format import FORMAT

_HEAD = f"""\
# Each name and rare word is given as it is said now. Correct those that are wrong, with /IPA/ or
# with a respelling: Hermione = "her-my-oh-nee".
# The lines that start with # hold another reading, or need one. An entry holds wherever its word
# stands; for one use alone, put a phrase under [LANGUAGE.words] or a pattern under
# [LANGUAGE.patterns].
format = {FORMAT}

# What is right as it is, and need not be reported again, such as "bow".
accept = []
"""


def write_starter(findings: Sequence[Finding], path: Path | str) -> None:
    """Write a lexicon that changes no reading until it is edited. It replaces no file."""
    check_starter(path)
    with atomic(Path(path)) as temporary:
        temporary.write_text("\n".join([_HEAD, *_lines(findings)]), "utf-8")


def check_starter(path: Path | str) -> None:
    if Path(path).suffix.lower() != ".toml":
        raise SettingError(f"{path}: a starter lexicon's name must end in .toml")
    if Path(path).exists():
        raise SettingError(f"{path}: it exists, and may hold your work; give another name")


def _lines(findings: Sequence[Finding]) -> Iterator[str]:
    for language in dict.fromkeys(finding.language for finding in findings):
        yield f"[{language}.words]"
        done: set[str] = set()
        for finding in findings:
            is_text = finding.kind != "dropped" or not finding.written[0].isalpha()
            if finding.language == language and is_text and finding.written not in done:
                done.add(finding.written)
                yield _entry(finding)
        yield ""


def _entry(finding: Finding) -> str:
    key, count = _quoted(finding.written), len(finding.occurrences)
    times = f"{count} times" if count > 1 else "once"
    if finding.reading and not finding.alternatives:
        return f"{key} = {_value(finding.reading)}  # {times}"
    other = _value(finding.alternatives[0]) if finding.alternatives else '""'
    context = shown(finding.occurrences[0].context)
    return f"# {key} = {other}  # {times}: {describe(finding)}{f' | {context}' if context else ''}"


def _value(choice: Choice) -> str:
    return _quoted(f"/{choice.ipa}/" if choice.ipa else choice.spoken)


def _quoted(text: str) -> str:
    """JSON's strings are TOML's too."""
    return json.dumps(text, ensure_ascii=False)
