"""The plain patch: durations come out, and noise goes in."""

import json
from pathlib import Path

import onnx
from onnx import helper
from onnx.utils import Extractor


def write_patched(model: Path, entry: Path) -> None:
    """Write the graph in two parts: up to the durations, and from them to the audio."""
    proto = onnx.load(model)
    graph = proto.graph
    (ceil,) = (node for node in graph.node if node.op_type == "Ceil")
    noises = [node for node in graph.node if node.op_type == "RandomNormalLike"]
    names = {ceil.output[0]: "frames"}
    names |= dict(
        zip((n.output[0] for n in noises), ("duration_noise", "latent_noise"), strict=True)
    )
    for node in graph.node:
        node.input[:] = [names.get(name, name) for name in node.input]
        node.output[:] = [names.get(name, name) for name in node.output]
    for name in names.values():
        graph.value_info.append(helper.make_tensor_value_info(name, 1, [None] * 3))
    given = [value.name for value in graph.input]
    extractor = Extractor(proto)
    durations = extractor.extract_model([*given, "duration_noise"], ["frames"])
    onnx.save(durations, entry / "durations.onnx")
    audio = extractor.extract_model([*given, "frames", "latent_noise"], [graph.output[0].name])
    onnx.save(audio, entry / "audio.onnx")
    first = next(t for t in graph.initializer if t.name == "dec.conv_pre.weight")
    (entry / "layout.json").write_text(json.dumps({"channels": first.dims[1]}))
