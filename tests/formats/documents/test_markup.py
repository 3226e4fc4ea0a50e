"""HTML, Markdown, EPUB, office files and subtitles."""

import gzip
import shutil
import textwrap
import zipfile

import pytest
from saved_documents import paragraph, save_as, write_source

import spacy_mwe
from spacy_mwe import MweError

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def write_zip(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def links(*targets):
    listed = (
        f'<Relationship Id="r{i}" Type="x/{kind}" Target="{to}"/>' for i, (kind, to) in enumerate(targets)
    )
    return f"<Relationships>{''.join(listed)}</Relationships>"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<figure>oil<figcaption>pump</figcaption></figure><td>a</td><td>b</td>", ["oil", "pump", "a", "b"]),
        ("<p>An <b>oil</b>\n <i>pump</i>s.<!-- no --></p><script>x()</script>", ["An oil pumps."]),
        ("<nav>Menu</nav><div role=navigation>Up</div><p>Text<footer>Legal</footer>", ["Text"]),
        (
            "<ul><li><a href=a>Shop</a> | <a href=b>Jobs</a></ul><p>See <a href=c>oil pumps</a>.",
            ["See oil pumps."],
        ),
        ("<p>Next: <a href=a rel=next>Valves</a></p><div><p>Text</p></div>", ["Text"]),
        ('<p>An oil <span hidden>old</span>pump.<p style="display: none">Gone', ["An oil pump."]),
        ("<p>Run <code>make</code> now.</p><pre>make all\nmake test</pre>", ["Run [make] now."]),
        ("<p>A cell<sup>3</sup> of 5 m<sup>2</sup>.", ["A cell[3] of 5 m2."]),
        ('<p>Open the <span class="menu">File</span> menu.', ["Open the File menu."]),
        ('<?xml version="1.0" encoding="UTF-8"?><script src="a"/><p>Café', ["Café"]),
        ('<div class="fragment"><div class="line">int main</div></div><p class="fragment">Text', ["Text"]),
        ("<div>" * 1000 + "Deep", ["Deep"]),
    ],
    ids=lambda value: value[:30],
)
def test_html(tmp_path, searched, markup, expected):
    (tmp_path / "a.html").write_text(markup, "utf-8")
    assert searched(tmp_path / "a.html") == expected


@pytest.mark.parametrize(
    ("head", "text", "encoding"),
    [("", "A naïve café’s", "cp1252"), ('<meta charset="iso-8859-2">', "Šťáva", "latin2")],
)
def test_html_in_a_code_page(tmp_path, searched, head, text, encoding):
    (tmp_path / "a.html.gz").write_bytes(gzip.compress(f"{head}<p>{text}".encode(encoding)))
    assert searched(tmp_path / "a.html.gz") == [text.replace("’", "'")]


def test_a_paragraph_for_each_line(tmp_path, searched):
    text = "The crew came to the site and looked at the largest oil pump before they went home. " * 9
    (tmp_path / "a.html").write_text("".join(f"<p>{line}</p>" for line in textwrap.wrap(text, 64)))
    searched(tmp_path / "a.html")
    assert spacy_mwe.count(tmp_path / "searched.index", "largest oil pump before they") == [9]


def test_markdown(tmp_path, searched):
    (tmp_path / "a.md").write_text(
        "---\ntitle: x\n---\n# Oil pump\nThe **oil\npump** has a [drain plug](a/b.md).\n\n    make all\n\n"
        "$$\nx y\n$$\n\n| Part | Size |\n|---|---|\n| `M8` bolt | small |\n"
    )
    expected = ["Oil pump", "The oil pump has a drain plug.", "Part", "Size", "[M8] bolt", "small"]
    assert searched(tmp_path / "a.md") == expected
    assert "make all" in searched(tmp_path / "a.md", keep="code")


def test_an_epub_is_read_in_the_order_of_its_spine(tmp_path, searched):
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": '<package><item id="a" href="a%201.xhtml"/><item id="b" href="../b.xhtml"/>'
        '<itemref idref="b"/><itemref idref="a"/></package>',
        "book/a 1.xhtml": "<p>Second</p>",
        "b.xhtml": '<nav epub:type="toc">Contents</nav><p>First</p>',
    }
    assert searched(write_zip(tmp_path / "a.epub", parts)) == ["First", "Second"]
    parts["META-INF/encryption.xml"] = '<encryption><CipherReference URI="b.xhtml"/></encryption>'
    with pytest.raises(MweError, match="DRM"):
        searched(write_zip(tmp_path / "a.epub", parts))


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT])
def test_word(tmp_path, searched, namespace):
    box = f"<w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent>"
    body = [
        f"{run('An O')}<w:r><w:noBreakHyphen/></w:r>{run('ring ')}<w:r><w:Choice>{box}</w:Choice>"
        f"<w:Fallback>{box}</w:Fallback></w:r>{run('seals.')}",
        f"<w:moveFrom>{run('Moved.')}</w:moveFrom><w:r><w:instrText>PAGE</w:instrText></w:r>",
        f"<w:moveTo>{run('Moved.')}</w:moveTo>{run('Hidden', '<w:vanish/>')}",
        '<w:pPr><w:pStyle w:val="Verzeichnis1"/></w:pPr>' + run("Seals"),
        run("Type ") + run("ls", '<w:rFonts w:ascii="Consolas"/>'),
    ]

    def part(name, content):
        return f'<w:{name} xmlns:w="{namespace}">{content}</w:{name}>'

    parts = {
        "_rels/.rels": links(("officeDocument", "/word/main.xml")),
        "word/_rels/main.xml.rels": links(("styles", "styles.xml")),
        "word/styles.xml": part(
            "styles", '<w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>'
        ),
        "word/main.xml": part("document", "".join(f"<w:p>{each}</w:p>" for each in body)),
        "word/header1.xml": part("hdr", f"<w:p>{run('Draft')}</w:p>"),
        "word/endnotes.xml": part("endnotes", f"<w:endnote><w:p>{run('A note.')}</w:p></w:endnote>"),
    }
    expected = ["In a box", "An O-ring seals.", "Moved.", "Type [ls]", "A note."]
    assert searched(write_zip(tmp_path / "a.docx", parts)) == expected


def test_slides_come_in_their_order_with_their_notes(tmp_path):
    def slide(text, kind="body"):
        return f'<sld><sp><nvSpPr><nvPr><ph type="{kind}"/></nvPr></nvSpPr><p><r><t>{text}</t></r></p></sp></sld>'

    slides = "".join(f'<sldId id="9" r:id="{link}"/>' for link in ("r1", "r0", "r2"))
    parts = {
        "_rels/.rels": links(("officeDocument", "ppt/p.xml")),
        "ppt/p.xml": f'<presentation xmlns:r="r">{slides}</presentation>',
        "ppt/_rels/p.xml.rels": links(*(("slide", f"{name}.xml") for name in "abc")),
        "ppt/_rels/a.xml.rels": links(("notesSlide", "n.xml")),
        "ppt/a.xml": slide("Second pump"),
        "ppt/b.xml": slide("First pump", "title"),
        "ppt/c.xml": slide("Footer pump", "ftr"),
        "ppt/n.xml": slide("Noted pump"),
    }
    index = spacy_mwe.index(write_zip(tmp_path / "a.pptx", parts), tmp_path / "index", model="blank")
    lines = [(line.left, line.source) for line in index.kwic("pump", window=1)]
    assert lines == [("First ", "a.pptx, p. 1"), ("Second ", "a.pptx, p. 2"), ("Noted ", "a.pptx, p. 2")]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("extension", ["docx", "odt", "epub", "pdf"])
def test_what_libreoffice_saves(tmp_path, searched, extension):
    note = f"<text:note-body>{paragraph('It is small.')}</text:note-body>"
    note = f'<text:note text:note-class="footnote">{note}</text:note>'
    body = [
        '<text:h text:outline-level="1">Oil pumps</text:h>',
        paragraph(f"The T\u2011joint has a drain plug.{note} It leaks."),
        paragraph('Type <text:span text:style-name="Typed">drain</text:span> at the panel.'),
    ]
    save_as(extension, [write_source(tmp_path / "a.fodt", "".join(body))], tmp_path)
    text = " ".join(searched(tmp_path / f"a.{extension}"))
    assert all(
        text.count(part) == 1 for part in ("Oil pumps", "The T-joint has a drain plug.", "It is small.")
    )
    assert extension == "epub" or (
        "Type [drain] at" in text and "Bulletin" not in text and "Draft" not in text
    )


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.odt", "a.epub", "a.pdf"])
def test_a_damaged_or_empty_file_is_named(tmp_path, searched, name):
    write_zip(tmp_path / name, {"other.xml": "<a/>"})
    with pytest.raises(MweError, match=f"{name} is damaged"):
        searched(tmp_path / name)


def test_a_sentence_runs_on_across_cues(tmp_path, searched):
    (tmp_path / "a.srt").write_text(
        "1\n00:00:01,000 --> 00:00:02,000\n<i>Check the oil</i>\n\n2\n00:00:02,100 --> 00:00:03,000\npump today.\n"
        "- [sighs] Why\n3\n00:01:00,000 --> 00:01:01,000\nlater on\n"
    )
    (tmp_path / "a.vtt").write_text(
        "WEBVTT\n\nNOTE none\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>Check the oil\n\n"
        "00:02.000 --> 00:03.000\nCheck the oil\npump &amp; tank.\n"
    )
    assert searched(tmp_path / "a.srt") == ["Check the oil pump today.", "Why", "later on"]
    assert searched(tmp_path / "a.vtt") == ["Check the oil pump & tank."]
