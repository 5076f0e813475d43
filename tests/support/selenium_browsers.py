"""Firefox and WebKit, driven by Selenium. Given a driver's path, Selenium makes no request of its own."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import require_program

TIMEOUT_SECONDS = 30
OFFLINE_PREFERENCES = {
    "network.dns.disabled": True,  # the server has an IP address, so this blocks only Firefox's own requests
    "network.trr.mode": 5,  # no DNS over HTTPS
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


def require_executable(name):
    return require_program(shutil.which(name), name)


@contextmanager
def launch_firefox(home_directory):
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("-headless")
    for name, value in OFFLINE_PREFERENCES.items():
        options.set_preference(name, value)
    with _start_driver(
        webdriver.Firefox, options, _create_service(webdriver.FirefoxService, "geckodriver", home_directory)
    ) as browser:
        yield browser


@contextmanager
def launch_webkit(home_directory):
    with _start_display() as display:
        service = _create_service(
            webdriver.WebKitGTKService, "WebKitWebDriver", home_directory, DISPLAY=display, GDK_BACKEND="x11"
        )
        with _start_driver(webdriver.WebKitGTK, webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def _start_display():
    """Start Xvfb, since WebKit has no headless mode. Yield the free display that it reports once it is ready."""
    command = [require_executable("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def _create_service(service_type, driver_name, home_directory, **settings):
    """Use a private `home_directory`, and no session bus, whose daemons would outlive the browser."""
    home_directory.mkdir()
    env = {"PATH": os.environ["PATH"], "HOME": str(home_directory), "DBUS_SESSION_BUS_ADDRESS": "disabled:", **settings}
    return service_type(require_executable(driver_name), env=env, popen_kw={"start_new_session": True})


@contextmanager
def _start_driver(driver_type, options, service):
    try:
        with driver_type(options=options, service=service) as driver:
            yield SeleniumPage(driver)
    finally:
        with suppress(AttributeError, ProcessLookupError):  # it did not start, or its process group is empty
            os.killpg(service.process.pid, signal.SIGKILL)


class SeleniumPage:
    """A player's actions on the page, through a Selenium driver."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self._wait_until(lambda: self.get_text("#prompt") != ">", "the first prompt")

    def reload(self):
        self.driver.refresh()

    def find_element(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def get_texts(self, selector):
        """Read all matches in one script call, since a room update may replace an element at any time."""
        script = "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)"
        return self.driver.execute_script(script, selector)

    def get_text(self, selector):
        return "".join(self.get_texts(selector))

    def send_answers(self, *answers):
        """Type each answer into the focused element, and wait for its reply."""
        for answer in answers:
            with self._expect_reply():
                self.driver.switch_to.active_element.send_keys(answer + Keys.ENTER)

    def tap(self, selector):
        with self._expect_reply():
            self.find_element(selector).click()

    def wait_for_text(self, text, within="#screen, #notice, #live-values"):
        """Wait for `text` in the elements `within`, and assert that the page fits the window's width."""
        self._wait_until(lambda: text in self.get_text(within), repr(text))
        fits_script = (
            "return [...document.querySelectorAll('html, #screen')].every(e => e.scrollWidth <= e.clientWidth)"
        )
        assert self.driver.execute_script(fits_script)

    @contextmanager
    def _expect_reply(self):
        """On exit, wait for a reply, which always rewrites the live region."""
        self.driver.execute_script("document.getElementById('live').textContent = 'waiting'")
        yield
        self._wait_until(lambda: self.get_text("#live") != "waiting", "a reply")

    def _wait_until(self, condition, description):
        try:
            WebDriverWait(self.driver, TIMEOUT_SECONDS, poll_frequency=0.05).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"Timed out waiting for {description}. Page text:\n{self.get_text('main')}") from None
