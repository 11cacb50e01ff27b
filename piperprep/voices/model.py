"""A loaded voice: phoneme ids in, durations and samples out."""

import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from piperprep.voices import cache
from piperprep.voices.config import Controls, config_path
from piperprep.voices.runtime import Floats, Integers, check_device, open_session
from piperprep.voices.store import VoiceFiles

_VERSION = "0"


@dataclass(frozen=True)
class Plan:
    """An utterance whose timing is settled, ready to be rendered."""

    frames: Integers
    ids: Integers
    controls: Controls
    seed: int


class Model:
    """A voice's graphs. Any number of threads may use one at once."""

    def __init__(self, files: VoiceFiles, *, device: str = "cpu", progress: bool = False) -> None:
        check_device(device)
        folder = cache.folder_of(files.model)
        parts = f"{folder.name} {cache.digest(config_path(files.model))} {_VERSION}"
        self.key = hashlib.sha256(parts.encode()).hexdigest()[:24]
        self.cache_folder = folder / self.key

        def build(entry: Path) -> None:
            from piperprep.voices.compiler.patch import write_patched

            if progress:
                print(f"Preparing {files.config.name} (once)", file=sys.stderr)
            write_patched(files.model, entry)

        entry = folder / "plain"
        cache.ensure(entry, _VERSION, build)
        self.cache_folder.mkdir(exist_ok=True)
        self._channels = json.loads((entry / "layout.json").read_bytes())["channels"]
        self._durations = open_session(entry / "durations.onnx", device)
        self._audio = open_session(entry / "audio.onnx", device)

    def plan(self, ids: Sequence[int], controls: Controls, seed: int) -> Plan:
        """Decide how many frames each id lasts."""
        array = np.array(ids, np.int64)
        noise = np.random.default_rng([seed, 0]).standard_normal((len(ids), 2), np.float32)
        (frames,) = self._run(self._durations, array, controls, duration_noise=noise.T[None])
        return Plan(frames.ravel().astype(np.int64), array, controls, seed)

    def render(self, plan: Plan) -> Iterator[Floats]:
        """Yield the audio of a plan, in order."""
        shape = (int(plan.frames.sum()), self._channels)
        noise = np.random.default_rng([plan.seed, 1]).standard_normal(shape, np.float32)
        frames = plan.frames.astype(np.float32)[None, None]
        (audio,) = self._run(
            self._audio, plan.ids, plan.controls, frames=frames, latent_noise=noise.T[None]
        )
        yield audio.ravel()

    def _run(self, session, ids, controls, **more):  # type: ignore[no-untyped-def]
        scales = [controls.noise_scale, controls.length_scale, controls.noise_w]
        feeds = {
            "input": ids[None],
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
            "sid": np.array([controls.speaker], np.int64),
            **more,
        }
        return session.run(None, {given.name: feeds[given.name] for given in session.get_inputs()})
