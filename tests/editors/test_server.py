"""mm lsp, through the protocol. In a source, ‸ marks the cursor."""
import json
import os
import random
import re
import unittest
from pathlib import Path
from urllib.parse import unquote

from client import Client
from harness import MM, PROGRAMS, SOURCE, Case


def position(before):
    lines = re.split("\r\n|\r|\n", before)
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset(text, at):
    lines = text.splitlines(keepends=True) + [""]
    start = lines[at["line"]].encode("utf-16-le")[:2 * at["character"]].decode("utf-16-le")
    return sum(map(len, lines[:at["line"]])) + len(start)


def covered(text, span):
    return text[offset(text, span["start"]):offset(text, span["end"])]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset(text, edit["range"]["start"])):
        start, end = (offset(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Session(Case):
    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve()
        self.client = Client(MM, dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache")))
        self.addCleanup(lambda: self.assertEqual(self.client.stop(), 0))
        self.client.start()
        self.uri = self.uri_of("a café.mm")

    def uri_of(self, name):
        return (self.folder / name).as_uri()

    def respond(self, method, source, **params):
        self.text = source.replace("‸", "")
        self.client.set_text(self.uri, self.text)
        return self.client.ask(method, self.uri, position=position(source.split("‸")[0]), **params)

    def ask(self, method, source, **params):
        return self.respond(method, source, **params)["result"]

    def diagnostics(self, uri=None):
        self.client.request("$/nothing")
        return self.client.diagnostics[uri or self.uri]


class Diagnostics(Session):
    def test_ranges_count_utf16_units(self):
        text = '\ufeffprint "😀é {}", speeed\r\nrotate y -90\r\nconst speed = 1'
        self.client.set_text(self.uri, text)
        self.assertEqual([(covered(text, d["range"]), d["severity"]) for d in self.diagnostics()],
                         [("speeed", 1), ("-90", 2)])
        self.client.set_text(self.uri, "")
        self.assertEqual(self.diagnostics(), [])

    def test_each_fix_leaves_a_clean_program(self):
        for wrong, right in [("drawSpere 1", "drawSphere 1"), ("cosnt a = 1", "const a = 1"),
                             ("scale sinn(t)", "scale sin(t)"), ("rotate y -90", "rotate y -90deg"),
                             ("color 1, 128, 0", "color 1, 128/255, 0"),
                             ("actor a fuel\nend\nscale nearest(a).fule",
                              "actor a fuel\nend\nscale nearest(a).fuel")]:
            at = position(wrong)
            action, = self.ask("codeAction", wrong, range={"start": at, "end": at})
            self.assertEqual(edited(wrong, action["edit"]["changes"][self.uri]), right)
            self.client.set_text(self.uri, right)
            self.assertEqual(self.diagnostics(), [])

    def test_an_include_is_read_from_its_buffer_or_else_the_disk(self):
        part = self.write("parts/b.mm", "def leg\n  oops\nend").as_uri()
        self.client.set_text(self.uri, 'include "parts/b.mm"\nleg')
        self.assertEqual((self.diagnostics(), len(self.diagnostics(part))), ([], 1))
        self.client.set_text(part, "def arm\nend")
        self.assertEqual(self.diagnostics(part), [])
        self.assertIn("'leg'", self.diagnostics()[0]["message"])
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": part}})
        self.assertEqual((self.diagnostics(), len(self.diagnostics(part))), ([], 1))

    def test_a_part_knows_the_names_of_the_file_that_includes_it(self):
        self.write("main.mm", 'const size = 1\ninclude "parts/b.mm"')
        part = self.write("parts/b.mm", "").as_uri()
        self.client.set_text(part, "drawSphere size")
        self.assertEqual(self.diagnostics(part), [])

    def test_a_note_goes_with_its_error(self):
        self.client.set_text(self.uri, "var a\nvar a")
        error, = self.diagnostics()
        self.assertEqual(error["relatedInformation"][0]["location"]["range"]["start"]["line"], 0)

    def test_an_asset_is_looked_for_but_not_decoded(self):
        self.write("a.png", "no picture")
        os.mkfifo(self.folder / "pipe.mm")
        self.client.set_text(self.uri, 'coin "a.png", "b.png"\ninclude "pipe.mm"')
        self.assertEqual([d["range"]["start"] for d in self.diagnostics()],
                         [{"line": 0, "character": 14}, {"line": 1, "character": 8}])

    def test_the_programs_have_none(self):
        for path in PROGRAMS.glob("**/*.mm"):
            self.client.set_text(path.as_uri(), path.read_text())
            self.assertEqual(self.diagnostics(path.as_uri()), [], path)
            self.client.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})


class Writing(Session):
    def test_completion_knows_where_it_is(self):
        self.write("parts/b.mm", "")
        for name in "skin.png", "skin.obj", "walk.bvh":
            self.write(name, "")
        defs = "def paint\n  color 1,1,1\nend\ndef move\n  translate x 1\nend\n"
        for source, offered, absent in [
                ("dr‸", "drawBox def push", "despawn sin end face body"),
                (defs + "on tick\n  ‸\nend", "move despawn set end", "drawBox paint def else"),
                ("on tick\n  step\nend\ndef step\n  ‸", "set", "drawBox"),
                ("mesh m\n  ‸\nend", "face rotate", "drawBox"),
                ("mesh\n  ‸\nend", "face color let", "shot"), ("sh‸", "shot surface reach", ""),
                ("let a = 1\nsurface 2, 2 as u, v\n  scale ‸", "a u v size", ""),
                ("surface 2, 2 ‸", "as", "t"), ("surface 2, 2 as u, ‸", "", "t"),
                ("const a[] = 1\nconst b = 1\nscale size(‸", "a", "b"),
                ("actor a\n  ‸\nend", "on body state", "push"),
                ("actor a\n  on ‸\nend", "draw collide", "sin"),
                ("if t\n  e‸\nend", "else end", "def"),
                ("var v = 1\nconst c = ‸", "sin pi", "t v push"),
                ("let a = 1\nif t\n  let b = 1\nelse\n  repeat 2 as i\n    scale 2*‸",
                 "a i t", "b"),
                ("let a = 1\ndef f side\n  scale s‸\nend", "side", "a"),
                ("func f(a, b) = a + ‸", "a b", ""),
                ("rotate ‸", "x y z t", "push"), ("scale here.‸", "x", "vx"),
                ("actor a hp\nend\nactor b\n  state mp = 1\n  on tick\n    set self.‸",
                 "mp vx", "hp"),
                ("state s = 0\nvar v\non tick\n  set ‸", "s", "v sin"),
                ("actor ant\nend\nvar v\nscale count(‸)", "ant", "v"),
                ("actor ant\nend\non start\n  spawn ‸", "ant", "t"),
                ('texture a = "skin.png"\nconst b = 1\nuseTexture ‸', "a none", "b sin"),
                ('if key("‸', "space w mouse1", "sin"), ('if pressed("sp‸")', "space", ""),
                ('include "‸"', "std/moves.mm parts", "skin.png"),
                ('include "parts/‸', "parts/b.mm", "std/moves.mm"), ('coin "‸', "skin.png", ""),
                ('include "std/moves.mm"\n‸', "turnLeft", ""), ("track a ‸", "smooth loop", "t"),
                ("if key(‸", '"space"', "t"), ("if t\nelse ‸", "if", "t"),
                ('mesh m = "‸', "skin.obj", "skin.png"), ('texturedModel "‸', "skin.obj", ""),
                ('mesh m = "skin.obj", "‸', "culled", "skin.obj"),
                ('mesh m = "skin.obj"\nclip c = m, "‸', "walk.bvh", "skin.obj"),
                ('mesh m = "skin.obj"\nclip c = m, "walk.bvh", "‸', "", "walk.bvh"),
                ('include "parts\\‸', "parts\\b.mm", ""), ("duration ‸", "pi", "t"),
                ("actor a\n  body ‸", "pi", ""), ("track a every ‸", "pi", "loop"),
                ("if t\nend ‸", "", "t"), ("actor a\nend\nscale is(‸", "none", "a"),
                ("push # dr‸", "", "drawBox t"), ("const si‸", "", "sin"), ("scale 1‸", "", "t")]:
            labels = [item["label"] for item in self.ask("completion", source)["items"]]
            self.assertEqual(len(labels), len(set(labels)), source)
            self.assertEqual(set(offered.split()) - set(labels), set(), source)
            self.assertEqual(set(absent.split()) & set(labels), set(), source)

    def test_completion_has_the_names_inside_a_model(self):
        self.write("arm.gltf", (SOURCE / "tests/format/version2/arm.gltf").read_text())
        self.write("bad.gltf", "{")
        meshes = 'mesh arm = "arm.gltf"\nmesh bad = "bad.gltf"\nmesh gone = ""\n'
        bones, clips = "shoulder elbow hand", "lift hop ease"
        for source, offered in [
                ('useRig arm\nplay "‸', clips), ('useRig arm\nplay 0, t, 1, "e‸"', bones),
                ('useRig arm\ntrack k\n0.5, 1\nend\nplay "‸', clips),
                ('useRig arm\nmorph "‸', "curl"), ('useRig arm\nmoveBone "‸"\nend', bones),
                ('useRig arm\nreachBone "‸', bones), ('useRig arm\nuseRig bad\natBone "‸', ""),
                ('useRig bad\nscale seconds(arm, "‸', clips), ('useRig arm\njoint "‸', ""),
                ('def f m\n  useRig m\n  atBone "‸"\nend', bones), ('atBone "‸', bones)]:
            items = self.ask("completion", meshes + source)["items"]
            self.assertEqual([item["label"] for item in items], offered.split(), source)

    def test_a_clip_is_checked_without_being_fitted(self):
        self.write("arm.gltf", "")
        source = 'mesh m = "arm.gltf"\nclip walk = m, "arm.gltf"\nuseRig m\nplay wa‸lk, t'
        self.assertIn("clip walk", self.ask("hover", source)["contents"]["value"])

    def test_signatures(self):
        for source, label, operand in [
                ("drawCone 1, ‸", "drawCone R, H", "H"), ("rotate y ‸", "rotate AXIS A", "A"),
                ("rotate 0, ‸1, 0, t", "rotate AX,AY,AZ, A", "AY"),
                ("scale clamp(min(1, 2), (3 + ‸", "clamp(V, LO, HI)", "LO"),
                ("scale sin(t), ‸", "scale SX,SY,SZ", "SY"),
                ('print "{}", 1, 2, ‸', 'print "TEXT"[, VALUE...]', "VALUE..."),
                ("def é côté, b\nend\né 1,\n  ‸2", "é côté, b", "b"),
                ("actor a b, c\nend\non start\n  spawn a 1, ‸", "spawn a b, c", "c"),
                ("param p = 1, ‸", "param NAME = DEFAULT, MIN, MAX", "MIN")]:
            result = self.ask("signatureHelp", source)
            signature = result["signatures"][result["activeSignature"]]
            start, end = signature["parameters"][result["activeParameter"]]["label"]
            self.assertEqual((signature["label"], signature["label"][start:end]), (label, operand))

    def test_formatting(self):
        for end in "\n", "\r\n":
            edits = self.ask("formatting", f'push{end}print  "😀"{end}pop')
            self.assertEqual(edited(self.text, edits), f'push{end}  print "😀"{end}pop{end}')
        self.assertIsNone(self.ask("formatting", "push\n scale (\npop"))


class Reading(Session):
    def test_hover(self):
        moved = "translate x 1\npush\n  rotate y 90deg\n  translate x 2\n"
        for source, *parts in [
                ("scale co‸s(t)", "cos(A)", "cosine"),
                ("# Far.\n# Away.\ndef go a\n  translate z a\nend\ng‸o 3", "def go a",
                 "Far.\nAway.", "(0, 0, 0) before the call, and (0, 0, 3) after"),
                ("const a = 2*3 # six\nscale ‸a", "# 6", "six"),
                (moved + "  draw‸Sphere 1\npop", "Stack depth: 1.", "t = 0: (1, 0, -2)."),
                (moved + "p‸op", "Closes the push of line 2.", "Stack depth: 0.", "(1, 0, 0)"),
                ("repeat 3\n  trans‸late y 1\nend", "(0, 1, 0), the first of 3 times"),
                ("if t > 1\n  push\n    sc‸ale 2\n  pop\nend", "depth: 1.",
                 "no part of the drawing"),
                ("push\n  sc‸ale 2\n  oops\npop", "depth: 1.", "no errors"),
                ("func f(a, b) = a\nterrain g = f, 9, 9\ntrans‸late y height(g, 2, 0)",
                 "(0, 2, 0)"),
                ("repeat 1e8\n  scale 1\nend\ndraw‸Sphere 1", "not known"),
                ("let s = 0\nrep‸eat 9\n  set s = s + 1\nend", "line 3 sets a local"),
                ("sur‸face 9, 9 as u, v\n  translate u, v, 0\nend", "a grid", "Runs in lanes"),
                ("on tick\n  rep‸eat 9\n  end\nend", "only a loop that is drawn"),
                ("def f\n  scale 2\nend\nrep‸eat 9\n  f\nend", "'f' on line 5"),
                ("def f\n  trans‸late x 1\nend\nf\nf\nrepeat 1e8\n  scale 1\nend", "at least 2"),
                ("actor a\n  on collide\n    despawn ot‸her\n  end\nend", "other"),
                ("actor a\n  state hp = 1 # left\n  on tick\n    scale h‸p\n  end\nend", "left"),
                ("rep‸eat 9\n  drawSphere 1\nend", "Runs in lanes"),
                ("rep‸eat 9\n  rotate y 1\nend", "Does not run in lanes: 'rotate' on line 2")]:
            text = self.ask("hover", source)["contents"]["value"]
            for part in parts:
                self.assertIn(part, text)

    def test_a_comment_is_not_markdown(self):
        client = Client(MM)
        client.start({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
        client.set_text("untitled:1", "const a = 1 # ![x](y)")
        hover = client.ask("hover", "untitled:1", position=position("const a"))["result"]
        self.assertIn(r"!\[x\](y)", hover["contents"]["value"])
        client.stop()

    def test_definition_in_the_library(self):
        place, = self.ask("definition", 'include "std/moves.mm"\nturn‸Left 1')
        text = Path(unquote(place["uri"].removeprefix("file://"))).read_text()
        self.assertEqual(text, (PROGRAMS / "std/moves.mm").read_text())
        self.assertEqual(covered(text, place["range"]), "turnLeft")

    def test_references_follow_scopes_and_namespaces(self):
        source = ("const a = 1\ndef a a\n  scale a\nend\nrepeat a as a\n  a a\nend\n"
                  "let a = a\nscale a +\n")
        for cursor, lines in [(6, [0, 4, 7]), (16, [1, 5]), (18, [1, 2]), (46, [4, 5]),
                              (len(source) - 4, [7, 8])]:
            places = self.ask("references", source[:cursor] + "‸" + source[cursor:])
            self.assertEqual([place["range"]["start"]["line"] for place in places], lines)

    def test_rename_reaches_every_file(self):
        part = self.write("part.mm", "actor ant hp\n  on draw\n    scale hp\n  end\nend")
        other = self.write("other.mm", 'include "part.mm"\nscale nearest(ant).hp')
        changes = self.ask("rename", 'include "part.mm"\nconst hp = 1\nscale nearest(ant).h‸p + hp',
                           newName="life")["changes"]
        self.assertEqual(edited(self.text, changes[self.uri]), self.text.replace(".hp", ".life"))
        for path in part, other:
            self.assertEqual(edited(path.read_text(), changes[path.as_uri()]),
                             path.read_text().replace("hp", "life"))

    def test_rename_never_changes_the_meaning(self):
        for source, name in [
                ("scale si‸n(t)", "b"), ('include "std/moves.mm"\nmove‸Up 1', "b"),
                ("var ‸a", "x"), ("var ‸a", "2b"), ("def ‸a\nend", "repeat"),
                ("var ‸a\nvar b", "b"), ("var ‸a\nscale t", "t"),
                ("var ‸a\nlet b = 1\nscale a", "b"),
                ("var b\nlet ‸a = 1\nscale b", "b"), ("def f ‸a, b\nend", "b"),
                ("actor k ‸a\nend", "vx"), ("def ‸a\nend\nshot 1\nend", "shot")]:
            self.assertIn("error", self.respond("rename", source, newName=name), source)
        edits = self.ask("rename", "def f ‸a\n  scale a\nend\ndef g b\nend", newName="b")
        self.assertEqual(len(edits["changes"][self.uri]), 2)

    def test_outline_and_folds(self):
        source = ("# a\n# b\nconst c = 1\nactor ant\n  state hp = 1\n  on draw\n    push\n"
                  "      if t\n        scale 1\n      else\n        scale 2\n      end\n    pop\n"
                  "  end\nend\ndef unended\n  scale 1\n")
        self.assertEqual([(s["name"], [child["name"] for child in s.get("children", [])])
                          for s in self.ask("documentSymbol", source)],
                         [("c", []), ("ant", ["hp", "on draw"]), ("unended", [])])
        folds = sorted((f["startLine"], f["endLine"]) for f in self.ask("foldingRange", source))
        self.assertEqual(folds, [(0, 1), (3, 13), (5, 12), (6, 11), (7, 8), (9, 10), (15, 16)])

    def test_colours(self):
        colours = self.ask("documentColor", 'include "std/materials.mm"\ncolor 1, 51/255, 0, 0.5\n'
                           "sky 0,0,1, 1,1,1\nmatte 0, 1, 0\ncolor t, 1, 1\ntranslate 1, 1, 1")
        self.assertEqual([(covered(self.text, c["range"]), *c["color"].values()) for c in colours],
                         [("1, 51/255, 0, 0.5", 1, 0.2, 0, 0.5), ("0,0,1", 0, 0, 1, 1),
                          ("1,1,1", 1, 1, 1, 1), ("0, 1, 0", 0, 1, 0, 1)])
        chosen = {"red": 1 / 3, "green": 0, "blue": 1, "alpha": 0.5}
        self.assertEqual([self.ask("colorPresentation", self.text, color=chosen,
                                   range=c["range"])[0]["label"] for c in colours[:2]],
                         ["0.333, 0, 1, 0.5", "0.333,0,1"])


class AnyMessage(Session):
    def test_faulty_messages_get_errors(self):
        for body, code in [(b"{", -32700), (b"", -32700), (b"\xff\0", -32700),
                           (b"[" * 99999, -32700), (b"[]", -32600), (b'{"id":1}', -32600),
                           (b'{"id":1,"method":"a"}', -32601),
                           (b'{"id":1,"method":"textDocument/hover","params":3}', -32602)]:
            self.client.send_bytes(body)
            self.assertEqual(self.client.receive()["error"]["code"], code, body[:40])
        self.client.input.write(b"junk\r\n\r\nContent-Length: -1\r\n\r\n")

    def test_any_value_may_stand_anywhere(self):
        chance = random.Random(1)
        values = [None, -1, 1e300, 0.5, "", "file://", "file:///%", "\0", [], [1], {}, True,
                  self.uri]

        def spoil(value):
            if chance.random() < 0.12:
                return chance.choice(values)
            return {k: spoil(v) for k, v in value.items()} if isinstance(value, dict) else value

        at = {"line": 1, "character": 7}
        text = "const a = 1\ncolor a, 1, 1"
        params = {"textDocument": {"uri": self.uri, "text": text, "version": 1}, "position": at,
                  "range": {"start": at, "end": at}, "newName": "b", "color": {"red": 1},
                  "contentChanges": [{"text": text}]}
        for _ in range(1500):
            self.client.notify("textDocument/did" + chance.choice(["Open", "Change", "Close"]),
                               spoil(params))
            response = self.client.request("textDocument/" + chance.choice(
                "completion signatureHelp hover definition references prepareRename rename "
                "documentSymbol foldingRange formatting documentColor colorPresentation "
                "codeAction".split()), spoil(params))
            self.assertTrue(("result" in response) != ("error" in response), json.dumps(response))


if __name__ == "__main__":
    unittest.main()
