"""Finding what a loss has parted from a holding, without walking the rest of the holding."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from rules.territory.aggregates import Territory, groups_of


@dataclass(slots=True)
class Where:
    """The land that passes a test, for a search to stay within. It is never listed."""

    test: Callable[[Territory], bool]

    def __contains__(self, territory: object) -> bool:
        return isinstance(territory, Territory) and self.test(territory)


def parted_by(lost: Collection[Territory], left: Where) -> set[Territory]:
    """Of land that was connected before the loss, all but one of the parts that are left."""
    edges = (
        [near for territory in gap for near in territory.neighbours if near in left]
        for gap in groups_of(lost)
    )
    # Most gaps can be walked around. Searching from those would join up distant places for nothing.
    splitting = [edge for edge in edges if _all_but_one_part(edge, left)]
    return _all_but_one_part((territory for edge in splitting for territory in edge), left)


def _all_but_one_part(starts: Iterable[Territory], within: Where) -> set[Territory]:
    """A search spreads from each start. Those that meet merge, and the last one left stops."""
    merged_into = {start: start for start in starts}
    waiting = deque(merged_into)
    waiting_in = Counter(waiting)

    def search_of(territory: Territory) -> Territory:
        while (following := merged_into[territory]) is not territory:
            merged_into[territory] = merged_into[following]
            territory = following
        return territory

    while len(waiting_in) > 1:
        here = waiting.popleft()
        search = search_of(here)
        for near in here.neighbours:
            if near in merged_into:
                if (other := search_of(near)) is not search:
                    merged_into[other] = search
                    waiting_in[search] += waiting_in.pop(other)
            elif near in within:
                merged_into[near] = search
                waiting_in[search] += 1
                waiting.append(near)
        waiting_in[search] -= 1
        if not waiting_in[search]:
            del waiting_in[search]
    return {territory for territory in merged_into if search_of(territory) not in waiting_in}
