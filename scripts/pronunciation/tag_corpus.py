"""Tags plain English with spaCy, as the teacher of the heteronym classifier.

python -m scripts.pronunciation.tag_corpus NLTK_DATA HOMOGRAPHS.jsonl TAGGED.jsonl
"""

import argparse
import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import spacy

from piperprep.phonemes.english.tokens import tokenise

from .wikipedia import read_wikipedia

TEACHER = "en_core_web_lg"
# Public-domain fiction. Carroll and Melville are left out, to be measured on.
AUTHORS = ("austen", "bryant", "burgess", "chesterton", "edgeworth")
_SENTENCE_END = re.compile(r"(?<!\bMr\.)(?<!\bMrs\.)(?:(?<=[.!?])|(?<=[.!?][\"'])) (?=[\"']?[A-Z])")


def prose(path: Path) -> Iterator[str]:
    """Yield the sentences of a file of paragraphs."""
    for paragraph in re.split(r"\n\s*\n", path.read_text(encoding="latin-1")):
        plain = " ".join(paragraph.replace("_", "").replace("--", "-- ").split())
        yield from _SENTENCE_END.split(plain)


def untagged(line: str) -> str:
    """Turn a line of MASC, such as "I_PRP do_VBP n't_RB ._.", back into text."""
    text = " ".join(pair.rpartition("_")[0] for pair in line.split())
    return re.sub(r" (?=[,.;:?!)]|n't|['’](?:s|m|d|re|ve|ll)\b)", "", text).replace("- -", "--")


def sentences(corpora: Path, homographs: Path) -> Iterator[tuple[str, str]]:
    """Yield each sentence with the kind of its source."""
    for author in AUTHORS:
        for book in sorted(corpora.glob(f"gutenberg/{author}-*.txt")):
            yield from (("fiction", text) for text in prose(book))
    for speech in sorted(corpora.glob("state_union/*.txt"))[-30:]:
        yield from (("speech", text) for text in prose(speech))
    for sample in sorted(corpora.glob("masc_tagged/*/*.txt")):
        lines = sample.read_text(encoding="utf-8").splitlines()
        yield from (("modern", untagged(line)) for line in lines)
    for senses in sorted(corpora.glob("wordnet/data.*")):
        for text in re.findall(r'"([^"\n]+)"', senses.read_text(encoding="latin-1")):
            yield "dictionary", text
    yield from (("wikipedia", case.text) for case in read_wikipedia(homographs) if case.tenth > 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("nltk_data", "homographs", "output"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    teacher = spacy.load(TEACHER, enable=["tok2vec", "tagger"])
    texts = (
        (" ".join(text.split()), source)
        for source, text in sentences(arguments.nltk_data / "corpora", arguments.homographs)
        if 2 <= text.count(" ") <= 70
    )
    with arguments.output.open("w", encoding="utf-8") as output:
        for document, source in teacher.pipe(texts, as_tuples=True, batch_size=128):
            words = document.text.split(" ")
            starts = [0, *accumulate(len(word) + 1 for word in words)]
            tag_at = {token.idx: token.tag_ for token in document}
            tags = [tag_at.get(starts[t.word] + t.offset, "") for t in tokenise(words)]
            print(json.dumps({"source": source, "words": words, "tags": tags}), file=output)


if __name__ == "__main__":
    main()
