"""Every scene matches its goldens, and those of the games reach their endings."""
import unittest

from harness import PROGRAMS, Case


class Goldens(Case):
    def test_every_scene_has_a_golden_and_matches_it(self):
        self.assertEqual({path.name.split(".")[0] for path in PROGRAMS.glob("*.golden")},
                         {path.stem for path in PROGRAMS.glob("*.mm")})
        self.mm("test", PROGRAMS)

    def test_no_scene_has_a_warning(self):
        self.assertEqual(self.mm("check", *PROGRAMS.rglob("*.mm")).stderr, "")

    def test_the_games_are_played_to_their_ends(self):
        for golden, ending in (("aurua.win", "You win!"), ("aurua.lose", "You lose"),
                               ("cat", "All mice caught!"), ("coins", "Press c to ride a coin")):
            self.assertTrue(ending in (PROGRAMS / f"{golden}.golden").read_text(),
                            f"{golden}.golden stops short: see record.py")

    def test_the_arrows_do_what_the_letters_do(self):
        def played(game, keys):
            events = "".join(f"{i / 2} down {key}\n{i / 2 + 0.2 + i / 20} up {key}\n"
                             for i, key in enumerate(keys))
            return self.trace(PROGRAMS / game, "--input", self.write("keys.txt", events),
                              "--time", "2")[0]["actors"]

        for game in ("cat.mm", "aurua.mm"):
            by_arrows = played(game, ["up", "left", "down", "right"])
            self.assertEqual(by_arrows, played(game, "wasd"))
            self.assertNotEqual(by_arrows, played(game, ""))


if __name__ == "__main__":
    unittest.main()
