"""Make a folder that any static host can serve: `python build.py WHEEL PYODIDE OUT`.

WHEEL is tablegame's, and PYODIDE the folder of the npm package `pyodide`. The libraries are taken
from this Python, without their compiled parts.
"""

import shutil
import sys
import zipfile
from importlib.metadata import files
from pathlib import Path

LIBRARIES = [
    "attrs",
    "cattrs",
    "charset-normalizer",
    "msgpack",
    "pluggy",
    "polib",
    "typing_extensions",
]
STATIC = "tablegame/_show/static/"

if __name__ == "__main__":
    wheel, pyodide, out = map(Path, sys.argv[1:])
    shutil.copytree(pyodide, out / "pyodide", dirs_exist_ok=True)
    shutil.copy(wheel, out / "tablegame.whl")
    for name in ("index.html", "page.js", "play.py"):
        shutil.copy(Path(__file__).with_name(name), out)
    with zipfile.ZipFile(wheel) as ours:
        for name in filter(lambda name: name.startswith(STATIC), ours.namelist()):
            (out / name.removeprefix(STATIC)).write_bytes(ours.read(name))
    with zipfile.ZipFile(out / "libraries.zip", "w", zipfile.ZIP_DEFLATED) as libraries:
        for file in (file for library in LIBRARIES for file in files(library) or ()):
            if file.suffix == ".py" or file.name == "METADATA":
                libraries.write(file.locate(), file)
