"""Keeps the module names of release 1.0 working. What they held now lives in `perceptron_playground`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

LIBRARY = "perceptron_playground"
_LEARNING = ("features", "geometry", "problem", "recipes", "scoring", "settings", "state", "trail", "trainer")
_REPORTS = ("history", "probes", "reasons", "records", "report", "surface")

# An old module, with all that lay below it, and its place in the library. The longest match counts.
MODULES = {
    "app.core": "",
    **{f"app.core.{name}": f".learning.{name}" for name in _LEARNING},
    **{f"app.core.{name}": f".reports.{name}" for name in _REPORTS},
    "app.core.kernel": ".learning",
    "app.core.separability": ".verdict",
    "app.check": ".check",
    "app.data": ".data",
    "app.data.tables.wording": ".text",
    "app.export": ".export",
}
# Names that did not move with the rest of their module.
NAMES = {
    "app.core.settings": {"PERCEPTRON_STOPS": ".learning.models", "SMOOTH_STOPS": ".learning.models"},
}


def _new_name(old: str) -> str | None:
    matches = [prefix for prefix in MODULES if f"{old}.".startswith(f"{prefix}.")]
    return LIBRARY + MODULES[prefix := max(matches, key=len)] + old.removeprefix(prefix) if matches else None


class _Aliases(MetaPathFinder, Loader):
    def find_spec(self, name: str, _path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        new = _new_name(name)
        return ModuleSpec(name, self, loader_state=new, is_package=True) if new and find_spec(new) else None

    def exec_module(self, module: ModuleType) -> None:
        new = import_module(str(_new_name(module.__name__)))
        public = {name: value for name, value in vars(new).items() if not name.startswith("__")}
        vars(module).update(public, __doc__=new.__doc__)
        for name, place in NAMES.get(module.__name__, {}).items():
            setattr(module, name, getattr(import_module(LIBRARY + place), name))


def install() -> None:
    # First in line, since a checkout of 1.0 leaves empty folders of these names behind.
    sys.meta_path.insert(0, _Aliases())
