"""The main flow, Code's sandbox and homework, in each of the three browser engines."""

import json
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

from building.install import find_firefox, is_ci
from id3py.examples import example_text
from tests.planted import program
from tests.site import Site
from tests.support import FISH_DICT, ROOT

FLOWS = (ROOT / "tests/browser/flows.js").read_text(encoding="utf-8").split("export default ")[1]
SEALED = "origin null\ndocument False\nparent False\nlocalStorage False\n"
SEALED += "indexedDB False\n<img src=x onerror=alert(1)>\n"
LONGEST_RUN = 170  # seconds


def script_for(calls):
    """A script that plays these flows in turn, and gives each one's result under its name."""
    results = [f"{name}: await flow.{name}(...{json.dumps(calls[name])})" for name in calls]
    return f"(async (flow) => ({{ {', '.join(results)} }}))(({FLOWS})())"


def require(path, name):
    if not path and not is_ci():
        pytest.skip(f"{name} is not installed")
    assert path, f"CI has to run this test, but {name} is not installed"
    return path


@pytest.fixture
def in_chromium(visit):
    return lambda url, script: visit(url).evaluate(script)


@pytest.fixture
def in_firefox():
    firefox = require(find_firefox(), "Firefox")

    def evaluate(url, script):
        command = ["node", ROOT / "tests/browser/firefox.mjs", firefox, url]
        return json.loads(
            subprocess.check_output(command, input=script.encode(), timeout=LONGEST_RUN)
        )

    return evaluate


@pytest.fixture
def display():
    """The name of a virtual screen. WebKitGTK cannot run without one."""
    command = [require(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def in_webkit(display):
    path = require(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
    service = webdriver.WebKitGTKService(path, env=os.environ | {"DISPLAY": display})

    def evaluate(url, script):
        with webdriver.WebKitGTK(service=service) as driver:
            driver.get(url)
            WebDriverWait(driver, 30).until(lambda it: it.find_elements("id", "data"))
            driver.set_script_timeout(LONGEST_RUN)
            return driver.execute_script(f"return {script}")

    return evaluate


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_the_site_works_and_a_program_reaches_no_server_storage_or_page(site, request, engine):
    other = Site()
    prying = program("prying", "OWN_SITE", f"{site.url}pry-", "OTHER_SITE", f"{other.url}pry-")
    calls = {
        "main": [example_text("fish"), list(example_text("loan").encode("gbk"))],
        "code": [prying + program("arrays")],
        "homework": [program("modern")],
    }
    seen = request.getfixturevalue(f"in_{engine}")(site.url, script_for(calls))
    other.close()
    assert seen == {
        "main": {"dict": FISH_DICT, "answer": "yes", "gain": "0.420", "file": "有自己的房子"},
        "code": {
            "printed": SEALED,
            "verdict": "Your program grew a right tree for the table.",
            "caches": [True, False],
        },
        "homework": ["007", "100"],
    }
    assert [path for path in site.requests + other.requests if "pry-" in path] == []
