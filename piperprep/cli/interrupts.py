"""End with one line at Ctrl-C, whenever it comes. This is imported before all else."""

import signal
import sys
from collections.abc import Callable
from typing import NoReturn

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class _Interrupted(BaseException):
    """Not KeyboardInterrupt, which click answers with a line of its own."""


def run_interruptibly(run: Callable[[], object]) -> None:
    """Unwind `run` at a signal, so that it deletes its unfinished files, and exit."""
    received = 0

    def interrupt(number: int, _frame: object) -> NoReturn:
        nonlocal received
        received = number
        signal.signal(number, signal.SIG_DFL)  # A second one ends the process at once.
        raise _Interrupted

    def on_lost(lost: "sys.UnraisableHookArgs") -> None:
        # Python drops what is raised in a finaliser, of which every import runs some.
        if not received:
            sys.__unraisablehook__(lost)
        elif lost.exc_type is _Interrupted:
            import threading

            signal.signal(received, interrupt)
            threading.Timer(0.01, signal.raise_signal, [received]).start()

    sys.unraisablehook = on_lost
    try:
        try:
            for number in _SIGNALS:
                signal.signal(number, interrupt)
            run()
        finally:
            for number in _SIGNALS:
                signal.signal(number, signal.SIG_DFL)
    except BaseException:
        # Any error: an extension that is stopped while it loads raises an ImportError instead.
        if not received:
            raise
    if received:
        print("piperprep: interrupted", file=sys.stderr)
        sys.exit(128 + received)
