import os

import pytest

from game.ui import file_browser


def test_the_browser_offers_the_other_drives_at_the_top_of_one(drive, tmp_path, monkeypatch):
    monkeypatch.setattr(file_browser, "_drives", lambda: [tmp_path])
    monkeypatch.setattr(file_browser.Browser, "_last", None)
    player = drive(browser := file_browser.Browser(print))
    player.click("Computer")
    player.click(str(tmp_path))
    assert browser.folder == tmp_path


@pytest.mark.skipif(os.name != "nt", reason="only Windows has drives")
def test_the_drives_include_the_one_that_we_are_on(tmp_path):
    assert tmp_path.drive.upper() in {drive.drive for drive in file_browser._drives()}
