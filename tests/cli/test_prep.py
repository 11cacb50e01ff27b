import json

import pytest


def test_one_segment_a_line(run):
    done = run("prep", "--text", "Dr. Lee paid $5.50. He left.")
    assert done.stdout == b"Doctor Lee paid five dollars and fifty cents.\nHe left.\n"


def test_json_has_phonemes_and_needs_no_voice(run, tmp_path):
    done = run("prep", "--json", "--text", "Two cats.", env={"PIPERPREP_HOME": str(tmp_path)})
    (segment,) = json.loads(done.stdout)["segments"]
    assert segment["words"][1] == {
        "text": "cats.",
        "spoken": "cats.",
        "span": [4, 9],
        "phonemes": "kˈats",
    }
    assert not list(tmp_path.iterdir())


def test_standard_input_reads_the_same_in_any_locale(run):
    plain_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    done = run("prep", "-l", "ES_mx", stdin="Mañana, café.".encode(), env=plain_locale)
    assert done.stdout.decode() == "Mañana, café.\n"


@pytest.mark.parametrize("arguments", [["--help"], ["prep", "--json", "--text", "I read $5."]])
def test_no_onnx_is_imported(run, arguments):
    imports = run(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imports and "onnx" not in imports
