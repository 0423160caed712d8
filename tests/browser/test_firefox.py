"""A lecture in Firefox, exported and live. Playwright cannot drive an installed Firefox ESR."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.jupyter import KERNEL_IS_IDLE, get_notebook_url
from tests.browser.slides import EXPORTED_SLIDE, FITS_VIEWPORT, IS_RENDERED, LIVE_SLIDE

TIMEOUT = 60  # Seconds.
OFFLINE_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.normandy.enabled": False,
}


@pytest.fixture
def firefox():
    driver_path = shutil.which("geckodriver")  # Without a path, Selenium would download one.
    assert driver_path, "geckodriver and Firefox must be on the PATH"
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    for name, value in OFFLINE_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(driver_path)
    # geckodriver has no shutdown endpoint, and Selenium would leave the error response open.
    service.send_remote_shutdown_command = lambda: None
    with webdriver.Firefox(options, service) as driver:
        yield driver


def wait_until(firefox, expression):
    script = f"return Boolean({expression})"
    wait = WebDriverWait(firefox, TIMEOUT, poll_frequency=0.1)
    wait.until(lambda driver: driver.execute_script(script), message=expression)


def wait_for_text(firefox, selector, text):
    wait_until(firefox, f"document.querySelector('{selector}')?.innerText.includes('{text}')")


def click_element(firefox, selector):
    wait_until(firefox, f"document.querySelector('{selector}')?.offsetWidth")
    wait_until(firefox, "!document.querySelector('#jupyterlab-splash')")
    element = firefox.find_element(By.CSS_SELECTOR, selector)
    ActionChains(firefox).click(element).perform()


def press_right_arrow(firefox):
    ActionChains(firefox).send_keys(Keys.ARROW_RIGHT).perform()


def assert_slider_and_navigation_work(firefox, slide_selector, slider_selector):
    click_element(firefox, f"{slide_selector} {slider_selector}")
    wait_for_text(firefox, slide_selector, "b is 2")
    press_right_arrow(firefox)
    wait_for_text(firefox, slide_selector, "A picture")
    slide = f"document.querySelector('{slide_selector}')"
    wait_until(firefox, f"({IS_RENDERED})({slide}) && ({FITS_VIEWPORT})({slide})")


def test_exported_and_live_slides(firefox, server, custom_lecture, custom_deck):
    firefox.get(f"{custom_deck.as_uri()}#/1")
    wait_for_text(firefox, EXPORTED_SLIDE, "An explorer")
    assert_slider_and_navigation_work(firefox, EXPORTED_SLIDE, "input")

    firefox.get(get_notebook_url(server, "mine/talk.ipynb"))
    wait_until(firefox, KERNEL_IS_IDLE)
    firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    click_element(firefox, ".jp-OutputArea button.mod-primary")
    wait_for_text(firefox, LIVE_SLIDE, "My title")
    press_right_arrow(firefox)
    wait_for_text(firefox, LIVE_SLIDE, "b is 0")
    assert_slider_and_navigation_work(firefox, LIVE_SLIDE, ".noUi-base")
