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


if __name__ == "__main__":
    unittest.main()
