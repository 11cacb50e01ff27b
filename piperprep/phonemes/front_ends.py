"""Text to symbols, for each `phoneme_type` that a Piper voice can have."""

import threading
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib import import_module

from piperprep.errors import VoiceError
from piperprep.files import home
from piperprep.phonemes import espeak

# The module and class in piper-tts, and the extra of ours that they need.
_PIPER_FRONT_ENDS = {
    "pinyin": ("phonemize_chinese", "ChinesePhonemizer", "zh"),
    "hebrew": ("phonemize_hebrew", "HebrewPhonemizer", ""),
    "japanese": ("phonemize_japanese", "JapanesePhonemizer", "ja"),
    "thai": ("phonemize_thai", "ThaiPhonemizer", "th"),
}
_LOCK = threading.Lock()


def to_symbols(text: str, phoneme_type: str, espeak_voice: str) -> list[str]:
    if phoneme_type == "text":
        return list(unicodedata.normalize("NFD", text))
    if phoneme_type == "espeak":
        if espeak_voice == "ar":
            text = _arabic_vowels()(text)
        return list(" ".join(ipa + mark for ipa, mark in espeak.clauses(text, espeak_voice) if ipa))
    with _LOCK:
        return [symbol for sentence in _piper_front_end(phoneme_type)(text) for symbol in sentence]


@cache
def _arabic_vowels() -> Callable[[str], str]:
    from piper.tashkeel import TashkeelDiacritizer

    diacritizer = TashkeelDiacritizer()
    return lambda text: diacritizer(text, taskeen_threshold=0.8)


@cache
def _piper_front_end(phoneme_type: str) -> Callable[[str], list[list[str]]]:
    if phoneme_type not in _PIPER_FRONT_ENDS:
        raise VoiceError(f"the voice has an unknown phoneme_type, {phoneme_type!r}")
    module, name, extra = _PIPER_FRONT_ENDS[phoneme_type]
    arguments = [home() / "g2pW"] if phoneme_type == "pinyin" else []
    try:
        front_end = getattr(import_module(f"piper.{module}"), name)(*arguments)
    except ImportError as error:
        hint = f"install piperprep with its [{extra}] extra"
        raise VoiceError(f"{phoneme_type} voices need {error.name}: {hint}") from error
    except OSError as error:
        raise VoiceError(
            f"cannot fetch the model that {phoneme_type} voices need: {error}"
        ) from error
    phonemize: Callable[[str], list[list[str]]] = front_end.phonemize
    return phonemize
