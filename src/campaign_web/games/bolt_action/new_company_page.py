"""Bolt Action: forming a Company in a table, which starts with the units of its two HQs."""

from collections import Counter
from collections.abc import Sequence

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from campaign_web.club import now
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import nested
from campaign_web.forms.submission import enter
from campaign_web.forms.unfinished import was_sent
from campaign_web.games.bolt_action.company_table import CompanyTable
from campaign_web.games.bolt_action.unit_fields import SORTS, new_unit
from campaign_web.games.bolt_action.unit_pages import company_address
from ledger import Draft
from projections.bolt_action import company_sheet
from rules.bolt_action import CompanyFormed


def new_company_page(known: Known) -> ResponseReturnValue | None:
    if "player" in request.form:
        return None  # It was sent from the usual form, which then handles it.
    player = known["player"]
    sheet = company_sheet(now(), player)
    if sheet.is_formed and not was_sent():
        return redirect(company_address(player))
    typed = nested(request.form) if request.method == "POST" else {"units": _hqs(sheet.compulsory)}
    table = CompanyTable(typed, player=player)

    def drafts() -> list[Draft]:
        table.require_whole()
        return [Draft(CompanyFormed.__name__, {**table.fields, "player": player})]

    return enter(drafts, lambda feedback: _page(player, table, feedback))


def uploaded_company(read: Known, remarks: Sequence[str]) -> str:
    player = read["player"]
    return _page(player, CompanyTable.of_a_list(read, player=player), Feedback(), remarks)


def _hqs(compulsory: Sequence[tuple[str, str]]) -> list[Known]:
    all_told = Counter(kind for _, kind in compulsory)
    numbers: Counter[str] = Counter()
    units = []
    for slot, kind in compulsory:
        numbers[kind] += 1
        name = f"{kind.title()} {numbers[kind]}" if all_told[kind] > 1 else kind.title()
        units.append(new_unit(SORTS[kind.title()] | {"name": name, "slot": slot}, ()))
    return units


def _page(player: str, table: CompanyTable, feedback: Feedback, remarks: Sequence[str] = ()) -> str:
    return render_template(
        "games/bolt_action/new_company.html",
        address=form_address(CompanyFormed.__name__, {"player": player}),
        player=player,
        table=table.html(feedback),
        is_blank=not any("cost" in unit for unit in table.fields["units"]),
        remarks=remarks,
        feedback=feedback,
    )
