"""The benchmark's sherpa-onnx contestant, which has no command of its own for Piper voices.

It reads with the espeak-ng voice `en`, as the three benchmark voices do.

Usage: sherpa_speak.py convert VOICE.onnx FOLDER | sherpa_speak.py speak FOLDER TEXT OUT.wav THREADS
"""

import json
import sys
from pathlib import Path


def convert(model: Path, folder: Path) -> None:
    """Write the token table, and the metadata that sherpa-onnx reads from the graph."""
    import onnx

    config = json.loads(Path(f"{model}.json").read_bytes())
    tokens = "".join(f"{symbol} {ids[0]}\n" for symbol, ids in config["phoneme_id_map"].items())
    (folder / "tokens.txt").write_text(tokens, encoding="utf-8")
    graph = onnx.load(model)
    metadata = {
        "model_type": "vits",
        "comment": "piper",
        "language": config["language"]["name_english"],
        "voice": config["espeak"]["voice"],
        "has_espeak": 1,
        "n_speakers": config["num_speakers"],
        "sample_rate": config["audio"]["sample_rate"],
    }
    onnx.helper.set_model_props(graph, {key: str(value) for key, value in metadata.items()})
    onnx.save(graph, folder / "model.onnx")


def speak(folder: Path, text: Path, output: Path, threads: int) -> None:
    import sherpa_onnx
    import soundfile

    from piperprep.phonemes.espeak import clauses

    # sherpa-onnx 2 has no phonemiser, and takes a list of code points for each sentence.
    request, sentences = sherpa_onnx.GenerationConfig(), [""]
    for ipa, mark in clauses(text.read_text(encoding="utf-8"), "en"):
        sentences[-1] += f"{ipa}{mark} "
        if mark in ".?!":
            sentences.append("")
    request.phoneme_codepoints = [list(map(ord, s.strip())) for s in sentences if s.strip()]
    voice = sherpa_onnx.OfflineTtsVitsModelConfig(
        model=str(folder / "model.onnx"),
        tokens=str(folder / "tokens.txt"),
    )
    model = sherpa_onnx.OfflineTtsModelConfig(vits=voice, num_threads=threads)
    engine = sherpa_onnx.OfflineTts(sherpa_onnx.OfflineTtsConfig(model=model))
    audio = engine.generate("", request)
    soundfile.write(output, audio.samples, audio.sample_rate)


if __name__ == "__main__":
    action, first, second, *rest = sys.argv[1:]
    if action == "convert":
        convert(Path(first), Path(second))
    else:
        speak(Path(first), Path(second), Path(rest[0]), int(rest[1]))
