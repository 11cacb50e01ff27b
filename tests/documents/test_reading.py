import random

import pytest

from piperprep import read_document
from piperprep.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Mañana, café.", "It cost £5.", "“Né?”"])
def test_encodings_read_alike(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_document(tmp_path / "a.txt").source == text


@pytest.mark.parametrize(
    ("text", "encoding", "lang"),
    [("你好，世界。", "gbk", "zh-CN"), ("Добрый день.", "cp1251", "ru")],
)
def test_the_language_names_the_code_page(tmp_path, text, encoding, lang):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_document(tmp_path / "a.txt", lang=lang).source == text


def test_one_accent_at_the_end_of_a_long_file(tmp_path):
    text = "Plain words. " * 30_000 + "Café."
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    assert read_document(tmp_path / "a.txt").source == text


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(random.Random(0).randbytes(4000))
    with pytest.raises(InputError, match=r"a\.txt: not a text file"):
        read_document(tmp_path / "a.txt")
