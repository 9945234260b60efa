"""A crowd of one character, with two clips blended, as far as its skinning matrices.

Each time is the least of 60 frames, on one thread. Ours also records every bone as a joint of the
frame. The fox of glTF's sample models is measured too, if MM_SAMPLE_DATA has gltf/Fox/Fox.glb.
"""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOX = Path(os.environ.get("MM_SAMPLE_DATA", "")).resolve() / "gltf/Fox/Fox.glb"
MODELS = [(HERE.parents[2] / "assets/deer.glb", "walk", "run"), (FOX, "Walk", "Run")]
CROWD = """mesh m = "{model}"
repeat {count} as i
  push
    translate x i
    useRig m
    play "{first}", t + 0.618*i
    play "{second}", t + 0.618*i, 0.4
    texturedModel m
  pop
end
"""


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def main() -> None:
    mm = Path(sys.argv[1]) / "mm"
    print("| figures | bones | ms | ns a bone | three.js, ms | times as fast |")
    print("|---|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "crowd.mm"
        for model, first, second in (row for row in MODELS if row[0].exists()):
            for count in (100, 1000):
                program.write_text(CROWD.format(model=model, count=count, first=first,
                                                second=second))
                bones = output(mm, "dis", program).count(" bone ")
                ours = json.loads(output(mm, "bench", program, "--json", "--frames", 60,
                                         "--threads", 1))["ms_min"]
                theirs = float(output("node", HERE / "mixer.js", model, count, first, second))
                print(f"| {count:,} of `{model.name}` | {bones} | {ours:.3f} | "
                      f"{1e6 * ours / count / bones:.0f} | {theirs:.1f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
