"""Mazes for tests, and ways to read the rows that a server sends."""

from collections import deque

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}

# Players start in the opening at 0,1.
ONE_TREASURE = """\
XXXXXXX
  T   X
XXXXXXX
"""
THREE_TREASURES = """\
XXXXXXXXXXXX
  T T     TX
XXXXXXXXXXXX
"""
LONG_WALK = """\
XXXXXXXXXXXX
          TX
XXXXXXXXXXXX
"""


def items(rows):
    """A file in the items format."""
    return f"{len(rows[0])}\n{len(rows)}\n" + "".join(row + "\n" for row in rows)


def hall(width, height):
    """The rows of a walled room: players start in the middle, and an item lies at 1,1."""
    inside = [" " * (width - 2)] * (height - 2)
    inside[0] = "." + inside[0][1:]
    return ["#" * width, *(f"#{row}#" for row in inside), "#" * width]


def tiles(rows, x=0, y=0):
    """Rows whose top left corner is at x,y, as a dictionary by position."""
    return {(x + dx, y + dy): tile for dy, row in enumerate(rows) for dx, tile in enumerate(row)}


def map_tiles(*parts):
    return {place: tile for part in parts
            for place, tile in tiles(part["rows"], part["x"], part["y"]).items()}


def torch(x, y):
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def routes(grid, start):
    """A shortest path, as letters, to each tile in reach, the nearest first."""
    found, queue = {start: ""}, deque([start])
    while queue:
        x, y = queue.popleft()
        for letter, (dx, dy) in STEPS.items():
            place = x + dx, y + dy
            if grid.get(place, "#") != "#" and place not in found:
                found[place] = found[x, y] + letter
                queue.append(place)
    return found
