"""Other programs to measure against: our own releases, and boardgame.io from npm."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

RELEASES = {"1.0.0": "392786a", "1.1.0": "555361d", "1.2.0": "d313cb7"}
BOARDGAME_IO = "boardgame.io@0.50.2"
HERE = Path(__file__).resolve().parent


@contextmanager
def checked_out(commit):
    """The settings under which Python imports a commit's code, or with `None` today's."""
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            archive = subprocess.check_output(["git", "archive", commit], cwd=HERE.parents[1])
            subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
        yield {"PYTHONPATH": f"{folder}/src{os.pathsep}{folder}/plugins"} if commit else {}


@contextmanager
def boardgame_io(script):
    """A function that has one of our scripts time its Pig."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, BOARDGAME_IO], check=True)
        settings = {"NODE_PATH": f"{folder}/node_modules", "NODE_ENV": "production"}
        with asking(["node", HERE / script], settings) as ask:
            yield ask


@contextmanager
def asking(command, settings):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | settings, **pipes) as process:

        def ask(*words):
            print(*words, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield ask
