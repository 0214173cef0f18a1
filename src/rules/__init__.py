"""The rules of each game, a folder apiece, and the map that two of them share."""
