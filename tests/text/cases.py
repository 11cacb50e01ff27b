"""Written and spoken text, from a folder of tab-separated files."""

from pathlib import Path

import pytest

from piperprep import prepare


def reading_test(folder):
    """Return a test of each row: language, written, spoken, and then any words that are a guess."""
    cases = [
        pytest.param(*row[:3], row[3:], id=f"{path.stem}: {row[1]}")
        for path in sorted(Path(__file__).with_name(folder).glob("*.tsv"))
        for row in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    ]
    assert cases

    @pytest.mark.parametrize(("lang", "written", "spoken", "guesses"), cases)
    def test(lang, written, spoken, guesses):
        script = prepare(written, lang)
        assert " | ".join(sentence.spoken for sentence in script.sentences) == spoken
        assert [change.written for change in script.changes() if change.alternatives] == guesses

    return test
