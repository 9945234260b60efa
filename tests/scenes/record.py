"""Plays the games again and rewrites their goldens, after a change to their rules.

    cmake --build BUILD --target record_goldens

`mm test --update` keeps a golden's input, which under new rules may no longer win.
"""
import contextlib

from harness import PROGRAMS
from test_aurua import Aurua
from test_cat import Cat
from test_coins import COINS, INTENTS, Coins


@contextlib.contextmanager
def recording(scene, golden):
    """Gives a game, and a list for the frames that the golden is to hold."""
    game, frames = scene(), []
    game.setUp()
    yield game, frames
    game.mm("test", "--update", PROGRAMS / golden, "--input", game.write("keys.txt", game.script()),
            "--time", ",".join(f"{frame['time'] + 0.001:.3f}" for frame in frames))
    game.doCleanups()


def main():
    with recording(Coins, "coins.golden") as (game, frames):
        game.next_coin()
        for modifier, arrow, opposite, *_ in INTENTS:
            game.steer(modifier, arrow, 0.5)
            game.steer(modifier, opposite, 0.2)
        frames.append(game.wait())
        game.tap("v")
        frames.append(game.next_coin())
        frames.append([game.next_coin() for _ in range(COINS - 1)][-1])

    with recording(Cat, "cat.golden") as (game, frames):
        chase = game.hunt()
        frames += [next(frame for frame in chase if frame["state"]["caught"]), chase[-1]]

    with recording(Aurua, "aurua.win.golden") as (game, frames):
        game.fight()
        frames.append(game.wait(2))

    with recording(Aurua, "aurua.lose.golden") as (game, frames):
        game.tap("m")
        frames.append(next(frame for frame in game.watch(120, 2) if frame["state"]["outcome"]))


if __name__ == "__main__":
    main()
