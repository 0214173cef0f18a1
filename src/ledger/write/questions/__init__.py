"""The questions of a write, in the order in which they are asked.

Each is a function that gives a Question if the write could give a wrong result. To add one, write
it and list it in QUESTIONS: the library, the command, the forms and the API then all ask it.
Look at the terms and the events first: `before` and `after` each cost a pass over the ledger.

These are asked of a legal write. The few that may cure a refusal are asked by the Transaction.
"""

from collections.abc import Callable

from ledger.write.outcomes import Question
from ledger.write.proposal import Proposal
from ledger.write.questions import (
    duplicates,
    renames,
    resent_forms,
    side_effects,
    stale_pages,
    timing,
)
from ledger.write.terms import Terms

Ask = Callable[[Proposal, Terms], Question | Proposal | None]
"""A question's function. If only one answer can be meant, it gives that answer's proposal."""

QUESTIONS: tuple[Ask, ...] = (
    stale_pages.it_changed_since_it_was_shown,
    stale_pages.its_game_has_moved_on,
    stale_pages.its_cost_has_changed,
    resent_forms.it_was_saved_just_now,
    timing.its_date_is_yet_to_come,
    timing.its_first_week_is_over,
    duplicates.its_rows_repeat_another_files,
    # Again, since leaving out the repeats reads the file afresh.
    renames.it_predates_a_players_name,
    duplicates.it_may_be_in_already,
    timing.it_may_belong_to_the_last_turn,
    duplicates.its_game_is_arranged_already,
    stale_pages.its_land_has_changed_hands,
    side_effects.it_shuts_out_the_opponent,
    side_effects.it_undoes_half_a_ruling,
    renames.later_entries_use_the_old_name,
    side_effects.later_events_would_fall,
)
