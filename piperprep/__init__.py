"""Read text aloud with Piper voices, and know when every written word is spoken."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from piperprep.documents.reading import read_document as read_document
    from piperprep.errors import PiperprepError as PiperprepError
    from piperprep.text.preparing import Script as Script
    from piperprep.text.preparing import prepare as prepare

# Names load on first use, so that preparing text never imports ONNX Runtime.
_MODULES = {
    "PiperprepError": "errors",
    "Script": "text.preparing",
    "prepare": "text.preparing",
    "read_document": "documents.reading",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'piperprep' has no attribute {name!r}")
    return getattr(import_module(f"piperprep.{_MODULES[name]}"), name)
