from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Literal, Self, TypeAlias, TypedDict, Unpack, final

__all__ = ["Game", "Proof", "Solution", "solve_many", "verify"]

_Path: TypeAlias = str | PathLike[str]
_Color: TypeAlias = Literal["b", "w"]
_Winner: TypeAlias = Literal["b", "w", "draw"]
_Notation: TypeAlias = Literal["gtp", "club"]

class _Limits(TypedDict, total=False):
    nodes: int | None
    threads: int | None
    memory: int | None

@final
class Solution:
    def __new__(cls, fields: tuple[str | None, str | None, list[str], int], /) -> Self: ...
    @property
    def winner(self) -> _Winner | None: ...
    @property
    def move(self) -> str | None: ...
    @property
    def line(self) -> list[str]: ...
    @property
    def nodes(self) -> int: ...

@final
class Proof:
    @property
    def game(self) -> Game: ...
    @property
    def winner(self) -> _Winner: ...
    @property
    def lemmas(self) -> int: ...

@final
class Game:
    def __new__(
        cls,
        game: str = "gomoku",
        size: int | str | tuple[int, int] | None = None,
        *,
        connect: int | None = None,
        komi: float | None = None,
        rules: str | None = None,
        ko: str | None = None,
        black: str | Sequence[str] | None = None,
        white: str | Sequence[str] | None = None,
        turn: str = "b",
        moves: str | Sequence[str] | None = None,
        notation: _Notation | None = None,
    ) -> Self: ...
    @staticmethod
    def load(
        path: _Path,
        game: str | None = None,
        *,
        before_move: int | None = None,
        notation: _Notation | None = None,
        encoding: str | None = None,
    ) -> Game: ...
    @staticmethod
    def parse(
        text: str,
        game: str | None = None,
        notation: _Notation | None = None,
        *,
        before_move: int | None = None,
    ) -> Game: ...
    def save(self, path: _Path) -> None: ...
    def sgf(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def connect(self) -> int | None: ...
    @property
    def komi(self) -> float: ...
    @property
    def notation(self) -> _Notation: ...
    @property
    def captures(self) -> tuple[int, int]: ...
    @property
    def turn(self) -> _Color: ...
    @property
    def winner(self) -> _Winner | None: ...
    @property
    def score(self) -> float | None: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def board(self) -> list[list[_Color | None]]: ...
    def legal_moves(self) -> list[str]: ...
    def play(self, moves: str | Sequence[str]) -> None: ...
    def undo(self) -> str | None: ...
    def copy(self) -> Game: ...
    def solve(self, seconds: float | None = None, **more: Unpack[_Limits]) -> Solution: ...
    def main_line(self, seconds: float | None = None, **more: Unpack[_Limits]) -> Solution: ...
    def move_values(
        self, seconds: float | None = None, **more: Unpack[_Limits]
    ) -> dict[str, Literal["win", "draw", "loss"] | None]: ...
    def margin(
        self, seconds: float | None = None, **more: Unpack[_Limits]
    ) -> tuple[float, float]: ...
    def choose_move(
        self,
        player: str = "strong",
        seconds: float | None = None,
        *,
        seed: int | None = None,
        **more: Unpack[_Limits],
    ) -> str: ...
    def write_proof(
        self, path: _Path, seconds: float = 300.0, **more: Unpack[_Limits]
    ) -> _Winner: ...
    def _repr_svg_(self) -> str: ...

def solve_many(
    games: Iterable[Game], seconds: float | None = None, **more: Unpack[_Limits]
) -> list[Solution]: ...
def verify(path: _Path, **more: Unpack[_Limits]) -> Proof: ...
