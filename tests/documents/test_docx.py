import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from piperprep import read_document
from piperprep.documents.chapters import chapters


def saved(word, folder, *paragraphs):
    for paragraph in paragraphs:
        word.element.body[-1].addprevious(parse_xml(f"<w:p {nsdecls('w')}>{paragraph}</w:p>"))
    word.save(folder / "a.docx")
    return read_document(folder / "a.docx")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_headings_lists_and_tables_in_order(tmp_path):
    word = docx.Document()
    word.core_properties.title = "Tides"
    word.sections[0].header.paragraphs[0].text = "Draft"
    word.add_heading("Ebb")
    word.add_paragraph("rope", "List Bullet")
    for cell, text in zip(word.add_table(2, 2)._cells, ["Port", "Depth", "Hull", "9"], strict=True):
        cell.text = text
    word.add_heading("Flood")
    word.add_paragraph("It 🌊 ca").add_run("me in.").bold = True
    document = saved(word, tmp_path)
    assert [(c.title, [b.text for b in c.document.blocks[1:]]) for c in chapters(document)] == [
        ("Ebb", ["rope", "Port, Depth", "Hull, 9"]),
        ("Flood", ["It 🌊 came in."]),
    ]
    last = document.blocks[-1]
    assert document.source[last.start : last.end] == "It 🌊 came in."
    assert document.locate(last.start).endswith("a.docx:8:1")
    assert document.title == "Tides"
    assert [(b.text, b.reason) for b in document.left_out] == [("Draft", "running-head")]


def test_changes_drop_caps_boxes_and_notes(tmp_path):
    word = docx.Document()
    note = f'<w:footnote w:id="2"><w:p>{run("A note.")}</w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    word.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document = saved(
        word,
        tmp_path,
        '<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + run("T"),
        f"{run('he ')}<w:del>{run('old ')}</w:del><w:ins>{run('new ')}</w:ins>"
        f"<w:r><w:pict><w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent></w:pict></w:r>"
        f"{run('secret', '<w:vanish/>')}<w:hyperlink>{run('quay.')}</w:hyperlink>"
        '<w:r><w:instrText>PAGE</w:instrText><w:footnoteReference w:id="2"/></w:r>',
    )
    assert [block.text for block in document.blocks] == ["The new quay.", "Boxed."]
    assert [(b.text, b.reason) for b in document.left_out] == [
        ("secret", "hidden"),
        ("A note.", "footnote"),
    ]
