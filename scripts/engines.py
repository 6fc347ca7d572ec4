"""What the scripts share: suite files, and engines driven through pipes."""

import argparse
import csv
import queue
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parent.parent
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
GOMOCUP_RULES = {"gomoku": 0, "standard": 1, "renju": 4}


def color_at(ply: int) -> str:
    """Who moves after so many moves."""
    return "bw"[ply % 2]


def coordinates(vertex: str) -> tuple[int, int]:
    """The column and row of a GTP vertex, counted from zero."""
    return COLUMNS.index(vertex[0]), int(vertex[1:]) - 1


@dataclass(frozen=True)
class Position:
    """A board, and the moves played on it, Black first."""

    width: int
    height: int
    moves: tuple[str, ...]

    @classmethod
    def parse(cls, size: str, moves: str) -> Self:
        width, _, height = size.lower().partition("x")
        return cls(int(width), int(height or width), tuple(moves.upper().split()))

    @property
    def to_move(self) -> str:
        return color_at(len(self.moves))

    def after(self, move: str) -> "Position":
        return Position(self.width, self.height, (*self.moves, move))

    def __str__(self) -> str:
        return " ".join([f"{self.width}x{self.height}", *self.moves])


@dataclass(frozen=True)
class Case:
    """A position and what is known of it. No best moves means that they are not listed."""

    position: Position
    winner: str = "?"
    best: frozenset[str] = frozenset()


def read_suite(path: Path) -> list[Case]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            Case(
                Position.parse(row["size"], row["moves"]),
                row["winner"].lower(),
                frozenset(row["best"].upper().split()) - {"*"},
            )
            for row in csv.DictReader(file, delimiter="\t", restval="")
        ]


@dataclass(frozen=True)
class Answer:
    """A winner (b, w, draw or unknown), perhaps a move, and the time that they took."""

    winner: str
    move: str | None
    seconds: float


def existing_file(text: str) -> Path:
    path = Path(text).resolve()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return path


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser that already has --engine."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--engine",
        type=existing_file,
        default=str(ROOT / "target/release/stoneproof"),
        help="the stoneproof program (default: the release build)",
    )
    return parser


class Process:
    """A program that talks in lines. It ends when its input closes, as it does with the script."""

    def __init__(self, program: Path, *arguments: object) -> None:
        self.name = program.name
        self._process = subprocess.Popen(
            [program, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self._process.stdout or ():
            self._lines.put(line.strip())
        self._lines.put(None)

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def receive(self, seconds: float | None = None) -> str:
        """The next line. Raises queue.Empty if none comes in time."""
        line = self._lines.get(timeout=seconds)
        if line is None:
            sys.exit(f"{self.name} ended with status {self._process.wait()}")
        return line

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


class Stoneproof(Process):
    """Our engine, over GTP."""

    def __init__(self, program: Path, **options: object) -> None:
        super().__init__(program, *(f"--{name}={value}" for name, value in options.items()))

    def ask(self, command: str) -> str:
        self.send(command)
        reply = "\n".join(iter(self.receive, ""))
        if not reply.startswith("="):
            sys.exit(f"{self.name} refused '{command}': {reply}")
        return reply[1:].strip()

    def set_up(self, position: Position) -> None:
        self.ask(f"rectangular_boardsize {position.width} {position.height}")
        for ply, move in enumerate(position.moves):
            self.ask(f"play {color_at(ply)} {move}")

    def result(self) -> str | None:
        """The winner (b, w or draw) if the game is over. Not for Go."""
        name = self.ask("gogui-rules_final_result")
        return {"black": "b", "white": "w", "draw": "draw"}.get(name)

    def solve(self, position: Position) -> Answer:
        self.set_up(position)
        start = time.perf_counter()
        winner, _, move = self.ask("solve").partition(" ")
        return Answer(winner, move or None, time.perf_counter() - start)


def gomocup_stones(moves: Sequence[str]) -> list[str]:
    """Each has its owner, 1 for the side to move. Rapfi needs that even in `SWAP2BOARD`."""
    return [
        f"{x},{y},{1 + (len(moves) - ply) % 2}"
        for ply, (x, y) in enumerate(map(coordinates, moves))
    ]


class Rapfi(Process):
    """Rapfi, over the Gomocup protocol. Its wins are claims from a pruned search."""

    def __init__(self, program: Path, game: str, **settings: int) -> None:
        super().__init__(program)
        settings |= {"rule": GOMOCUP_RULES[game], "timeout_match": 0}
        self._settings = [f"INFO {key} {value}" for key, value in settings.items()]

    def solve(self, position: Position) -> Answer:
        """Its move and its claim, with nothing remembered from earlier positions."""
        self._wait_until_idle()
        self.send(*self._settings, f"START {position.width}", "YXHASHCLEAR")
        self._wait_until_idle()
        start = time.perf_counter()
        self.send("BOARD", *gomocup_stones(position.moves), "DONE")
        winner = "unknown"
        while not (move := re.fullmatch(r"(\d+),(\d+)", line := self.receive())):
            if score := re.search(r"Eval ([+-]M)?", line):
                plies = len(position.moves)
                claims = {"+M": color_at(plies), "-M": color_at(plies + 1)}
                winner = claims.get(score[1], "unknown")
        vertex = f"{COLUMNS[int(move[1])]}{int(move[2]) + 1}"
        return Answer(winner, vertex, time.perf_counter() - start)

    def receive(self, seconds: float | None = None) -> str:
        line = super().receive(seconds)
        if line.startswith("ERROR"):
            sys.exit(f"{self.name}: {line}")
        return line

    def _wait_until_idle(self) -> None:
        """Rapfi drops what it is sent just after a move, so ask until it answers."""
        while True:
            self.send("ABOUT")
            try:
                while not self.receive(0.02).startswith("name="):
                    pass
            except queue.Empty:
                continue
            return
