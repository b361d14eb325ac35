"""Tasks and plugins that a worker can import."""

import os
import time
from pathlib import Path

from tablegame import UsageError


def own_pid(plugins, progress):
    print("a plugin may print")
    return os.getpid()


def plugin_names(plugins, progress):
    return os.getpid(), [one.plugin.name for one in plugins]


def spin(note, plugins, progress):
    """Work until the file `stop` is there, and note each start."""
    with open(note, "a") as file:
        print(os.getpid(), file=file)
    while not Path(note).with_name("stop").exists():
        progress(1, 2)
    return "done"


def doze(plugins, progress):
    time.sleep(0.3)
    return time.time()


def refuse(plugins, progress):
    raise UsageError("no")


def die(plugins, progress):
    os._exit(1)
