"""The triangles and bones of other people's models are where three.js puts them."""
import json
import re
import unittest

from checkers import needs_checkers, run_checker
from harness import SAMPLE_DATA, SOURCE, Case, needs_sample_data

SAMPLES = sorted((SAMPLE_DATA / "gltf").glob("*/*.gl*"))
MOST_CLIPS = 9


@needs_checkers
class AgainstThree(Case):
    def job(self, model, lines, number):
        program = self.write("in.mm", f'mesh m = "{model}"\n{lines}\ntexturedModel m\n')
        self.mm("export", program, "-o", f"{number}.stl")
        return {"model": str(model), "stl": str(self.folder / f"{number}.stl")}

    def check(self, jobs, tolerance):
        results = run_checker("assets/three_poses.js", self.write("jobs.json", json.dumps(jobs)))
        for job, result in zip(jobs, results, strict=True):
            with self.subTest(model=job["model"], clip=job.get("clip")):
                self.assertGreater(result["triangles"], 0)
                self.assertLess(result["gap"], tolerance)
        print(f"{len(jobs)} poses, within {max(result['gap'] for result in results):.1e}")

    def check_clips(self, models):
        jobs = []
        for model in models:
            listing = self.mm("dis", self.write("in.mm", f'mesh m = "{model}"')).stdout
            for clip, seconds in re.findall(r'clip (\d+) ".*", (\S+) s', listing)[:MOST_CLIPS]:
                time = float(seconds) * (0.37 + 0.07 * int(clip))
                job = self.job(model, f"useRig m\nplay {clip}, {time}", len(jobs))
                bones = [(j["name"], j["matrix"][12:15]) for j in self.trace("in.mm")[0]["joints"]]
                jobs.append({**job, "clip": int(clip), "time": time, "bones": bones})
        self.check(jobs, 1e-3)

    @needs_sample_data
    def test_at_rest(self):
        self.check([self.job(model, "", i) for i, model in enumerate(SAMPLES)], 1e-5)

    @needs_sample_data
    def test_in_their_clips(self):
        self.check_clips([*SAMPLES, SAMPLE_DATA / "mesh/AnimatedMorphCube.gltf"])

    def test_the_deer(self):
        self.check_clips([SOURCE / "assets/deer.glb"])


if __name__ == "__main__":
    unittest.main()
