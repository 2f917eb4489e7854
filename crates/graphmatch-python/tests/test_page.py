"""The report's page, in Chromium."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

import graphmatch as gm

HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"


@pytest.fixture
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location, driver = shutil.which("chromium") or "", shutil.which("chromedriver")
    assert options.binary_location and driver, "this test needs chromium and chromedriver"
    for flag in ["headless", "disable-gpu", "disable-quic", "disable-component-update"]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def test_the_table_sorts_searches_and_explains_and_names_stay_text(browser, tmp_path):
    a = [("Zoë", HOSTILE), (HOSTILE, "twin 10"), (HOSTILE, "twin 9"), ("=1+1", "Zoë")]
    gm.match(a, [(4, 2), (3, 1), (1, 4), (4, 0)]).save(tmp_path / "page.html")
    browser.get((tmp_path / "page.html").as_uri())

    def find(selector):
        return browser.find_elements(By.CSS_SELECTOR, selector)

    def names():
        return [cell.text for cell in find(".pair td:first-child")]

    assert set(names()[:2]) == {"twin 9", "twin 10"} and {HOSTILE, "=1+1"} <= set(names())
    find("th")[0].click()
    assert names()[2:] == ["twin 9", "twin 10", "Zoë"]
    find(".pair")[2].click()
    details = find(".details")[0].text
    assert "(0." in details and f"{HOSTILE} ↔ 4" in details and len(find("circle.chosen")) == 2
    find("#search")[0].send_keys("ZOE")
    assert names() == ["Zoë"]
    find("circle[data-row='0']")[0].click()
    assert find("#chosen b")[0].text.startswith(f"{HOSTILE} ↔ 4")
    assert (len(find("script")), find("img"), browser.get_log("browser")) == (2, [], [])
