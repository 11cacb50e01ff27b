"""Where piperprep keeps its files, and how it writes them whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from piperprep.errors import OutputError


def home() -> Path:
    """Return the folder of downloaded and patched voices."""
    if chosen := os.environ.get("PIPERPREP_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("piperprep", appauthor=False)


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Turn the system's refusal to write into an error that names `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"{path}: cannot write: {error.strerror or error}") from error


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` only if the block succeeds."""
    temporary = path.with_name(f".piperprep-{os.urandom(6).hex()}.part")
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary.touch()
            yield temporary
            with temporary.open("rb+") as finished:
                os.fsync(finished.fileno())
            temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
