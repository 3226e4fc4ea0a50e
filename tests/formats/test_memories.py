"""Bilingual files, as pairs and as a corpus in one language."""

import logging

import pytest

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.formats.input_file import InputFile
from spacy_mwe.formats.memories.reading import read_pairs
from spacy_mwe.formats.memories.tidying import tidied
from spacy_mwe.languages.locale import Locale

PAIRS = [
    ("Open the heat pump … now.", "Die Wärmepumpe … öffnen."),
    ("Not yet done", ""),
    ("A rough draft", ""),
]
FILES = {
    "a.tmx": """<tmx><body>
<tu><tuv xml:lang="fr"><seg>Non</seg></tuv><tuv xml:lang="DE-de"><seg>Die Wärmepumpe <ph>{1}</ph> öffnen.</seg></tuv>
<tuv lang="en_US"><seg>Open the <hi>heat</hi> <bpt>&lt;b></bpt>pump<ept>&lt;/b></ept><ph/>now.</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Not yet done</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>A rough draft</seg></tuv><tuv xml:lang="de"><seg> </seg></tuv></tu></body></tmx>""",
    "a.xlf": """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="de"><body>
<trans-unit id="1"><source><g>Open</g> <g>the</g> heat pump <x/> now.</source>
<target>Die Wärmepumpe <x/> öffnen.</target></trans-unit>
<trans-unit id="2"><source>Not yet done</source><alt-trans><target>Noch nicht</target></alt-trans></trans-unit>
<group translate="no"><trans-unit id="3"><source>ACME</source></trans-unit></group>
<trans-unit id="4"><source>A rough draft</source><target state="needs-review-translation">Roh</target></trans-unit>
</body></file></xliff>""",
    "a.sdlxliff": """<xliff xmlns:sdl="urn:sdl"><file source-language="en-GB" target-language="de-DE"><body>
<trans-unit id="x">
<source>All</source><seg-source><mrk mtype="seg" mid="1">Open the heat pump <x/> now.</mrk>
<mrk mtype="seg" mid="2">Not yet done</mrk><mrk mtype="seg" mid="3">A rough draft</mrk></seg-source>
<target><mrk mtype="seg" mid="1">Die <mrk mtype="x-sdl-deleted">alte </mrk>Wärmepumpe <x/> öffnen.</mrk>
<mrk mtype="seg" mid="2"/><mrk mtype="seg" mid="3">Roh</mrk></target>
<sdl:seg-defs><sdl:seg id="1" conf="Translated"/><sdl:seg id="3" conf="Draft"/></sdl:seg-defs>
</trans-unit></body></file></xliff>""",
    "b.xliff": """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de"><file><unit id="u">
<segment><source>Open the <pc>heat pump</pc> <ph/> now.</source>
<target>Die Wärmepumpe <ph/> öffnen.</target></segment>
<ignorable><source> </source></ignorable>
<segment><source>Not yet done</source></segment>
<segment state="initial"><source>A rough draft</source><target>Roh</target></segment>
</unit></file></xliff>""",
    "a.po": """msgid ""\nmsgstr "Language: de_AT\\n"\n\nmsgid "_Open the heat "\n"pump %s now."
msgstr "Die Wärme_pumpe %1$s öffnen."

msgid "Not yet done"\nmsgstr ""\n\n#, fuzzy\nmsgid "A rough draft"\nmsgstr "Roh"

#~ msgid "Old"\n#~ msgstr "Alt"\n""",
    "a.csv": "id;de;en\n1;Die Wärmepumpe {0} öffnen.;Open the heat pump {0} now.\n2;;Not yet done\n3;;A rough draft\n",
    "a.tsv": "Open the heat pump %d now.\tDie Wärmepumpe %d öffnen.\nNot yet done\t\nA rough draft\n",
}


def pairs_of(path, lang="en", to="de"):
    return [pair[1:] for pair in read_pairs(InputFile(path, path.name, Locale(lang)), to)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_pairs(name, encoding, tmp_path, caplog):
    (tmp_path / name).write_text(FILES[name], encoding)
    with caplog.at_level(logging.INFO, "spacy_mwe"):
        assert pairs_of(tmp_path / name) == PAIRS
    assert "2 untranslated" in caplog.text or "1 fuzzy and 1 untranslated" in caplog.text
    if name != "a.tsv":
        assert pairs_of(tmp_path / name, "de", "en") == [PAIRS[0][::-1]] + [("Roh", "")] * (
            "Roh" in FILES[name]
        )


@pytest.mark.parametrize("name", ["a.tmx", "a.sdlxliff", "a.po", "a.csv"])
def test_other_commands_read_one_side(name, tmp_path):
    (tmp_path / name).write_text(FILES[name])
    for lang, expected in [("en", [1, 1, 0, 0]), ("de", [0, 0, 1, 0])]:
        index = spacy_mwe.index(tmp_path / name, tmp_path / lang, lang=lang, model="blank", jobs=1)
        assert spacy_mwe.count(index, ["heat pump", "rough draft", "Wärmepumpe", "Roh"]) == expected


@pytest.mark.parametrize(
    ("text", "other", "expected"),
    [
        ("Sa&ve <b>all</b> &amp; quit", "", "Save all & quit"),
        ("Set user_id to 100% of $50", "user_id setzen", "Set user_id to 100% of $50"),
        ("R&D costs", "F&E-Kosten", "R&D costs"),
        ("保存(_S)", "_Save", "保存"),
        ("Found %(count)d of {total} in ${dir} %1", "", "Found … of … in … …"),
        ("a < b and c > d", "", "a < b and c > d"),
    ],
)
def test_what_is_no_word(text, other, expected):
    assert tidied(text, other) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tmx", "<tmx><body>\n<tu><tuv></tu>", "a.tmx, line 2"),
        ("a.tmx", "<html/>", "not TMX"),
        (
            "a.tmx",
            '<tmx>\n<tu tuid="7"><tuv lang="en"><seg>' + "a " * 60_000 + "</seg></tuv></tu></tmx>",
            "line 2, segment 7",
        ),
        (
            "a.tmx",
            FILES["a.tmx"].replace("DE-de", "nl").replace('"de"', '"nl"'),
            "no text in de. It names en, en_US, fr, nl",
        ),
        ("a.po", 'msgid "a"\nmsgstr "b"\nwhat\n', "a.po, line 3"),
        ("a.tsv", "a\tb\nc\td\te\n", "line 2: expected 2 columns"),
    ],
    ids=range(6),
)
def test_a_broken_memory_is_named_with_the_place(name, content, message, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(MweError, match=message):
        pairs_of(tmp_path / name)
