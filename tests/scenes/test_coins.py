"""coins.mm: riding each coin, by all twelve intents."""
import itertools
import math
import unittest

from playing import TICK, SceneCase, actors, ahead, axis, local, minus, origin

COINS = 6
MOVE = 6 * 0.5  # in half a second
TURN = math.radians(80) * 0.5
SINE, COSINE = math.sin(TURN), math.cos(TURN)

# Where half a second of an arrow, and of its opposite, takes the coin's origin or one of its axes.
INTENTS = [
    (None, "up", "down", None, lambda sign: (0, 0, -sign * MOVE)),
    ("ctrl", "up", "down", None, lambda sign: (0, sign * MOVE, 0)),
    ("ctrl", "right", "left", None, lambda sign: (sign * MOVE, 0, 0)),
    (None, "left", "right", 2, lambda sign: (sign * SINE, 0, COSINE)),
    ("alt", "up", "down", 2, lambda sign: (0, -sign * SINE, COSINE)),
    ("alt", "right", "left", 1, lambda sign: (sign * SINE, COSINE, 0)),
]


def drawn(frame):
    return {draw["actor"]: draw for draw in frame["draws"] if draw["op"] == "coin"}


class Coins(SceneCase):
    program = "coins.mm"

    def next_coin(self):
        self.tap("c")
        return self.wait(0.5)

    def steer(self, modifier, arrow, seconds):
        for key in filter(None, (modifier, arrow)):
            self.hold(key, seconds)
        return self.wait(seconds + 2 * TICK)["camera"]

    def test_each_coin_is_its_own(self):
        before, after = self.frames([0, 0.1])
        looks = drawn(before).values()
        spins = [local(a, axis(b, 0)) + local(a, axis(b, 1))
                 for a, b in zip(actors(before, "coin"), actors(after, "coin"))]
        for values in ([origin(draw) for draw in looks], spins,
                       [[math.hypot(*axis(draw, 0))] for draw in looks]):
            self.assertEqual(len(values), COINS)
            for a, b in itertools.combinations(values, 2):
                self.assertGreater(math.dist(a, b), 0.01)
        pictures = {picture for draw in looks for picture in draw["args"][:2]}
        self.assertEqual(len(pictures), COINS + 1)  # the faces, and an edge unlike any of them
        self.assertEqual({draw["args"][2] for draw in looks}, {8})

    def test_c_rides_each_coin_in_turn_and_then_none(self):
        opening = before = self.wait(1)
        for number in range(COINS):
            frame = self.next_coin()
            pairs = list(zip(actors(before, "coin"), actors(frame, "coin")))
            still = [math.dist(a["matrix"], b["matrix"]) < 1e-5 for a, b in pairs]
            self.assertEqual(still, [i == number for i in range(COINS)])
            ridden = pairs[number][1]
            self.assert_near(frame["camera"]["matrix"], ridden["matrix"])
            self.assertEqual(set(drawn(opening)) - set(drawn(frame)), {ridden["id"]})
            before = frame
        frame = self.next_coin()
        self.assertEqual(frame["camera"], opening["camera"])
        self.assertEqual(len(drawn(frame)), COINS)

    def test_every_intent_works_in_the_coins_own_frame(self):
        self.wait(0.7)
        before = self.next_coin()["camera"]
        for modifier, arrow, opposite, which, expected in INTENTS:
            for key, sign in ((arrow, 1), (opposite, -1)):
                with self.subTest(modifier=modifier, key=key):
                    after = self.steer(modifier, key, 0.5)
                    moved = minus(origin(after), origin(before))
                    result = moved if which is None else axis(after, which)
                    self.assert_near(local(before, result), expected(sign), 1e-3)
                    before = after

    def test_a_rider_who_points_straight_down_can_get_level(self):
        self.wait(177 * TICK)  # three quarters of the first coin's roll
        self.assertLess(ahead(self.next_coin()["camera"])[1], -0.999)
        self.steer(None, "left", 68 * TICK)  # a quarter turn, which leaves it on its side
        self.assertAlmostEqual(axis(self.wait()["camera"], 1)[1], 0, delta=0.03)
        self.assert_near(axis(self.steer("alt", "left", 68 * TICK), 1), (0, 1, 0), 0.03)
        self.steer("alt", "down", 68 * TICK)
        self.assert_near(axis(self.steer("alt", "up", 68 * TICK), 1), (0, 1, 0), 0.03)

    def test_the_coin_left_behind_spins_on_from_where_it_is(self):
        self.next_coin()
        left = self.steer(None, "up", 1)
        self.tap("c")
        coin = actors(self.wait(TICK), "coin")[0]
        self.assert_near(origin(coin), origin(left))
        self.assertTrue(0.01 < math.dist(coin["matrix"], left["matrix"]) < 0.1)

    def test_the_chase_view_shows_it_roll_and_wiggle(self):
        riding = self.next_coin()
        self.tap("v")
        self.hold("up", 1)
        turns = []
        for frame in self.watch(1, 0.1):
            coin = actors(frame, "coin")[0]
            self.assertGreater(local(coin, minus(origin(frame["camera"]), origin(coin)))[2], 2)
            picture = drawn(frame)[coin["id"]]
            turns.append((local(coin, axis(picture, 0))[1], local(coin, axis(picture, 1))[2]))
        for values in zip(*turns):
            self.assertTrue(min(values) < -0.05 and max(values) > 0.05, values)
        self.tap("v")
        self.assertEqual(set(drawn(self.wait(0.1))), set(drawn(riding)))


if __name__ == "__main__":
    unittest.main()
