"""Turn a manuscript into an M4B, mastered chapter files and a sample.

    python examples/audiobook.py manuscript.epub out/

Run it again after an edit, or after a crash: only the sentences that are new get synthesised.
"""

import sys
from pathlib import Path

import piperprep

manuscript, folder = map(Path, sys.argv[1:])

job = piperprep.Job(
    reading=piperprep.Reading(voice="en_US-ljspeech-medium"),
    settings=piperprep.Settings(speed=0.95, pause=0.45),
    on_result=lambda result: print(result.status, result.error or result.files[0]),
)

book = piperprep.open_book(manuscript, job.reading)
for chapter in book.chapters:
    print(f"{chapter.number:3} {chapter.estimate(job.settings) / 60:5.1f} min  {chapter.title}")
for block in book.document.left_out:
    print(f"left out ({block.reason}): {block.text[:60]}")

# The voice reads the book once. The other two outputs are made from the stored segments.
piperprep.record_book(book, folder / f"{manuscript.stem}.m4b", job)
chapters = piperprep.record_book(book, folder / "acx", job, master="acx")
piperprep.record_book(book.select("1"), folder / "sample.mp3", job, captions="html")

unfit = [result for result in chapters if not result.levels or result.levels.misses]
sys.exit(f"{len(unfit)} chapters failed, or miss ACX's numbers" if unfit else 0)
