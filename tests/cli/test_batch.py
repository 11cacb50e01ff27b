import json


def test_a_bad_file_gives_status_1_and_the_rest_are_then_up_to_date(voice, run, tmp_path):
    (tmp_path / "a.txt").write_text("Hello.")
    done = run("batch", "a.txt", "gone.txt", "-o", "out", "--format", "FLAC")
    assert done.returncode == 1 and (tmp_path / "out" / "a.flac").exists()
    assert "piperprep: gone.txt: cannot read" in done.stderr
    assert "1 written, 0 up to date, 1 failed" in done.stderr
    again = run("batch", "a.txt", "-o", "out", "--format", "flac", "--json")
    assert (again.returncode, again.stderr) == (0, "")
    events = [json.loads(line)["event"] for line in again.stdout.splitlines()]
    assert events == ["skipped", "summary"]


def test_the_missing_extra_is_named(run, tmp_path):
    (tmp_path / "a.txt").write_text("Hello.")
    (tmp_path / "distributed.py").write_text("raise ModuleNotFoundError")
    done = run("batch", "a.txt", "-o", "out", "--scheduler", "unused")
    hint = 'pip install "dask[distributed]"'
    assert done.stderr == f"piperprep: --scheduler needs the dask extra: {hint}\n"
