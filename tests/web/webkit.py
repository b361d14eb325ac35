"""WebKit under its own WebDriver, so that presses come from the browser and not from a script."""

import glob
import json
import os
import shutil
import signal
import subprocess
import urllib.request
from contextlib import contextmanager

from processes import free_port, lacking, listening, until


class WebKit:
    def __init__(self, url, program):
        self._url = f"{url}/session"
        options = {"webkitgtk:browserOptions": {"binary": program, "args": ["--automation"]}}
        self._url += "/" + self.ask("", capabilities={"alwaysMatch": options})["sessionId"]

    def ask(self, path, **body):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self._url + path, json.dumps(body).encode(), 60) as answer:
            return json.load(answer)["value"]

    def run(self, script, *arguments):
        return self.ask("/execute/sync", script=script, args=arguments)

    def centre(self, selector):
        """Where an element is, once it is there and has been scrolled into view."""
        script = """
            const found = document.querySelector(arguments[0]);
            found?.scrollIntoView({ block: "nearest" });
            const box = found?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""
        return until(lambda: self.run(script, selector))

    def press(self, *selectors):
        """A finger goes down on the first element, and is lifted on the last.

        WebKit's build for GTK has no touch input, and makes it a press of the mouse.
        """
        first, *later = (
            {"type": "pointerMove", "x": x, "y": y, "duration": 0}
            for x, y in map(self.centre, selectors)
        )
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        steps = [first, down, *later, *later, up]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self.ask("/actions", actions=[finger | {"actions": steps}])


def mini_browser():
    programs = glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")
    if not (programs and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        lacking("WebKit with its driver, or Xvfb,")
    return programs[0]


@contextmanager
def driven_webkit():
    program = mini_browser()
    port, env = free_port(), os.environ | {"HOME": os.getcwd(), "LANG": "C.UTF-8"}
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as driver:
        try:
            until(lambda: listening(port))
            yield WebKit(f"http://127.0.0.1:{port}", program)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
