"""Our own regular expressions, compiled once for all runs.

Compiling them takes longer than all the rest of preparing a page, so the results are kept in the
user's cache folder, much as Python keeps bytecode.
"""

import pickle
import zlib
from contextlib import suppress
from functools import cache

import platformdirs
import regex

_FOLDER = platformdirs.user_cache_path("piperprep", appauthor=False) / f"regex-{regex.__version__}"


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """Flags go inside the pattern. One that holds a user's text does not belong here."""
    path = _FOLDER / f"{zlib.crc32(ascii(pattern).encode()):08x}"
    with suppress(Exception):  # A file that was cut short can fail in any way.
        kept: regex.Pattern[str] = pickle.loads(path.read_bytes())
        if kept.pattern == pattern:
            return kept
    made = regex.compile(pattern)
    with suppress(OSError):
        _FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(made))
    return made
