"""What a terminologist does in the page besides deciding."""

import csv
import shutil
import subprocess

import pytest

import spacy_mwe
from spacy_mwe.formats.list_reader import table_from


def test_the_place_outlasts_a_search_a_filter_sorting_and_the_plot(tab, ranked):
    page = tab.page
    tab.press("a r a r a /")
    tab.type("wind shaft")
    tab.press("Enter")
    assert tab.selected == "wind shaft"
    tab.press("Escape")
    assert (tab.selected, len(tab.listed)) == (ranked[5], len(ranked))
    page.select_option("[name=label]", "no")
    page.select_option("[name=label]", "")
    assert tab.selected == ranked[5]
    for heading in ("term", "count", "rank"):
        page.click(f"[data-sort={heading}]")
        assert tab.selected == ranked[5]
    tab.press("Home")
    page.wait_for_selector("#ring")
    ring = page.locator("#ring").bounding_box()
    tab.press("Space")
    page.mouse.click(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    assert tab.selected == ranked[0]
    page.click("#back")
    assert tab.selected == ranked[5]


def test_the_order_and_the_filters_outlast_a_reload(tab):
    tab.page.select_option("[name=pattern]", "ADJ NOUN")
    tab.page.click("[data-sort=term]")
    tab.press("Home a")
    before = tab.listed, tab.selected
    tab.page.reload()
    assert (tab.listed, tab.selected) == before


def test_a_place_that_was_decided_under_a_filter_is_passed(tab, ranked):
    tab.page.select_option("[name=label]", "undecided")
    tab.page.focus("#scroller")
    tab.press("a a a")
    tab.page.select_option("[name=label]", "")
    assert tab.selected == ranked[3]


def test_many_are_decided_and_undone_at_once(tab, ranked):
    tab.press("Shift+ArrowDown Shift+ArrowDown 1")
    three = dict.fromkeys(ranked[:3], "yes")
    assert (tab.labels, tab.selected) == (three, ranked[3])
    tab.page.click("#rows .row >> nth=5", modifiers=["Shift"])
    tab.press("a")
    assert list(tab.labels) == ranked[:6]
    tab.press("u Control+a r")
    assert tab.labels == dict.fromkeys(ranked, "no") | three
    tab.press("u")
    assert tab.labels == three


def test_kinds_and_tags_are_in_words(open_list):
    tab = open_list(
        [("term", "pos", "kind"), ("New York", "PROPN PROPN", "name"), ("hot dog", "ADJ NOUN", "term")]
    )
    tab.page.select_option("[name=kind]", "term")
    assert tab.listed == ["hot dog"]
    assert "adjective + noun" in tab.text("#facts") and "adjective + noun (1)" in tab.texts(
        "[name=pattern] option"
    )


def test_terms_are_added_and_described(open_list):
    tab = open_list([("term", "Client", "note"), ("hot dog", "007", "Old")])
    tab.write("o", "New")
    tab.write("i", "Hot-Dog")
    tab.write("i", "corn dog")
    tab.write("d", "A sausage\non a stick.")
    tab.write("t", "Maiswürstchen")
    tab.page.reload()
    assert tab.exported("label", "Client", "note", "definition", "translation") == {
        "hot dog": ("", "007", "New", "", ""),
        "corn dog": ("yes", "", "", "A sausage\non a stick.", "Maiswürstchen"),
    }


def test_an_added_term_is_undone(tab, ranked):
    tab.write("i", "kite")
    assert tab.listed == [*ranked, "kite"]
    tab.press("u")
    assert (tab.listed, tab.selected, tab.text("#undecided")) == (ranked, ranked[0], str(len(ranked)))


def test_categories_are_renamed_and_deleted(tab):
    tab.press("1 2 1")
    tab.page.click("#edit-categories")
    tab.page.fill("#category-list input >> nth=0", "PART")
    tab.page.click("[aria-label='Delete NAME']")
    tab.page.click("#category-editor footer button")
    assert (tab.texts("#rows .tag"), len(tab.labels)) == (["PART", "PART"], 3)
    tab.settle()
    tab.press("u")
    tab.page.reload()
    assert tab.texts("#rows .tag") == ["PART", "NAME", "PART"]
    assert tab.texts("#categories span") == ["PART", "NAME", "IDIOM"]


def test_the_export_opens_in_a_spreadsheet_and_helps_commands_work(open_list, cli, tmp_path, monkeypatch):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    terms = ["größte Übung", "a, b; c", '"giant" cell']
    tab = open_list([("term",), *zip(terms)], lang="de")
    tab.press("Control+a a")
    monkeypatch.chdir(tmp_path)
    labels = tab.export().rename("list.labels.tsv")
    assert labels.read_bytes().startswith(b"\xef\xbb\xbf")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    with_tabs = "--infilter=CSV:9,34,UTF-8"  # Its dialog proposes this, and without one it assumes commas.
    command = ["soffice", profile, "--headless", with_tabs, "--convert-to", "xlsx", labels]
    subprocess.run(command, check=True, capture_output=True)
    for command in csv.reader(tab.text("#help pre").splitlines(), delimiter=" "):
        assert cli(*command[1:]).returncode == 0
    for name in ("list.labels.xlsx", "terms.xlsx", "terms.tbx"):
        assert table_from(tmp_path / name)["term"].to_list() == terms


def test_touch_alone_is_enough(new_profile, page_file, ranked):
    tab = new_profile(768, 1024, has_touch=True)(page_file)
    for control in (
        "#accept",
        "#reject",
        "#back",
        "#withdraw",
        "#skip",
        "#mark-range",
        "#rows .row >> nth=3",
        "#accept",
    ):
        tab.page.tap(control)
    assert tab.labels == dict.fromkeys([ranked[0], ranked[2], ranked[3]], "yes")


def test_nothing_is_cut_off_on_a_small_screen(new_profile, tmp_path):
    term = "offshore wind turbine"
    (tmp_path / "list.tsv").write_text(
        f"term\tforms\tcategory\n{term}\t{term} | horizontal-axis {term}s\t{'LONG ' * 20}\n"
    )
    spacy_mwe.review(None, tmp_path / "list.html", candidates=tmp_path / "list.tsv")
    page = new_profile(1024, 768)(tmp_path / "list.html").page
    hidden = page.eval_on_selector_all(
        "#forms bdi, #rows bdi", "all => all.map(e => e.scrollWidth - e.clientWidth)"
    )
    assert len(hidden) == 3 and max(hidden) <= 1


def test_it_learns_as_the_user_goes_but_moves_no_row_in_sight(new_profile, tmp_path):
    terms = [f"{'cold' if n % 4 else 'wind'} thing{n}" for n in range(400)]
    (tmp_path / "list.txt").write_text("\n".join(terms))
    spacy_mwe.review(None, tmp_path / "list.html", candidates=tmp_path / "list.txt")
    tab = new_profile(1280, 720)(tmp_path / "list.html")
    seen = []
    for _ in range(60):
        seen.append(tab.selected)
        following = tab.listed[tab.listed.index(seen[-1]) :][:4]
        tab.press("a" if "wind" in seen[-1] else "r")
        tab.settle()
        assert tab.listed[tab.listed.index(seen[-1]) :][:4] == following
    assert all("wind" in term for term in seen[-20:])
    current = tab.selected
    tab.page.uncheck("#learning")
    tab.page.reload()
    assert tab.selected == current and tab.listed == sorted(tab.listed, key=terms.index)


@pytest.mark.parametrize("is_saved", [False, True])
def test_translations_are_picked_beside_both_sides_of_the_memory(open_page, tmp_path, is_saved):
    verbs = {"Check": "Prüfen", "Delete": "Löschen", "Print": "Drucken"}
    nouns = [("time limit", "Frist")] * 2 + [
        ("time limit", "Fälligkeit"),
        ("invoice", "Rechnung"),
        ("list", "Liste"),
    ]
    rows = (
        f"{verb} the {noun}.\tDie {other} {verbs[verb].lower()}.\n" for verb in verbs for noun, other in nouns
    )
    (memory := tmp_path / "memory.tsv").write_text("".join(rows))
    if is_saved:
        spacy_mwe.align(memory, tmp_path / "pairs.tsv", to="de", jobs=1)
    saved = tmp_path / "pairs.tsv" if is_saved else None
    spacy_mwe.review(memory, tmp_path / "page.html", to="de", candidates=saved, jobs=1)
    tab = open_page(tmp_path / "page.html")
    assert (tab.selected, tab.texts("#translations button")) == ("time limit", ["Frist6", "Fälligkeit3"])
    assert sorted(tab.texts(".other b")) == ["Frist"] * 6 + ["Fälligkeit"] * 3
    tab.page.click("#translations button >> nth=1")
    tab.press("a")
    assert tab.exported("translation", "translation_forms", "translation_lang") == {
        "time limit": ("Fälligkeit", "", "de")
    }
