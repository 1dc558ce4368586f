"""Bounds on what a torch can show, from straight lines alone: no shadowcasting."""

from functools import cache

from support.mazes import torch

AIMS = 16  # points along each diagonal of a tile


def crossed(dx, dy, scale):
    """The tile in each row that the line from 0,0 to dx/scale,dy/scale crosses on its way.

    Where it runs exactly between two tiles it needs only one of them, so each entry lists both.
    """
    if abs(dy) > abs(dx):
        return [[(x, y) for y, x in gate] for gate in crossed(dy, dx, scale)]
    length, sign = abs(dx), 1 if dx > 0 else -1
    return [[(sign * depth, y) for y in range(-depth, depth + 1)
             if 2 * abs(y * length - depth * dy) <= length]
            for depth in range(1, (2 * length + scale - 1) // (2 * scale))]


@cache
def lines_to(dx, dy):
    """The line to a tile's centre, and then lines to other parts of it."""
    aims = [(0, 0)] + [aim for offset in range(-AIMS // 2, AIMS // 2 + 1)
                       for aim in ((offset, 0), (0, offset))]
    return [crossed(dx * AIMS + x, dy * AIMS + y, AIMS) for x, y in aims]


class Torch:
    def __init__(self, grid, radius):
        self.grid, self.radius = grid, radius
        self.bounds = cache(self.bounds)

    def is_open(self, x, y):
        return self.grid.get((x, y), "#") != "#"

    def bounds(self, x, y):
        """The tiles that must be lit from x,y, and those that may be."""
        must, may = torch(x, y), torch(x, y)
        span = range(-self.radius, self.radius + 1)
        for dx, dy in ((dx, dy) for dx in span for dy in span if max(abs(dx), abs(dy)) > 1):
            place = x + dx, y + dy
            # Floor shows only if its centre does, and a wall if any part does.
            lines = lines_to(dx, dy)[:1 if self.is_open(*place) else None]
            if all(self.is_open(x + i, y + j) for gate in lines[0] for i, j in gate):
                must.add(place)
            if any(all(any(self.is_open(x + i, y + j) for i, j in gate) for gate in line)
                   for line in lines):
                may.add(place)
        return must, may
