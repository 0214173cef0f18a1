"""From recorded events to a replay: the timeline, the fold, and suggestions for what is refused."""
