"""No path through the page loses or changes a decision."""

import pytest

import spacy_mwe


def test_a_record_with_a_key_never_falls_on_a_similar_spelling(new_profile, tmp_path):
    texts = ["A wind turbine."] * 3 + ["Wind Turbine", "Wind Turbines"] * 2
    options = {
        "ngrams": "2",
        "model": "blank",
        "attr": "orth",
        "rank": "count",
        "punctuation": False,
        "min_count": 2,
    }
    spacy_mwe.review(texts, tmp_path / "all.html", **options)
    tab = new_profile()(tmp_path / "all.html")
    for term, key in [("Wind Turbine", "r"), ("Wind Turbines", "r"), ("wind turbine", "a")]:
        tab.page.click(f"#rows bdi:text-is('{term}')")
        tab.press(key)
        labels, expected = tab.export(), tab.labels
        spacy_mwe.review(texts, tmp_path / "top.html", top=2, labels=labels, **options)
        assert new_profile()(tmp_path / "top.html").labels == expected


def test_a_key_that_no_candidate_has_any_more_finds_its_candidate(open_page, found, tmp_path):
    (tmp_path / "old.tsv").write_text("term\tkey\tlabel\nyaw motor\tyaw motors\tyes\n")
    spacy_mwe.review(found, tmp_path / "page.html", labels=tmp_path / "old.tsv")
    tab = open_page(tmp_path / "page.html")
    assert (tab.labels, len(tab.listed)) == ({"yaw motor": "yes"}, len(found))


@pytest.mark.parametrize("way", ["import", "labels"])
def test_an_older_export_asks_before_it_overwrites(tab, open_page, found, ranked, tmp_path, way):
    tab.press("1 a")
    older = tab.export()
    tab.press("Home")
    tab.write("e", "Wind-Shaft")
    tab.press("2")
    if way == "import":
        tab.offer(older)
    else:
        spacy_mwe.review(found, tmp_path / "older.html", labels=older)
        tab = open_page(tmp_path / "older.html")
    assert tab.conflicts == [
        ("Wind-Shaft", "decision", "accepted, NAMEnot exported", "accepted, TERM"),
        ("Wind-Shaft", "spelling", "Wind-Shaftnot exported", "wind shaft"),
    ]
    tab.page.check("[name=conflict-0][value=theirs]")
    tab.answer("ticked")
    assert tab.exported("category") == {"Wind-Shaft": ("TERM",), ranked[1]: ("",)}


def test_escape_keeps_what_is_mine_and_takes_the_rest(tab, ranked, tmp_path):
    tab.press("a")
    (tmp_path / "theirs.tsv").write_text(f"term\tlabel\n{ranked[0]}\tno\n{ranked[1]}\tno\n")
    assert tab.offer(tmp_path / "theirs.tsv")
    tab.press("Escape")
    assert tab.text("#message:not(:empty)").startswith("Imported 2 terms. 1 changed")
    assert tab.labels == {ranked[0]: "yes", ranked[1]: "no"}


@pytest.mark.parametrize("way", ["import", "labels"])
def test_what_a_colleague_removed_comes_back(
    tab, new_profile, open_page, page_file, found, ranked, tmp_path, way
):
    tab.write("o", "Ask the client.")
    tab.press("1 a")
    colleague = new_profile()(page_file)
    colleague.import_(tab.export())
    colleague.export()
    colleague.press("Home 0 j 0 k a j")
    colleague.write("e", "A Spelling")
    colleague.press("Home o Control+a Delete Enter")
    theirs = colleague.export()
    if way == "import":
        tab.offer(theirs)
    else:
        spacy_mwe.review(found, tmp_path / "theirs.html", labels=theirs)
        tab = open_page(tmp_path / "theirs.html")
    tab.answer("all")
    expected = {ranked[0]: ("yes", "", ""), ranked[1]: ("", "", ""), "A Spelling": ("", "", "")}
    assert tab.exported("label", "category", "note") == expected


def test_the_blank_rows_of_a_whole_list_withdraw_nothing(tab, corpus, tmp_path):
    spacy_mwe.discover(corpus, tmp_path / "all.xlsx", lang="en")
    spacy_mwe.convert(tmp_path / "all.xlsx", tmp_path / "all.csv")
    tab.press("1")
    assert not tab.offer(tmp_path / "all.csv")
    assert tab.exported("label", "category") == {"wind shaft": ("yes", "TERM")}


def test_what_is_being_typed_is_exported_and_outlasts_a_reload(tab):
    tab.press("e")
    tab.type("Wind-Shaft")
    assert tab.exported("label") == {"Wind-Shaft": ("",)}
    tab.press("Enter c")
    tab.type("PART")
    assert tab.exported("label") == {"Wind-Shaft": ("",)}
    tab.press("Escape a k c")
    tab.type("PART")
    assert tab.exported("category") == {"Wind-Shaft": ("PART",)}
    tab.press("Enter d")
    tab.type("A shaft.")
    tab.page.reload()
    tab.press("Home")
    assert tab.page.input_value("#definition") == "A shaft."


def test_after_a_correction_the_next_key_overwrites_nothing(tab, ranked):
    tab.press("r r Home a a")
    assert tab.labels == {ranked[0]: "yes", ranked[1]: "no", ranked[2]: "yes"}


def test_a_spelling_that_was_changed_back_is_work_too(tab, tmp_path):
    (tmp_path / "theirs.tsv").write_text("term\tkey\tlabel\nWind-Shaft\twind shaft\tyes\n")
    tab.import_(tmp_path / "theirs.tsv")
    tab.press("Home")
    tab.write("e", "wind shaft")
    assert [name for _, name, *_ in tab.offer(tmp_path / "theirs.tsv")] == ["spelling"]


def test_redo_brings_back_what_undo_took(tab):
    tab.write("d", "A shaft.")
    tab.press("a u u Control+Shift+z")
    assert tab.exported("label", "definition") == {"wind shaft": ("", "A shaft.")}


def test_accept_takes_the_typed_category(tab):
    tab.page.fill("#new-category", "PART")
    tab.page.click("#accept")
    tab.press("a")
    assert tab.texts("#rows .tag") == ["PART"]


def test_undo_leaves_another_tabs_later_work(tab, open_page, page_file, ranked):
    tab.press("a a")
    other = open_page(page_file)
    other.press("Home 2")
    tab.page.wait_for_selector("#rows .tag")
    tab.press("u u")
    assert "another tab" in tab.text("#message")
    assert tab.exported("label", "category") == {ranked[0]: ("yes", "NAME")}


@pytest.mark.parametrize("button", ["#accept", "#reject", "#categories button"])
def test_a_double_click_decides_one_candidate(tab, button):
    tab.page.dblclick(button)
    assert list(tab.labels) == ["wind shaft"]


def test_the_first_key_after_an_import_decides_an_undecided_candidate(tab, new_profile, page_file, ranked):
    tab.press("a a")
    fresh = new_profile()(page_file)
    fresh.import_(tab.export())
    fresh.press("r")
    assert fresh.labels == {ranked[0]: "yes", ranked[1]: "yes", ranked[2]: "no"}


def test_learn_counts_each_decision_once(terms, tmp_path):
    spellings = [each for term in terms for each in (term, term.title(), term.upper())]
    rows = [{"term": term, "key": term, "label": number < 9} for number, term in enumerate(terms)]
    learnt = spacy_mwe.learn(spellings * 2, rows, ngrams="2", model="blank", attr="orth", lang="en")
    assert (learnt.report["accepted"], learnt.report["rejected"]) == (9, 7)
