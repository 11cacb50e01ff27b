"""Read text aloud with Piper voices, and know when every written word is spoken."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from piperprep.captions.saving import save_captions as save_captions
    from piperprep.captions.style import CueStyle as CueStyle
    from piperprep.captions.word_file_reader import read_word_file as read_word_file
    from piperprep.checking.explaining import explain as explain
    from piperprep.checking.findings import Finding as Finding
    from piperprep.checking.starter import write_starter as write_starter
    from piperprep.documents.reading import read_document as read_document
    from piperprep.errors import PiperprepError as PiperprepError
    from piperprep.jobs.batch import record_batch as record_batch
    from piperprep.jobs.book import record_book as record_book
    from piperprep.jobs.check import check as check
    from piperprep.jobs.contents import Book as Book
    from piperprep.jobs.contents import open_book as open_book
    from piperprep.jobs.contents import read_cover as read_cover
    from piperprep.jobs.outputs import Outputs as Outputs
    from piperprep.jobs.project import read_project as read_project
    from piperprep.jobs.reading import Reading as Reading
    from piperprep.jobs.studio import Machines as Machines
    from piperprep.jobs.tasks import Job as Job
    from piperprep.jobs.tasks import Result as Result
    from piperprep.jobs.voice import Speech as Speech
    from piperprep.jobs.voice import Voice as Voice
    from piperprep.jobs.voice import load_voice as load_voice
    from piperprep.phonemes.encoder import CharacterEncoder as CharacterEncoder
    from piperprep.phonemes.encoder import EncodedBatch as EncodedBatch
    from piperprep.speech.settings import Settings as Settings
    from piperprep.text.lexicon.entries import Lexicon as Lexicon
    from piperprep.text.lexicon.reading import read_lexicon as read_lexicon
    from piperprep.text.preparing import Script as Script
    from piperprep.text.preparing import prepare as prepare

# ONNX Runtime reports on its use over the network, unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# Names load on first use, so that preparing text never imports ONNX Runtime.
_MODULES = {
    "Book": "jobs.contents",
    "CharacterEncoder": "phonemes.encoder",
    "CueStyle": "captions.style",
    "EncodedBatch": "phonemes.encoder",
    "Finding": "checking.findings",
    "Job": "jobs.tasks",
    "Lexicon": "text.lexicon.entries",
    "Machines": "jobs.studio",
    "Outputs": "jobs.outputs",
    "PiperprepError": "errors",
    "Reading": "jobs.reading",
    "Result": "jobs.tasks",
    "Script": "text.preparing",
    "Settings": "speech.settings",
    "Speech": "jobs.voice",
    "Voice": "jobs.voice",
    "check": "jobs.check",
    "explain": "checking.explaining",
    "load_voice": "jobs.voice",
    "open_book": "jobs.contents",
    "prepare": "text.preparing",
    "read_cover": "jobs.contents",
    "read_document": "documents.reading",
    "read_lexicon": "text.lexicon.reading",
    "read_project": "jobs.project",
    "read_word_file": "captions.word_file_reader",
    "record_batch": "jobs.batch",
    "record_book": "jobs.book",
    "save_captions": "captions.saving",
    "write_starter": "checking.starter",
}
__all__ = list(_MODULES)


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]


if not TYPE_CHECKING:  # Or a type checker would accept any misspelled name.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'piperprep' has no attribute {name!r}")
        return getattr(import_module(f"piperprep.{_MODULES[name]}"), name)
