#!/usr/bin/env python3
"""Makes every texture and model in this folder, or only the files that are named.

    assets/make.py [-o FOLDER] [FILE...]

It needs only Python's own library. The results are committed, so a build never runs it.
"""
import argparse
from pathlib import Path

from recipes.deer import deer
from recipes.models import MODELS
from recipes.textures import TEXTURES


def main() -> None:
    recipes = {**TEXTURES, **MODELS, "deer.glb": deer}
    parser = argparse.ArgumentParser(description="Make the scenes' textures and models.")
    parser.add_argument("-o", dest="folder", type=Path, default=Path(__file__).parent)
    parser.add_argument("files", nargs="*", metavar="FILE")
    arguments = parser.parse_args()
    for name in arguments.files or recipes:
        if name not in recipes:
            parser.error(f"no recipe for {name}; there are {', '.join(recipes)}")
        (arguments.folder / name).write_bytes(recipes[name]())


if __name__ == "__main__":
    main()
