import random
import re
from collections import Counter
from fnmatch import fnmatchcase
from xml.etree import ElementTree

import pytest
import spacy

from spacy_mwe import MweError, discover

TAGS = ["N", "NP", "V", "ADJ"]
SENTENCES = """\
She|she|PP|subj:2 picked|pick|VVD|root:0 it|it|PP|obj:2 up|up|RP|prt:2 in|in|II|mod:2 town|town|NN|obj:5
Day|day|NN|mod:5 after|after|II|mod:1 days|day|NN|obj:2 we|we|PP|subj:5 ran|run|VVD|root:0 up|up|RP|mod:1
Night|night|NN| after|after|II| day|day|NN|
"""


def found(corpus, pattern, **options):
    return {
        row.key: row.count for row in discover(corpus, pattern=pattern, min_count=1, attr="orth", **options)
    }


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.moses").write_text(SENTENCES)
    return tmp_path / "corpus.moses"


def random_pattern(rng, depth=0):
    if depth == 3 or (depth and rng.random() < 0.5):
        negation = f'<neg pos="{rng.choice(TAGS)}"/>' * (rng.random() < 0.2)
        test = rng.choice(["", 'pos="N*"', 'surface="*a*"', *(f'pos="{tag}"' for tag in TAGS)])
        return f"<w {test}>{negation}</w>"
    tag = rng.choice(["pat", "either"]) if depth else "pat"
    repeat = rng.choice(["", "", "", "?", "*", "+", "{2}", "{0,2}", "{,2}", "{2,}"])
    flags = ["ignore"] if depth else ["anchor_start", "anchor_end"]
    attributes = "".join(f' {flag}="true"' for flag in flags if rng.random() < 0.2)
    parts = "".join(random_pattern(rng, depth + 1) for _ in range(rng.randint(1, 3)))
    return f'<{tag} repeat="{repeat}"{attributes}>{parts}</{tag}>'


def ways(element, words, start):
    """The oracle: each (end, members) that `element` can reach from `start`."""
    if element.tag == "w":
        is_match = start < len(words) and all(
            fnmatchcase(words[start][name], value) == (each is element)
            for each in element.iter()
            for name, value in each.items()
        )
        return {(start + 1, (start,))} if is_match else set()

    def extended(reached, part):
        return {(end, members + more) for at, members in reached for end, more in ways(part, words, at)}

    def once(reached):
        if element.tag == "either":
            return set().union(*(extended(reached, part) for part in element))
        for part in element:
            reached = extended(reached, part)
        return reached

    reached, results = {(start, ())}, set()
    for times in range(len(words) + 3):
        results |= reached if re.fullmatch("x" + element.get("repeat"), "x" * times) else set()
        reached = once(reached)
    return {
        (end, () if element.get("ignore") else members)
        for end, members in results
        if not (element.get("anchor_start") and start)
        and not (element.get("anchor_end") and end < len(words))
    }


def test_random_patterns_agree_with_brute_force(tmp_path):
    rng = random.Random(0)
    sentences = [
        [
            {"surface": rng.choice(["a", "b", "bab"]), "pos": rng.choice(TAGS)}
            for _ in range(rng.randint(1, 5))
        ]
        for _ in range(12)
    ]
    lines = (" ".join(f"{word['surface']}||{word['pos']}|" for word in words) for words in sentences)
    (tmp_path / "corpus.moses").write_text("\n".join(lines))
    with_matches = 0
    for _ in range(60):
        pattern = random_pattern(rng)
        root = ElementTree.fromstring(pattern)
        expected = Counter(
            " ".join(words[i]["surface"] for i in members)
            for words in sentences
            for members in {
                each for start in range(len(words)) for _, each in ways(root, words, start) if each
            }
        )
        assert found(tmp_path / "corpus.moses", pattern) == expected, pattern
        with_matches += bool(expected)
    assert with_matches > 30


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ('<w pos="VV*" id="v"/><pat ignore="t" repeat="{0,50}"><w/></pat><w syndep="prt:v"/>', ["picked up"]),
        ('<w syndep="subj:v"/><w id="v"/>', ["She picked", "we ran"]),
        ('<w id="n"/><w pos="II"/><w lemma="back:n.lemma"/>', ["Day after days"]),
        ('<w id="n" pos="NN"/><w/><w pos="NN"><neg lemma="back:n.lemma"/></w>', ["Night after day"]),
        ('<w pos="II"/><w lemma="day" neg="lemma"/>', ["in town"]),
        ('<w pos="II"/><w syn="*obj:*"/>', ["after days", "in town"]),
        ('<w surface="day"/>', ["day"]),
        ('<w surface="d.y"/>', []),
    ],
)
def test_references_negation_and_literal_values(corpus, words, expected):
    assert sorted(found(corpus, f"<pat>{words}</pat>")) == expected


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ('<w tag="N"/>', "no attribute 'tag'"),
        ('<pat repeat="2"><w/></pat>', "repeat is one of"),
        ('<w/><backpat id="a"/>', "back:ID.lemma"),
        ('<w lemma="back:a.lemma"/>', 'id="a"'),
        ('<w syndep="obj"/>', "RELATION:ID"),
        ("<w>", "not valid XML"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_line(cli, corpus, tmp_path, words, problem):
    (tmp_path / "p.xml").write_text(f"<patterns>\n<pat><w/></pat>\n<pat>{words}</pat>\n</patterns>")
    result = cli("discover", corpus, "--patterns", tmp_path / "p.xml")
    assert result.returncode == 1
    assert "p.xml, line 3" in result.stderr
    assert problem in result.stderr


def test_tags_of_another_tagset_are_an_error(corpus):
    with pytest.raises(MweError, match="no tag NC"):
        found(corpus, '<pat><w pos="NC"/></pat>')


def test_the_matcher_keeps_xml_patterns_when_it_is_saved(english, tmp_path):
    file = tmp_path / "patterns.xml"
    file.write_text(
        '<patterns><pat><w pos="N*"/><w pos="N*"/></pat>'
        '<pat><w pos="VERB"/><pat ignore="true"><w/></pat><w pos="RP"/></pat></patterns>'
    )
    blank = spacy.blank("en")
    blank.add_pipe("mwe_matcher", config={"patterns": str(file)})
    blank.to_disk(tmp_path / "saved")
    file.unlink()
    doc = spacy.load(tmp_path / "saved")(english("She looked it up on two credit cards."))
    assert [[token.text for token in each.tokens] for each in doc._.mwes] == [
        ["looked", "up"],
        ["credit", "cards"],
    ]
