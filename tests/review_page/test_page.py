"""The page in Chromium, used by keyboard and mouse."""

import polars as pl
import pytest
import spacy

import spacy_mwe
from spacy_mwe.formats.list_reader import read_entries, table_from

BY_COUNT = {"rank": "count", "lang": "en", "jobs": 1}
AWKWARD = ["=SUM(A1)", "</script><b>x", "<!-- y", "'+z", '"giant" cell', "-ism @home", "$& `a`"]


def test_the_loop_from_keys_to_learn_annotate_and_a_new_page(tab, open_page, corpus, terms, cli, tmp_path):
    decisions = {}
    for _ in range(28):
        decisions[tab.selected] = "yes" if tab.selected in terms else "no"
        tab.press("a" if tab.selected in terms else "r")
    following = tab.selected
    tab.page.reload()
    assert (tab.labels, tab.selected) == (decisions, following)
    assert tab.text("#unexported") == "28 not exported"
    labels = tab.export()
    assert tab.text("#unexported") == "All exported"
    accepted = {term for term, label in decisions.items() if label == "yes"}

    marked = cli("annotate", corpus, "--lexicon", labels, "-o", tmp_path / "marked.spacy", "-j", 1)
    assert marked.returncode == 0, marked.stderr
    docs = spacy.tokens.DocBin().from_disk(tmp_path / "marked.spacy").get_docs(spacy.blank("en").vocab)
    assert {each.lemma for doc in docs for each in spacy_mwe.expressions(doc)} == accepted

    common = [corpus, "--lang", "en", "-j", 1, "--labels", labels]
    learnt = cli("learn", *common, "-o", tmp_path / "ranker")
    assert learnt.returncode == 0, learnt.stderr
    assert (
        cli("review", *common, "--rank", tmp_path / "ranker", "-o", tmp_path / "again.html").returncode == 0
    )
    tab.page.evaluate("localStorage.clear()")
    again = open_page(tmp_path / "again.html")
    assert again.labels == decisions
    undecided = again.listed[: -len(decisions)]
    assert not decisions.keys() & set(undecided)
    is_term = [term in terms for term in undecided]
    assert is_term == sorted(is_term, reverse=True) and is_term[0] and not is_term[-1]


def test_a_category_and_a_corrected_spelling_reach_the_ruler_and_a_termbase(tab, tmp_path):
    assert tab.selected == "wind shaft"
    tab.press("e")
    tab.type("Wind-Shaft")
    tab.press("Enter c")
    tab.type("PART")
    tab.press("Enter r 4 2")
    tab.page.reload()
    labels = tab.export()
    rows = read_entries(labels)
    assert (rows[0].term, rows[0].key) == ("Wind-Shaft", "wind shaft")
    assert [(row.label, row.category) for row in rows] == [
        (True, "PART"),
        (False, ""),
        (True, "PART"),
        (True, "NAME"),
    ]
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").add_entries(labels)
    assert [(each.text, each.label) for each in nlp("Two wind shafts")._.mwes] == [("wind shafts", "PART")]
    spacy_mwe.convert(labels, tmp_path / "terms.tbx", lang="en")
    termbase = table_from(tmp_path / "terms.tbx")
    assert len(termbase) == 3 and termbase["example"][0].startswith("We checked the wind shaft")


def test_undo_and_what_counts_as_not_exported(tab, ranked):
    tab.press("a r Space a u")
    assert (tab.labels, tab.selected) == ({ranked[0]: "yes", ranked[1]: "no"}, ranked[3])
    tab.export()
    tab.press("Home r")
    assert tab.text("#unexported") == "1 not exported"
    tab.press("u")
    assert tab.text("#unexported") == "All exported"
    tab.press("Backspace")
    tab.page.reload()
    assert (tab.labels, tab.text("#unexported")) == ({ranked[1]: "no"}, "1 not exported")
    assert (tab.text("#accepted"), tab.text("#rejected")) == ("0", "1")


def test_keys_that_must_not_decide(tab):
    tab.press("/ a r 1 Escape e a Escape d a Escape ? a Escape i a Escape")
    assert (tab.labels, tab.selected) == ({}, "wind shaft")
    for _ in range(3):
        tab.page.keyboard.down("a")
    assert tab.labels == {"wind shaft": "yes"}


def test_keys_work_on_czech_and_russian_keyboards(tab, ranked):
    for key, code in [("ě", "Digit2"), ("к", "KeyR")]:
        tab.page.dispatch_event("#scroller", "keydown", {"key": key, "code": code})
    assert (tab.labels, tab.texts("#rows .tag")) == ({ranked[0]: "yes", ranked[1]: "no"}, ["NAME"])


def test_search_filters_and_sorting_agree_with_the_table(tab, found):
    rows, page = list(found), tab.page
    page.fill("[name=search]", "ROTOR s")
    assert sorted(tab.listed) == ["rotor sensor", "rotor shaft"]
    page.fill("[name=search]", "no such thing")
    tab.press("Enter a r 1 e u j")
    assert page.is_visible("#no-rows")
    page.fill("[name=search]", "")
    page.select_option("[name=words]", "3")
    assert tab.listed == ["wind shaft seal"]
    page.select_option("[name=words]", "")
    page.select_option("[name=pattern]", "ADJ NOUN")
    page.fill("[name=least]", "3")
    page.fill("[name=most]", "5")
    kept = [row for row in rows if row.pos == "ADJ NOUN" and 3 <= row.count <= 5]
    assert tab.listed == [row.term for row in kept]
    page.select_option("#measure", "pmi")
    assert tab.listed == [row.term for row in sorted(kept, key=lambda row: -round(row.pmi, 6))]
    assert "by chance" in tab.text("#measure-sentence")
    page.click("[data-sort=term]")
    page.click("[data-sort=term]")
    assert tab.listed == sorted((row.term for row in kept), reverse=True)
    first = tab.selected
    tab.press("r")
    page.select_option("[name=label]", "no")
    assert tab.listed == [first]


def test_the_evidence_for_a_candidate(tab):
    assert tab.texts("#forms li") == ["wind shaft22", "wind shafts3"]
    assert (tab.texts("#longer li"), tab.text("#line-count")) == (["~ seal20"], "12 of 25")
    assert tab.page.get_attribute(".line .source", "title").startswith("turbines.conllu:")
    lefts = tab.page.eval_on_selector_all("mark", "marks => marks.map(m => m.getBoundingClientRect().left)")
    assert len(lefts) == 12 and len(set(lefts)) == 1
    tab.page.click("#longer li")
    assert tab.texts("#shorter bdi") == ["wind shaft"]
    tab.press("r")
    assert (tab.labels, tab.selected) == ({"wind shaft seal": "no"}, "wind shaft")


def test_the_plot_shows_a_label_where_its_candidate_is(tab):
    tab.page.wait_for_selector("#ring")
    ring = tab.page.locator("#ring").bounding_box()
    x, y = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    tab.press("a End")
    colour = tab.page.evaluate(
        """([x, y]) => {
          const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
          return [...canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data];
        }""",
        [x, y],
    )
    assert colour == [0x0B, 0x75, 0x66, 255]
    tab.page.mouse.click(x, y)
    assert tab.selected == "wind shaft"


def test_decisions_follow_a_list_through_a_new_ranking_but_not_to_another(tab, open_page, corpus, tmp_path):
    tab.press("a")
    spacy_mwe.review(corpus, tmp_path / "other.html", min_count=3, **BY_COUNT)
    other = open_page(tmp_path / "other.html")
    assert "wind shaft" in other.listed and not other.labels
    spacy_mwe.review(corpus, tmp_path / "same.html", top=5, **{**BY_COUNT, "rank": "pmi"})
    same = open_page(tmp_path / "same.html")
    assert (same.labels, same.listed[-1]) == ({"wind shaft": "yes"}, "wind shaft")
    rejected = same.selected
    same.press("r")
    tab.page.wait_for_selector("#rows [data-label=no]")
    assert tab.labels == {"wind shaft": "yes", rejected: "no"}


def test_labels_in_a_page_apply_once(tab, open_page, found, ranked, tmp_path):
    tab.press("a")
    tab.export()
    tab.press("a")
    (tmp_path / "merged.tsv").write_text(f"term\tlabel\n{ranked[0]}\tno\n{ranked[1]}\tno\nkite\tyes\n")
    spacy_mwe.review(found, tmp_path / "merged.html", labels=tmp_path / "merged.tsv")
    merged = open_page(tmp_path / "merged.html")
    assert len(merged.conflicts) == 2
    merged.page.check("[name=conflict-0][value=theirs]")
    merged.answer("ticked")
    assert merged.labels == {ranked[0]: "no", ranked[1]: "yes", "kite": "yes"}
    merged.page.click("#rows .row:has-text('kite')")
    merged.press("r")
    assert [(row.term, row.label) for row in read_entries(merged.export())][-1] == ("kite", False)
    merged.page.reload()
    assert (merged.labels["kite"], merged.conflicts) == ("no", [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_import_of_a_file_that_a_spreadsheet_saved(tab, tmp_path, encoding):
    text = 'My terms;;\r\n\r\nTerm;Label;UPOS\r\nWind-Shafts;TRUE;NOUN\r\n"new part";No;\r\nold way;;\r\n'
    (tmp_path / "saved.csv").write_bytes(text.encode(encoding))
    tab.press("r")
    assert tab.import_(tmp_path / "saved.csv").startswith("Imported 2 terms. 2 changed")
    assert tab.labels == {"wind shaft": "yes", "new part": "no"}
    assert read_entries(tab.export())[0].upos == "NOUN"
    tab.press("u")
    assert tab.labels == {"wind shaft": "no"}


def test_an_unclear_file_imports_nothing(tab, tmp_path):
    for content, problem in [
        (b"term,label\nwind shaft,yes\nnew part,maybe\n", "line 3"),
        (b"wind shaft\n", "no columns"),
        ("term,label\ncafé,yes".encode("cp1252"), "not Unicode"),
    ]:
        (tmp_path / "bad.csv").write_bytes(content)
        assert problem in tab.import_(tmp_path / "bad.csv")
    assert not tab.labels


def test_corpus_text_stays_text_through_export_and_import(open_list):
    rows = [("term", "example"), *((f"'{t}" if t[0] == "'" else t, f"a {t} <i>b</i>") for t in AWKWARD)]
    tab = open_list(rows, categories=["<u>"])
    assert tab.listed == AWKWARD
    for term in AWKWARD:
        assert (tab.text("mark"), tab.text(".line")) == (term, f"a {term} <i>b</i>")
        tab.press("1")
    labels = tab.export()
    assert [(row.term, row.category) for row in read_entries(labels)] == [(term, "<u>") for term in AWKWARD]
    cells = [cell for line in labels.read_text().splitlines() for cell in line.split("\t")]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    tab.page.evaluate("localStorage.clear()")
    tab.page.reload()
    tab.import_(labels)
    assert tab.labels == dict.fromkeys(AWKWARD, "yes")


def test_right_to_left_text_is_read_from_the_right(open_list):
    tab = open_list([("term", "example"), ("انرژی بادی", "امروز انرژی بادی ارزان است")], lang="fa")
    before, match = (tab.page.locator(part).bounding_box() for part in (".before span", "mark"))
    assert before["x"] == pytest.approx(match["x"] + match["width"], abs=1)


def test_a_long_list_can_be_scrolled_to_its_end(open_list):
    tab = open_list([("term", "example"), *((f"term {n}", f"See term {n}.") for n in range(3000))])
    tab.press("End")
    assert len(tab.listed) < 100
    assert (tab.listed[-1], tab.text(".line")) == ("term 2999", "See term 2999.")
    assert tab.page.locator("[aria-selected=true]").bounding_box()["y"] < 1400


def test_a_page_with_no_candidates_opens(open_page, corpus, tmp_path):
    assert spacy_mwe.review(corpus, tmp_path / "none.html", min_count=1000, **BY_COUNT) == 0
    tab = open_page(tmp_path / "none.html")
    tab.press("a Space u")
    assert tab.page.is_visible("#no-rows")


def test_full_storage_is_reported_and_export_still_works(open_page, page_file):
    tab = open_page(page_file, "Storage.prototype.setItem = () => { throw new Error('full') }")
    tab.press("a")
    assert tab.page.is_visible("#unsaved")
    assert [row.term for row in read_entries(tab.export())] == ["wind shaft"]


def test_the_users_columns_travel_through_the_page(open_page, corpus, tmp_path):
    (tmp_path / "in.csv").write_text(
        'term,label,Client ID,definition\nwind shaft,yes,007,"Two\nlines"\nunlisted term,no,8,\nyaw motor,,9,=A1\n'
    )
    spacy_mwe.review(corpus, tmp_path / "labels.html", labels=tmp_path / "in.csv")
    spacy_mwe.review(None, tmp_path / "list.html", candidates=tmp_path / "in.csv")
    spacy_mwe.review(corpus, tmp_path / "import.html", min_count=3)
    for name in ("labels", "list", "import"):
        tab = open_page(tmp_path / f"{name}.html")
        if name == "import":
            tab.import_(tmp_path / "in.csv")
        rows = set(table_from(tab.export()).select("term", "Client ID", "definition").cast(pl.String).rows())
        undecided = set() if name == "list" else {("yaw motor", "9", "=A1")}
        assert rows == {("wind shaft", "007", "Two\nlines"), ("unlisted term", "8", None), *undecided}
