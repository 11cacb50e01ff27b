import hashlib
import json
import lzma
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

EXPORTS = Path(__file__).parent / "exports"  # Made by scripts/export_test_voices.py.


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PIPERPREP_HOME", str(tmp_path / "höme"))
    return tmp_path / "höme"


@pytest.fixture
def tiny(tmp_path, home):
    """Unpack a voice with random weights, and return its model's path."""

    def tiny(export="low-torch2.13", name=None, **keys):
        model = tmp_path / f"{name or export}.onnx"
        model.write_bytes(lzma.decompress((EXPORTS / f"{export}.onnx.xz").read_bytes()))
        config = {
            "audio": {"sample_rate": 16000},
            "espeak": {"voice": "es-419"},
            "num_speakers": 3 if "speakers" in export else 1,
            "phoneme_id_map": {chr(ord("A") + number): [number] for number in range(40)},
        }
        Path(f"{model}.json").write_text(json.dumps(config | keys))
        return model

    return tiny


@pytest.fixture(scope="session")
def say():
    def say(model, ids, controls, seed=0):
        plan = model.plan(ids, controls, seed)
        return plan.frames, np.concatenate(list(model.render(plan)))

    return say


@pytest.fixture
def hub(tmp_path, tiny, monkeypatch):
    """Serve a catalogue of two voices from this machine, and return the repository's folder."""
    root = tmp_path / "hub"
    repository = root / "rhasspy" / "piper-voices" / "resolve" / "main"
    repository.mkdir(parents=True)
    voices = {}
    for name, aliases in {"es_MX-ana-low": ["es-ana-low"], "pt_PT-joão-low": []}.items():
        language = {"code": name[:5]}
        model = tiny(name=name, language=language)
        files = {}
        for file in (model, Path(f"{model}.json")):
            content = file.replace(repository / file.name).read_bytes()
            digest = hashlib.md5(content).hexdigest()
            files[file.name] = {"size_bytes": len(content), "md5_digest": digest}
        voices[name] = {"language": language, "num_speakers": 1, "aliases": aliases, "files": files}
    (repository / "voices.json").write_text(json.dumps(voices))

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def copyfile(self, source, connection):
            # A file beside it, NAME.cut, makes the connection end halfway.
            content = source.read()
            is_cut = Path(f"{source.name}.cut").exists()
            connection.write(content[: len(content) // 2] if is_cut else content)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield repository
        server.shutdown()


@pytest.fixture
def go_offline(monkeypatch):
    """Point downloads at a port that is ours, and on which nothing listens."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield lambda: monkeypatch.setenv(
            "HF_ENDPOINT", f"http://127.0.0.1:{unused.getsockname()[1]}"
        )
