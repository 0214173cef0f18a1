"""A contract for import-linter: these clients use only what a package lists in `__all__`."""

import ast
import importlib
import inspect
from pathlib import Path

from importlinter import Contract, ContractCheck, fields, output

PACKAGES = ("ledger", "rules", "projections")


def private_names(source):
    """Each dotted name that the source imports or reaches for, and that is not public."""
    modules, used = {}, []
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.Import):
            modules |= {each.asname or each.name: each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            used += [(node.module, each.name) for each in node.names]
            modules |= {e.asname or e.name: f"{node.module}.{e.name}" for e in node.names}
    for node in nodes:
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in modules:
            used.append((modules[ast.unparse(node.value)], node.attr))
    ours = ((owner, name) for owner, name in used if owner.partition(".")[0] in PACKAGES)
    return sorted({f"{owner}.{name}" for owner, name in ours if not _is_public(owner, name)})


def _is_public(owner, name):
    try:
        module = importlib.import_module(owner)
    except ModuleNotFoundError:
        # It is a class, and this is one of its members.
        return not name.startswith("_") or name.endswith("__")
    if name in getattr(module, "__all__", ()):
        return True
    try:
        return hasattr(importlib.import_module(f"{owner}.{name}"), "__all__")
    except ModuleNotFoundError:
        return False


class PublicNames(Contract):
    clients = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        firsts = (Path(inspect.getfile(importlib.import_module(name))) for name in self.clients)
        files = (
            file
            for first in firsts
            for file in (first.parent.rglob("*.py") if first.stem == "__init__" else [first])
        )
        names = (name for file in files for name in private_names(file.read_text("utf-8")))
        found = [name for name in names if not name.startswith(tuple(self.clients))]
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check):
        for name in check.metadata["found"]:
            output.print_error(f"{name} is in no __all__.")
