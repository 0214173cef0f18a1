"""Prints each of the product's dependencies pinned to its lower bound, as constraints for pip."""

import re
import tomllib
from pathlib import Path


def pins():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = (each for name, each in project["optional-dependencies"].items() if name != "dev")
    for requirements in (project["dependencies"], *extras):
        for requirement in requirements:
            found = re.fullmatch(r"([\w.-]+)(?:\[.*\])? *>= *([\w.]+)[^;]*(;.*)?", requirement)
            assert found, f"Give {requirement} a lower bound in pyproject.toml, with >=."
            yield "{}=={}{}".format(*found.groups(""))


if __name__ == "__main__":
    print(*dict.fromkeys(pins()), sep="\n")
