"""Keeps the module paths of earlier releases importable. `moved.toml` says where each has gone."""

import pkgutil
import sys
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


@cache
def new_homes() -> dict[str, list[str]]:
    """Return the modules that now hold what each old one held."""
    import tomllib

    table = tomllib.loads((pkgutil.get_data(__package__, "moved.toml") or b"").decode())
    return {
        f"{package}.{old}": [f"{package}.{home}" for home in homes.split()]
        for package, modules in table.items()
        for old, homes in modules.items()
    }


class MovedModules:
    """A finder and loader, which Python asks only about a module that it has not found."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("bolas.") or name not in new_homes():
            return None
        is_package = any(other.startswith(f"{name}.") for other in new_homes())
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        homes = [import_module(home) for home in new_homes()[module.__name__]]
        if len(homes) == 1 and not hasattr(module, "__path__"):
            sys.modules[module.__name__] = homes[0]
        else:
            for home in reversed(homes):
                vars(module).update({name: value for name, value in vars(home).items() if not name.startswith("__")})


sys.meta_path.append(MovedModules())
