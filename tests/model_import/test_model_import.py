"""`mm import` of a model shows the lines that play it."""
import base64
import json
import struct
import unittest

from harness import Case


def model(*clips):
    """A triangle, which each clip moves 4 along x in 2 seconds."""
    data = struct.pack("<17f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 4, 0, 0)
    accessors = [{"bufferView": 0, "byteOffset": start, "componentType": 5126, "count": count,
                  "type": kind} for start, count, kind in
                 ((0, 3, "VEC3"), (36, 2, "SCALAR"), (44, 2, "VEC3"))]
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "accessors": accessors,
        "nodes": [{"name": "body", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
        "animations": [{"name": name, "samplers": [{"input": 1, "output": 2}], "channels": [
            {"sampler": 0, "target": {"node": 0, "path": "translation"}}]} for name in clips]})


class Models(Case):
    def assertPlays(self, program):
        body, = self.trace(self.write("a.mm", program), "--time", "0.5")[0]["joints"]
        self.assertEqual(body["matrix"][12:15], [1, 0, 0])

    def test_the_first_clip_plays_and_the_others_are_comments(self):
        self.write("in/a.gltf", model("Walk", "Run"))
        shown = self.mm("import", "in/a.gltf").stdout
        self.assertEqual(shown, 'mesh model = "in/a.gltf"\n\nduration seconds(model, "Walk")\n'
                         'useRig model\nplay "Walk", t\n# play "Run", t\ntexturedModel model\n')
        self.assertPlays(shown)

    def test_any_name_of_a_clip_serves_and_is_never_code(self):
        self.write("a.gltf", model('a", 9 # {}', "b\ndrawSphere 1", "same", "same"))
        shown = self.mm("import", "a.gltf").stdout
        self.assertIn('# play 1, t\n# play "same", t\n# play 3, t\n', shown)
        self.assertPlays(shown.replace("# play", "play"))

    def test_a_model_with_no_clips_is_only_drawn(self):
        self.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        (self.folder / "out").mkdir()
        self.mm("import", "a.obj", "-o", "out/a.mm", "--name", "my")
        self.assertIn('"../a.obj"\n\ntexturedModel my_model\n',
                      (self.folder / "out/a.mm").read_text())
        self.assertEqual(len(self.trace("out/a.mm")[0]["draws"]), 1)
        self.assertEqual(self.mm("import", "a.obj", "--no-call").stdout, 'mesh model = "a.obj"\n')

    def test_a_model_that_does_not_load_shows_nothing(self):
        self.write("a.glb", "glTF")
        done = self.mm("import", "a.glb", status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("a.glb", done.stderr)


if __name__ == "__main__":
    unittest.main()
