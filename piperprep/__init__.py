"""Read text aloud with Piper voices, and know when every written word is spoken."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from piperprep.captions.saving import save_captions as save_captions
    from piperprep.captions.style import CueStyle as CueStyle
    from piperprep.captions.word_file_reader import read_word_file as read_word_file
    from piperprep.documents.reading import read_document as read_document
    from piperprep.errors import PiperprepError as PiperprepError
    from piperprep.jobs.outputs import Outputs as Outputs
    from piperprep.jobs.voice import Speech as Speech
    from piperprep.jobs.voice import Voice as Voice
    from piperprep.jobs.voice import load_voice as load_voice
    from piperprep.text.preparing import Script as Script
    from piperprep.text.preparing import prepare as prepare

# Names load on first use, so that preparing text never imports ONNX Runtime.
_MODULES = {
    "CueStyle": "captions.style",
    "Outputs": "jobs.outputs",
    "PiperprepError": "errors",
    "Script": "text.preparing",
    "Speech": "jobs.voice",
    "Voice": "jobs.voice",
    "load_voice": "jobs.voice",
    "prepare": "text.preparing",
    "read_document": "documents.reading",
    "read_word_file": "captions.word_file_reader",
    "save_captions": "captions.saving",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'piperprep' has no attribute {name!r}")
    return getattr(import_module(f"piperprep.{_MODULES[name]}"), name)
