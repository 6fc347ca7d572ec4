"""The rules of Gomoku, written apart from the engine's, for judging its games."""

import itertools
from collections.abc import Iterator

from engines import COLUMNS, Position, coordinates

Point = tuple[int, int]
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


def vertex(point: Point) -> str:
    return f"{COLUMNS[point[0]]}{point[1] + 1}"


class Referee:
    """A game of freestyle Gomoku or, if `is_exact`, of the standard game."""

    def __init__(self, width: int, height: int, connect: int = 5, is_exact: bool = False) -> None:
        self.position = Position(width, height, ())
        self.connect, self.is_exact = connect, is_exact
        self.stones: dict[Point, str] = {}
        self.empty = set(itertools.product(range(width), range(height)))
        self.result: str | None = None

    def play(self, move: str) -> None:
        """Raises ValueError if the move is illegal."""
        point, color = coordinates(move), self.position.to_move
        if self.result or point not in self.empty:
            raise ValueError(f"{move} is illegal in {self.position}")
        self.empty.remove(point)
        self.stones[point] = color
        self.position = self.position.after(move)
        if self.wins(color, point):
            self.result = color
        elif not self.empty:
            self.result = "draw"

    def wins(self, color: str, point: Point) -> bool:
        """Whether a stone on the point makes a winning row."""
        longest = self.connect if self.is_exact else len(COLUMNS)
        return any(self.connect <= length <= longest for length in self.rows(color, point))

    def rows(self, color: str, point: Point) -> Iterator[int]:
        """The length of the row that a stone on the point would be in, in each direction."""

        def run(dx: int, dy: int) -> int:
            ahead = ((point[0] + n * dx, point[1] + n * dy) for n in itertools.count(1))
            return len(list(itertools.takewhile(lambda at: self.stones.get(at) == color, ahead)))

        return (run(dx, dy) + 1 + run(-dx, -dy) for dx, dy in DIRECTIONS)

    def urgent_move(self) -> str | None:
        """The mover's five, or else the block of the other side's."""
        for color in sorted("bw", key=lambda color: color != self.position.to_move):
            for point in sorted(self.empty):
                if self.wins(color, point):
                    return vertex(point)
        return None
