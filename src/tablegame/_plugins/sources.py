"""Plugins that aren't installed: loading one from its file, and sending one to another process."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from tablegame._model.errors import PluginError, UsageError
from tablegame._words.wording import printable

_BY_PATH: dict[str, ModuleType] = {}


def load_file(path: str) -> ModuleType:
    """Import a Python file or a package's folder. Modules beside it become importable too."""
    real = os.path.realpath(path)
    file = os.path.join(real, "__init__.py") if os.path.isdir(real) else real
    if not os.path.isfile(file) or not file.endswith(".py"):
        raise UsageError(printable(f"a plugin is a Python file, and {path} isn't one"))
    if file not in _BY_PATH:
        try:
            _BY_PATH[file] = _import(file)
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise PluginError(printable(f"plugin {path!r} failed to import: {cause}")) from error
    return _BY_PATH[file]


def _import(file: str) -> ModuleType:
    folder, name = os.path.split(file.removesuffix(".py").removesuffix(f"{os.sep}__init__"))
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a file there called `random.py` hides nothing
    usual = importlib.util.find_spec(name) if name.isidentifier() else None
    if usual is not None and os.path.realpath(usual.origin or "") == file:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(f"tablegame_file_{len(_BY_PATH)}", file)
    assert spec is not None and spec.loader is not None  # the file's name ends in .py
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def portable(plugins: Iterable[object]) -> tuple[object, ...]:
    """Plugins in a form that pickles. A module can't be pickled, so its name or file is sent."""
    return tuple(_Reference(p) if isinstance(p, ModuleType) else p for p in plugins)


class _Reference:
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __reduce__(self) -> tuple[Any, ...]:
        if self._module in _BY_PATH.values():
            return load_file, (self._module.__file__,)
        return importlib.import_module, (self._module.__name__,)
