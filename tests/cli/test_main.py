"""How the command starts and ends, wherever it is run."""

import os
import subprocess
import sys
from importlib.metadata import version

import click
import pytest

from piperprep.cli.main import piperprep

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and descriptors")
ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}


def commands(command=piperprep, path="piperprep"):
    yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{path} {name}")


@pytest.mark.parametrize("path", dict(commands()))
def test_every_help_has_an_example_of_its_own_command(path):
    command = dict(commands())[path]
    assert f"  {path}" in command.get_help(click.Context(command)).partition("Example")[2]


def test_version(run):
    assert run("--version").stdout.decode().split()[-1] == version("piperprep")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sp", "plain,speak"),
        ("book a --master a", "plain,acx"),
        ("speak -v en_gb-cori-h", "plain,en_GB-cori-high"),
        ("speak -v ./", "file,./"),
    ],
)
def test_completion(run, line, offered):
    words = {"COMP_WORDS": f"piperprep {line}", "COMP_CWORD": str(len(line.split()))}
    done = run(env={"_PIPERPREP_COMPLETE": "bash_complete", **words})
    assert done.stdout.decode().split() == [offered]


@posix
@pytest.mark.parametrize(
    ("module", "status"),
    [
        ("signal.raise_signal(signal.SIGINT)", 130),
        ("signal.raise_signal(signal.SIGTERM)", 143),
        ("try: signal.raise_signal(signal.SIGINT)\nexcept BaseException: raise ImportError", 130),
        ("class A:\n def __del__(_): signal.raise_signal(2)\nA()\nwhile 1: time.sleep(0.01)", 130),
    ],
    ids=["plain", "terminated", "in an extension", "in a finaliser"],
)
def test_a_signal_during_the_first_imports_is_one_line(run, tmp_path, module, status):
    (tmp_path / "click.py").write_text(f"import signal, time\n{module}", "ascii")
    done = run("prep", timeout=60)
    assert (done.returncode, done.stderr) == (status, "piperprep: interrupted\n")


@posix
@pytest.mark.parametrize(("closed", "status"), [(0, 1), (1, 0), (2, 0)])
def test_a_closed_stream_is_like_an_empty_one(run, closed, status):
    done = run("prep", stdin=b"Hi.", preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stderr.count("\n")) == (status, status)


@posix
def test_a_closed_pipe_is_quiet_even_at_the_last_flush(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [*command, "prep", "--text", "Hi."],
            stdout=pipe,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_an_ascii_locale_and_a_name_that_is_not_text(voice, run, tmp_path):
    name = os.fsdecode(b"caf\xe9")
    (tmp_path / f"{name}.md").write_text("# Café\n\nNaïve.", "utf-8")
    assert run("prep", f"{name}.md", env=ASCII).stdout.decode() == "Café.\nNaïve.\n"
    done = run("book", f"{name}.md", "-o", f"{name}/", "--format", "ogg", "-j1", env=ASCII)
    assert done.returncode == 0, done.stderr
    assert "Naïve" in (tmp_path / name / "01 Caf.srt").read_text("utf-8")
