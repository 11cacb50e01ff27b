import textwrap

import pytest
from fpdf import FPDF
from PIL import Image

from piperprep import read_document
from piperprep.documents.chapters import chapters
from piperprep.errors import InputError

PROSE = (
    "The ferry left at dawn with the pilot and her brother on board. Nobody on the quay waved, "
    "and the gulls followed it as far as the lighthouse. It rained until the coast came into view."
)


def write(pdf, lines, y=100, x=72, size=11):
    pdf.set_font("Times", size=size)
    for number, line in enumerate(lines):
        pdf.text(x, y + 1.2 * size * number, line)


def new_pdf():
    pdf = FPDF(unit="pt")
    pdf.add_page()
    return pdf


def read(pdf, folder):
    pdf.output(folder / "a.pdf")
    return read_document(folder / "a.pdf")


def texts(document):
    return [block.text for block in document.blocks]


def test_a_paragraph_runs_across_pages_past_their_furniture(tmp_path):
    pdf = FPDF(unit="pt")
    lines = textwrap.wrap(" ".join([PROSE] * 4), 70)
    for number in range(3):
        pdf.add_page()
        write(pdf, ["A Book of Tides"], y=50, size=9)
        write(pdf, lines[4 * number : 4 * number + 4])
        write(pdf, [str(number + 1)], y=780, x=300)
    document = read(pdf, tmp_path)
    assert texts(document) == [" ".join([PROSE] * 4)]
    assert [block.reason for block in document.left_out] == ["running-head", "page-number"] * 3
    assert document.locate(document.source.index(lines[5])).endswith("a.pdf(page 2):2:1")


def test_indents_hyphens_and_columns(tmp_path):
    pdf = new_pdf()
    write(pdf, ["The pilot gave the crew a long exam-", "ple of a well-known trick with a rope."])
    write(pdf, ["Then she went below and slept"], y=126.4, x=90)
    write(pdf, ["until the bell rang, and all of them had"], y=139.6)
    write(pdf, ["tea on the deck as the sun went down", "behind the town."], x=320)
    assert texts(read(pdf, tmp_path)) == [
        "The pilot gave the crew a long example of a well-known trick with a rope.",
        "Then she went below and slept until the bell rang, and all of them had tea on the deck "
        "as the sun went down behind the town.",
    ]


@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_is_read_row_by_row(tmp_path, by_column):
    pdf = new_pdf()
    rows = [("port", "depth"), ("north quay", "nine"), ("old dock", "four"), ("slip", "two")]
    cells = [(x, y) for y in range(4) for x in range(2)]
    for x, y in sorted(cells) if by_column else cells:
        write(pdf, [rows[y][x]], y=100 + 14 * y, x=72 + 150 * x)
    assert texts(read(pdf, tmp_path)) == [", ".join(row) for row in rows]


def test_a_footnote_and_its_mark_are_left_out(tmp_path):
    pdf = new_pdf()
    lines = textwrap.wrap(PROSE, 70)
    write(pdf, lines)
    write(pdf, ["1"], y=122.4, x=72 + pdf.get_string_width(lines[2]), size=7)
    write(pdf, ["1 So the log says."], y=700, size=9)
    document = read(pdf, tmp_path)
    assert texts(document) == [PROSE]
    assert [block.reason for block in document.left_out] == ["footnote-mark", "footnote"]


@pytest.mark.parametrize("bookmark", ["", "On the "])
def test_chapters_come_from_bookmarks_or_large_type(tmp_path, bookmark):
    pdf = FPDF(unit="pt")
    for number in (1, 2, 3):
        pdf.add_page()
        if bookmark:
            pdf.start_section(f"{bookmark}Chapter {number}")
        write(pdf, [f"Chapter {number}"], y=60, size=18)
        write(pdf, textwrap.wrap(PROSE, 70))
    assert [(c.title, texts(c.document)) for c in chapters(read(pdf, tmp_path))] == [
        (f"{bookmark}Chapter {number}", [f"Chapter {number}", PROSE]) for number in (1, 2, 3)
    ]


def test_scanned_pages_are_never_passed_over_silently(tmp_path):
    pdf = new_pdf()
    pdf.image(Image.new("L", (8, 8)), 0, 0, 590, 840)
    with pytest.raises(InputError, match=r"a\.pdf: .*scanned"):
        read(pdf, tmp_path)
    pdf = new_pdf()
    write(pdf, ["Hello."])
    pdf.add_page()
    pdf.image(Image.new("L", (8, 8)), 0, 0, 590, 840)
    assert read(pdf, tmp_path).warnings[0].endswith("only a picture are not read: 2")


def test_a_password_is_named(tmp_path):
    pdf = new_pdf()
    pdf.set_encryption("owner", "reader")
    with pytest.raises(InputError, match="locked with a password"):
        read(pdf, tmp_path)
