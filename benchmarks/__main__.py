"""Prints the benchmarks as a Markdown table."""

import compileall
import getpass
import os
import platform
import sqlite3
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import click

from benchmarks.inputs import Inputs
from benchmarks.rows import ROWS, Bench
from benchmarks.workloads import cpu_time

_CACHE = Path(tempfile.gettempdir(), f"campaign-benchmarks-{getpass.getuser()}")


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--million/--no-million", default=True, help="The rows of a million events.")
@click.option("--repeats", default=3, type=click.IntRange(1), help="Runs for each median.")
@click.option("--shrink", default=1, type=click.IntRange(1), help="Divide all sizes, for a trial.")
@click.option("--cpu", is_flag=True, help="Count processor time, as on a machine that is busy.")
@click.option("--seed", default=1)
@click.option("--cache", default=_CACHE, type=Path, help="Where generated campaigns are kept.")
def main(
    names: tuple[str, ...],
    million: bool,
    repeats: int,
    shrink: int,
    cpu: bool,
    seed: int,
    cache: Path,
) -> None:
    """Measure the named rows, or all of them."""
    _compile()
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        clock = cpu_time if cpu else time.perf_counter
        bench = Bench(Inputs(cache, Path(scratch), seed), clock, repeats, shrink, million)
        click.echo("| work | result | figures |\n|---|---|---|")
        for row in (row for name in names or ROWS for row in ROWS[name](bench)):
            click.echo(f"| {row.work} | {row.result} | {row.figures} |")
    kind = "processor" if cpu else "elapsed"
    click.echo(f"\nMedians of {kind} time over {repeats} or more runs, seed {seed}. {_machine()}")


def _compile() -> None:
    """As an installation does. A checkout may have no bytecode, or be told to write none."""
    root = Path(__file__).parent.parent
    for source in (root / "cli.py", *root.glob("src/**/*.py"), *root.glob("projections/**/*.py")):
        compileall.compile_file(source, quiet=1)


def _machine() -> str:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    libraries = ", ".join(f"{name} {version(name)}" for name in ("eventsourcing", "msgspec"))
    return (
        f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}; "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {libraries}."
    )


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


if __name__ == "__main__":
    main()
