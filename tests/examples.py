"""Runs the examples of a page of the manual. `docs/architecture.md` gives the conventions."""

import doctest
import re
import shlex
import sys
import types
from pathlib import Path

BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def is_example(language, title, _):
    return bool(title) or language in ("console", "python", "pycon")


def squeezed(text):
    return " ".join(text.split())


def run_console(campaign, text, *, wording=True):
    for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *expected = step.splitlines()
        command, _, status = command.partition("# exit ")
        program, *arguments = shlex.split(command)
        assert program == "campaign"
        run = campaign(*arguments)
        output = squeezed(run.out + "\n" + run.err)
        assert run.status == int(status or 0), f"{command}\n{run.out}{run.err}"
        for line in expected if wording else ():
            pattern = ".*".join(map(re.escape, map(squeezed, line.split("..."))))
            assert re.search(pattern, output), f"{command}\nlacks {line}\n{run.out}{run.err}"


def run_doctest(text, names, page):
    test = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    complaints = []
    doctest.DocTestRunner(optionflags=flags).run(test, out=complaints.append, clear_globs=False)
    assert not complaints, "".join(complaints)
    names.update(test.globs)


def run_examples(page, text, request, *, wording=True):
    campaign = request.getfixturevalue("campaign")
    if page == "your-own-game.md":
        request.getfixturevalue("league")
    module = types.ModuleType("manual")
    request.getfixturevalue("monkeypatch").setitem(sys.modules, "manual", module)
    for language, title, block in BLOCK.findall(text):
        if title:
            Path(title).write_text(block, "utf-8")
        elif language == "console":
            run_console(campaign, block, wording=wording)
        elif language == "python":
            exec(compile(block, page, "exec"), vars(module))
        elif language == "pycon":
            run_doctest(block, vars(module), page)
