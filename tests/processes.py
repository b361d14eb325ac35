"""Real processes: the command line, Python programs, and servers on loopback."""

import os
import socket
import subprocess
import sys
import time

import pytest


def run(*words, status=0, env=None, **how):
    done = subprocess.run(
        [str(word) for word in words],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=170,
        **how,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def cli(*words, **how):
    done = run(sys.executable, "-m", "tablegame", *words, **how)
    assert "Traceback" not in done.stderr
    return done


def python(program, *arguments, **how):
    return run(sys.executable, "-c", program, *arguments, **how).stdout


def start_python(program, *arguments):
    command = [sys.executable, "-u", "-c", program, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def install(project, folder):
    """Install a project into a folder, and return the environment in which it is seen."""
    flags = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", folder]
    run(sys.executable, "-m", "pip", "install", *flags, project)
    return {"PYTHONPATH": str(folder)}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def lacking(what):
    """A laptop may go without a server or a browser. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
