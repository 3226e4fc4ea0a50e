"""PDFs drawn line by line, and paragraphs as LibreOffice saves them: in two hyphenated columns under a header."""

import gzip
import subprocess
from html import escape
from tempfile import TemporaryDirectory

BODY, TYPED = "/F1", "/F2"  # the fonts of `write_pdf`
NAMESPACES = {
    "office": "office:1.0",
    "text": "text:1.0",
    "style": "style:1.0",
    "draw": "drawing:1.0",
    "table": "table:1.0",
    "svg": "svg-compatible:1.0",
    "fo": "xsl-fo-compatible:1.0",
}
STYLES = """
<office:styles>
  <style:style style:name="Standard" style:family="paragraph">
    <style:paragraph-properties fo:text-align="justify" fo:margin-bottom="0.15cm"/>
    <style:text-properties fo:font-size="10pt" fo:language="en" fo:country="US" fo:hyphenate="true"/>
  </style:style>
  <style:style style:name="Typed" style:family="text">
    <style:text-properties fo:font-family="Liberation Mono"/>
  </style:style>
  <style:style style:name="Raised" style:family="text">
    <style:text-properties style:text-position="super 58%"/>
  </style:style>
</office:styles>
<office:automatic-styles>
  <style:page-layout style:name="Page">
    <style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm">
      <style:columns fo:column-count="2" fo:column-gap="0.7cm"/>
    </style:page-layout-properties>
    <style:header-style><style:header-footer-properties fo:margin-bottom="0.6cm"/></style:header-style>
    <style:footer-style><style:header-footer-properties fo:margin-top="0.6cm"/></style:footer-style>
  </style:page-layout>
</office:automatic-styles>
<office:master-styles>
  <style:master-page style:name="Standard" style:page-layout-name="Page">
    <style:header><text:p>Quarterly Research Bulletin</text:p></style:header>
    <style:footer><text:p>Internal Draft, page <text:page-number/></text:p></style:footer>
  </style:master-page>
</office:master-styles>
"""


def paragraph(markup):
    return f'<text:p text:style-name="Standard">{markup}</text:p>'


def paragraphs(text):
    return "".join(paragraph(escape(line)) for line in text.splitlines() if line.strip())


def write_source(path, body):
    """A flat OpenDocument file, for `save_as`."""
    prefixes = " ".join(
        f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}"' for k, v in NAMESPACES.items()
    )
    path.write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {prefixes} office:version="1.2" '
        f'office:mimetype="application/vnd.oasis.opendocument.text">{STYLES}'
        f"<office:body><office:text>{body}</office:text></office:body></office:document>",
        "utf-8",
    )
    return path


def save_as(extension, sources, folder):
    with TemporaryDirectory() as profile:
        options = [f"-env:UserInstallation=file://{profile}", "--headless", "--convert-to", extension]
        subprocess.run(["soffice", *options, "--outdir", folder, *sources], check=True, capture_output=True)
    return folder


def write_pdf(path, *pages, turned=False):
    """Each page is a list of (x, y, text or operators), with a size and a font if they are not the body's."""

    def drawn(x, y, text, size=10, font=BODY):
        matrix = f"0 1 -1 0 {842 - y} {x}" if turned else f"1 0 0 1 {x} {y}"
        shown = text if text.endswith(("Tj", "TJ")) else f"({text}) Tj"
        return f"BT {font} {size} Tf {matrix} Tm {shown} ET\n"

    fonts = "".join(
        f"{key} <</Type /Font /Subtype /Type1 /BaseFont /{name}>>"
        for key, name in [(BODY, "Helvetica"), (TYPED, "Courier")]
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>"]
    for page in pages:
        content = "".join(drawn(*line) for line in page)
        objects += [
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 842 842] /Rotate {90 if turned else 0} "
            f"/Contents {len(objects) + 2} 0 R /Resources <</Font <<{fonts}>>>>>>",
            f"<</Length {len(content)}>>\nstream\n{content}endstream",
        ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    content = f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path
