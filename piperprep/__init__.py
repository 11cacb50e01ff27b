"""Read text aloud with Piper voices, and know when every written word is spoken."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from piperprep.captions.cues import CueStyle as CueStyle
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
    "CueStyle": "captions.cues",
    "Outputs": "jobs.outputs",
    "PiperprepError": "errors",
    "Script": "text.preparing",
    "Speech": "jobs.voice",
    "Voice": "jobs.voice",
    "load_voice": "jobs.voice",
    "prepare": "text.preparing",
    "read_document": "documents.reading",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'piperprep' has no attribute {name!r}")
    return getattr(import_module(f"piperprep.{_MODULES[name]}"), name)
