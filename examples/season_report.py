"""A season's report on one page: a chart of the scores, the standings and where the LP went.

    python examples/season_report.py demo/bolt-action/club.db season.html

It needs pandas and matplotlib.
"""

import html
import io
import sys
from pathlib import Path

import matplotlib
import pandas
from matplotlib.figure import Figure

import ledger
import projections
from projections.bolt_action import history, standings
from rules.bolt_action import BoltAction


def chart(replay: ledger.Replay[BoltAction]) -> str:
    scores = pandas.DataFrame(history(replay)).pivot(
        index="period", columns="player", values="score"
    )
    figure, picture = Figure(figsize=(8, 4), layout="constrained"), io.StringIO()
    # A name is text, even with dollar signs in it.
    with matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        axes = figure.subplots()
        scores.plot(ax=axes, marker="o", xlabel="Week", ylabel="Score", xticks=list(scores.index))
        figure.savefig(picture, format="svg")
    return "<svg" + picture.getvalue().partition("<svg")[2]


def spending(replay: ledger.Replay[BoltAction]) -> pandas.DataFrame:
    rows = projections.totals(replay)
    lp = pandas.DataFrame(rows, columns=rows.columns).query("account == 'lp'")
    return lp.pivot_table("amount", "player", "rule", aggfunc="sum", fill_value=0)


def page(replay: ledger.Replay[BoltAction]) -> str:
    name = html.escape(replay.campaign.name)
    return f"""<!doctype html>
<meta charset="utf-8">
<title>{name}</title>
<h1>{name}</h1>
{chart(replay)}
<h2>Standings</h2>
{pandas.DataFrame(standings(replay)).to_html(index=False)}
<h2>Logistics Points, by rule</h2>
{spending(replay).to_html()}
"""


if __name__ == "__main__":
    source, output = sys.argv[1:]
    Path(output).write_text(page(ledger.replay(source).of(BoltAction)), "utf-8")
