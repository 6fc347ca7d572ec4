#!/usr/bin/env python3
"""Compares `final_score` with GNU Go's on finished games, by area and by territory.

Games that FOLDER lacks are played first: GNU Go at level 1 against itself, and in every third
game against our player on a tiny budget, which leaves many dead stones. Any other SGF file in
FOLDER is compared too.

Where the winners differ, GNU Go at level 10 plays the game on against itself, once with each
side first, until every dead stone is captured. The stones that survive settle the difference.
"""

import random
import shutil
import sys
from collections import Counter
from pathlib import Path

from engines import Process, Stoneproof, argument_parser, color_at, existing_file

RULES = {"area": "--chinese-rules", "territory": "--japanese-rules"}
LONGEST_GAME = 300


class GnuGo(Stoneproof):
    """GNU Go, over GTP."""

    def __init__(self, program: Path, *arguments: str) -> None:
        Process.__init__(self, program, "--mode=gtp", "--never-resign", *arguments)


def play_to_the_end(players: list[Stoneproof], told: list[Stoneproof], first: int) -> None:
    """The players take turns until two passes. One that would resign passes."""
    passes = 0
    for ply in range(first, LONGEST_GAME):
        color = color_at(ply)
        move = players[ply % len(players)].ask(f"reg_genmove {color}").lower()
        move = "pass" if move == "resign" else move
        for program in told:
            program.ask(f"play {color} {move}")
        passes = passes + 1 if move == "pass" else 0
        if passes == 2:
            return


def make_game(engine: Path, gnugo: Path, seed: int, path: Path) -> None:
    peer = GnuGo(gnugo, "--level=1", f"--seed={seed}")
    ours = Stoneproof(engine, game="go", threads=1, timelimit=0.04, seed=seed, ko="simple")
    both = [peer, ours]
    # Two random stones keep the games apart.
    opening = random.Random(seed).sample([f"{x}{y}" for x in "CDEFG" for y in range(3, 8)], 2)
    for program in both:
        for command in ("boardsize 9", "komi 6.5", f"play b {opening[0]}", f"play w {opening[1]}"):
            program.ask(command)
    players = {0: [ours, peer], 3: [peer, ours]}.get(seed % 6, [peer])
    play_to_the_end(players, both, first=0)
    ours.ask(f"printsgf {path}")
    for program in both:
        program.kill()


def stones(program: Stoneproof) -> set[tuple[str, str]]:
    return {(color, at) for color in "bw" for at in program.ask(f"list_stones {color}").split()}


def captured_in_play(gnugo: Path, path: Path, first: int) -> set[str]:
    """The stones that go when the game is played to the last capture."""
    peer = GnuGo(gnugo, "--level=10", "--chinese-rules", "--capture-all-dead", "--seed=1")
    peer.ask(f"loadsgf {path}")
    before = stones(peer)
    play_to_the_end([peer], [peer], first)
    captured = {at for _, at in before - stones(peer)}
    peer.kill()
    return captured


def judge(program: Stoneproof, path: Path) -> tuple[str, set[str]]:
    """The score and the dead stones."""
    program.ask(f"loadsgf {path}")
    return program.ask("final_score"), set(program.ask("final_status_list dead").split())


def compare(engine: Path, gnugo: Path, scoring: str, paths: list[Path]) -> Counter[str]:
    ours = Stoneproof(engine, game="go", threads=1, timelimit=10, scoring=scoring)
    peer = GnuGo(gnugo, RULES[scoring], "--seed=1")
    tally: Counter[str] = Counter()
    for path in paths:
        (score, dead), (peer_score, peer_dead) = judge(ours, path), judge(peer, path)
        tally["games"] += 1
        tally["same dead stones"] += dead == peer_dead
        tally["same margin"] += score.removesuffix(".0") == peer_score.removesuffix(".0")
        tally["same winner"] += score[0] == peer_score[0]
        if score[0] != peer_score[0]:
            disputed = dead ^ peer_dead
            ends = [captured_in_play(gnugo, path, first) & disputed for first in (0, 1)]
            sides = {"us" if end == dead & disputed else "GNU Go" for end in ends}
            verdict = f"settled for {sides.pop()}" if disputed and len(sides) == 1 else "open"
            tally[verdict] += 1
            print(f"{path.name}, {scoring}: {score}, GNU Go {peer_score}: {verdict}", flush=True)
    return tally


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path, help="where the games are kept")
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--gnugo", type=existing_file, default=shutil.which("gnugo"))
    options = parser.parse_args()
    if options.gnugo is None:
        sys.exit("gnugo is not on PATH: name it with --gnugo")
    options.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(1, options.games + 1):
        if not (path := options.folder / f"{seed:04}.sgf").exists():
            make_game(options.engine, options.gnugo, seed, path)
    # A game that came up twice counts once.
    paths = list(
        {path.read_bytes(): path for path in sorted(options.folder.glob("*.sgf"))}.values()
    )
    for scoring in RULES:
        tally = compare(options.engine, options.gnugo, scoring, paths)
        print(f"{scoring}: " + ", ".join(f"{count} {name}" for name, count in tally.items()))


if __name__ == "__main__":
    main()
