"""ONNX Runtime sessions, set up the one way that piperprep uses them."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from piperprep.errors import SettingError, VoiceError

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
Session = onnxruntime.InferenceSession

PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


def check_device(device: str) -> None:
    """Refuse a device that this installation cannot run on."""
    if device not in PROVIDERS:
        raise SettingError(f"the device must be {' or '.join(PROVIDERS)}, not {device!r}")
    if PROVIDERS[device] not in onnxruntime.get_available_providers():
        raise VoiceError(
            "CUDA support is not installed: replace the package onnxruntime with onnxruntime-gpu"
        )


def open_session(graph: Path | bytes, device: str = "cpu") -> Session:
    """Load a graph that runs on its caller's thread, and on several callers' at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # Failures are raised; the log would print them again.
    settings = {"cudnn_conv_algo_search": "HEURISTIC"} if device == "cuda" else {}
    session = Session(graph, options, [(PROVIDERS[device], settings)])
    if PROVIDERS[device] not in session.get_providers():
        raise VoiceError("CUDA did not start: check the NVIDIA driver, CUDA and cuDNN")
    return session
