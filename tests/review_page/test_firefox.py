"""The main path in Firefox, driven through Marionette."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from spacy_mwe.formats.list_reader import read_entries


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox on PATH")
    settings = {
        "network.dns.disabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
    }
    browser = Marionette(bin=program, headless=True, prefs=settings, gecko_log=str(tmp_path / "gecko.log"))
    browser.start_session()
    browser.set_window_rect(width=1300, height=900)
    yield browser
    browser.cleanup()


def test_deciding_reloading_exporting_and_importing(firefox, page_file, ranked, tmp_path):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def press(keys):
        firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()

    firefox.navigate(page_file.as_uri())
    press(f"eWind-Shaft{Keys.ENTER}1rau")
    firefox.refresh()
    assert find("#spelling").get_property("value") == ranked[2]
    find("#export").click()
    labels = tmp_path / "turbines.labels.tsv"
    Wait(firefox).until(lambda _: labels.exists() and labels.stat().st_size)
    decisions = [(row.term, row.label, row.category) for row in read_entries(labels)]
    assert decisions == [("Wind-Shaft", True, "TERM"), (ranked[1], False, "")]

    find("#row-0").click()
    find("#reject").click()
    firefox.execute_script("document.getElementById('import-file').hidden = false")
    find("#import-file").send_keys(str(labels))
    Wait(firefox).until(lambda _: find("#conflicts").is_displayed())
    find("#conflicts [value=all]").click()
    Wait(firefox).until(lambda _: find("#accepted").text == "1")
    assert (find("#rejected").text, find("#unexported").text) == ("1", "All exported")
