"""The errors that a user can act on. Each message is one line that names the file and the cause."""


class PiperprepError(Exception):
    """The base of them all."""


class SettingError(PiperprepError, ValueError):
    """An option or argument has a value that is not allowed."""


class InputError(PiperprepError):
    """An input cannot be read, or has nothing to say."""


class LexiconError(InputError):
    """A lexicon has a mistake in it."""


class VoiceError(PiperprepError):
    """A voice cannot be found, downloaded, loaded or run."""


class OutputError(PiperprepError):
    """An output cannot be written."""


class ClusterError(PiperprepError):
    """A Dask cluster cannot be reached or used."""
