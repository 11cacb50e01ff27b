"""Whisper as a listener who writes down words, and never digits or signs."""

import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import regex
import torch
from numpy.typing import NDArray
from transformers import AutoModelForSpeechSeq2Seq, AutoProcessor

RATE = 16_000
LONGEST = 30 * RATE
_BATCH = 8
_LOOP_RATIO = 2.4
"""Whisper's own test of a transcript that repeats itself is how well it compresses."""
# Digits would hide the difference between "five dollars" and "dollar five".
_NOT_WORDS = regex.compile(r"[\p{N}\p{Sc}%°&]")
_STYLE = "In nineteen forty-one, at ten fifteen, Doctor Ames paid sixty-four dollars."


class Listener:
    """Keeps each transcript in `cache`, under the hash of its audio."""

    def __init__(self, model: str, cache: Path) -> None:
        self._name, self._cache = model, cache
        self._processor = AutoProcessor.from_pretrained(model)
        self._model = AutoModelForSpeechSeq2Seq.from_pretrained(model, dtype=torch.bfloat16)
        tokenizer = self._processor.tokenizer
        self._suppressed = self._model.generation_config.suppress_tokens + [
            token
            for token in range(tokenizer.eos_token_id)
            if _NOT_WORDS.search(text := tokenizer.decode([token])) or "\ufffd" in text
        ]

    def transcribe(self, clips: Sequence[NDArray[np.float32]]) -> list[str]:
        """Each clip has at most `LONGEST` samples, at `RATE`."""
        digests = [hashlib.sha256(self._name.encode() + clip.tobytes()) for clip in clips]
        paths = [self._cache / f"{digest.hexdigest()[:24]}.txt" for digest in digests]
        missing = [i for i, path in enumerate(paths) if not path.exists()]
        for first in range(0, len(missing), _BATCH):
            batch = missing[first : first + _BATCH]
            for i, text in zip(batch, self._hear([clips[i] for i in batch]), strict=True):
                if len(text) > _LOOP_RATIO * len(zlib.compress(text.encode())):
                    (text,) = self._hear([clips[i]], no_repeat_ngram_size=4)
                paths[i].write_text(text, encoding="utf-8")
        return [path.read_text(encoding="utf-8") for path in paths]

    def _hear(self, clips: list[NDArray[np.float32]], **options: int) -> list[str]:
        features = self._processor(clips, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self._model.generate(
            features.to(torch.bfloat16),
            language="en",
            prompt_ids=self._processor.get_prompt_ids(_STYLE, return_tensors="pt"),
            suppress_tokens=self._suppressed,
            max_new_tokens=130,
            **options,
        )
        texts: list[str] = self._processor.batch_decode(tokens, skip_special_tokens=True)
        return texts
