/** The worker film.js: the studio's module again, drawing for an encoder instead of the screen. */
import { EngineFailure } from "../engine/failure";
import type { FilmApi } from "../engine/protocol";
import type { Footage } from "../exports/footage";
import { encodeGif } from "../exports/gif";
import { encodeMp4 } from "../exports/mp4";
import { encodePng } from "../exports/png";
import { Graphics } from "./graphics";
import { openScene, programFailure } from "./scene";
import { reportProgress, serve } from "./serve";
import { Wasm, withoutRange } from "./wasm";

const ENCODERS = { png: encodePng, gif: encodeGif, mp4: encodeMp4 };

serve<FilmApi>(async (binary) => {
  const wasm = await Wasm.start(binary);
  const graphics = new Graphics(wasm);
  return {
    async film(scene, request) {
      const { width, height } = request;
      const { start, duration, fps } =
        request.format === "png" ? { start: scene.time, duration: 0, fps: 1 } : request;
      openScene(wasm, scene);
      if (scene.view) wasm.call("web_view_film", Uint8Array.from(scene.view));
      else wasm.call("web_frame_film", duration);
      const size = 4 * width * height;
      const pixels = wasm.allocate(size);

      const footage: Footage = {
        width,
        height,
        fps,
        count: Math.max(1, Math.round(duration * fps)),
        async frame(index) {
          const time = start + index / fps;
          if (
            !(await graphics.draw(() => wasm.call("web_draw_film", time, width, height, pixels)))
          ) {
            throw programFailure(wasm);
          }
          if (graphics.isLost)
            throw new EngineFailure(
              "context-lost",
              "The browser reset its graphics. Export again.",
            );
          if (graphics.lacksFont)
            throw new EngineFailure("download", "The font could not be loaded.");
          return wasm.view(pixels, size).slice();
        },
        reportProgress,
      };
      const file = await ENCODERS[request.format](footage);
      return { file, warnings: wasm.takeMessages().slice(0, 1).map(withoutRange) };
    },
  };
});
