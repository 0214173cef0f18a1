"""Makes docs/reference/library.md from each package's `__all__` and the docstrings.

A comment in `__all__` names the task of the names below it.
"""

import ast
import importlib
import inspect
import re
from functools import cache
from itertools import pairwise

from tests.support import ROOT

PAGE = ROOT / "docs/reference/library.md"
PACKAGES = [
    *("ledger", "projections", "projections.text", "campaign_web", "ledger.hosting"),
    *("rules.bolt_action", "rules.bolt_action.posts", "projections.bolt_action"),
    *("rules.fallout_factions", "projections.fallout_factions"),
    *("rules.malifaux", "projections.malifaux", "rules.custom", "projections.custom"),
    *("ledger.rulebook", "rules.territory"),
]
# What is listed is promised, so a class's members are listed only by choice.
MEMBERS = {
    "Replay": "until known_at with_events of campaign reading findings refused status "
    "suggestions judge",
    "Ledger": "open create replay submit append amend void import_files propose commit follow",
    "Proposal": "before after fallen as_ruling",
}
INTRODUCTION = """# The library's names

These are all the public names, with the first paragraph of each one's docstring. Anything else
may change in any release. [The library](../library.md) shows them at work. The fields of each
game's events and the columns of its tables are on its own page: [Bolt Action](bolt-action.md),
[Fallout: Factions](fallout-factions.md), [Malifaux](malifaux.md), [custom](custom.md).
"""


def page():
    homes, blocks = {}, [INTRODUCTION]
    for name in PACKAGES:
        package, elsewhere = importlib.import_module(name), []
        blocks.append(f"## `{name}`\n\n{_summary(package.__doc__)}\n")
        for task, names in tasks_of(package).items():
            lines = []
            for public in names:
                home = homes.setdefault((public, id(getattr(package, public))), name)
                if home == name:
                    lines += _lines(package, public)
                else:
                    elsewhere.append(f"`{home}.{public}`")
            blocks.append("\n".join([f"| {task} | |", "|---|---|", *lines, ""]))
        if elsewhere:
            blocks.append(f"It also has {', '.join(elsewhere)}.\n")
    return "\n".join(blocks)


def tasks_of(package):
    listing = re.search(r"^__all__ = \[(.*?)\]", inspect.getsource(package), re.M | re.S)[1]
    tasks, task = {}, "name"
    for comment, name in re.findall(r'# (.+)|"(\w+)"', listing):
        task = comment or task
        if name:
            tasks.setdefault(task, []).append(name)
    return tasks


def _lines(package, name):
    thing = getattr(package, name)
    yield _line(name, thing, _docstring(package.__name__, name))
    for member in MEMBERS.get(name, "").split():
        own = getattr(thing, member)
        yield _line(f"{name}.{member}", own, own.__doc__)


def _line(name, thing, docstring):
    assert docstring, f"{name} is public, so it needs a docstring"
    meaning = _summary(docstring).replace("|", r"\|")
    return f"| `{name}{_parameters(thing)}` | {meaning} |"


def _summary(docstring):
    return " ".join(docstring.split("\n\n")[0].split())


def _parameters(thing):
    if not (inspect.isroutine(thing) and callable(thing)):
        return ""
    parameters = inspect.signature(thing).parameters.values()
    bare = [_bare(each) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _bare(parameter):
    default = parameter.default
    is_plain = default in (parameter.empty, None, ()) or type(default) in (bool, int, float, str)
    return parameter.replace(annotation=parameter.empty, default=default if is_plain else ...)


def _docstring(module, name):
    """From the source, since a constant or a type alias keeps none when it runs."""
    for node, following in pairwise([*_statements(module), None]):
        match node:
            case ast.ClassDef() | ast.FunctionDef() if node.name == name:
                if docstring := ast.get_docstring(node):
                    return docstring
            case ast.Assign(targets=[ast.Name(id=own)]) | ast.AnnAssign(target=ast.Name(id=own)):
                if own == name:
                    return following.value.value if isinstance(following, ast.Expr) else None
            case ast.ImportFrom() if name in (each.name for each in node.names):
                return _docstring(node.module, name)
    return None


@cache
def _statements(module):
    return ast.parse(inspect.getsource(importlib.import_module(module))).body


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
