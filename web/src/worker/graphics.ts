/** A worker's WebGL2 context, which is on no screen, with the renderer in it. */
import { EngineFailure } from "../engine/failure";
import { askForFile, wakePage } from "./serve";
import type { Wasm } from "./wasm";

/** web_drawn, of web/c/canvas.h. */
const NOT_DRAWN = 0;
const LACKED_FONT = 2;

/** The renderer has depth and samples of its own. */
const ATTRIBUTES = { antialias: false, depth: false, alpha: false };

const NO_WEBGL2 =
  "This browser gives no WebGL2, which is needed to draw. Turn on its hardware acceleration, or try a recent Chrome, Firefox or Safari.";

/** WebGL's own finish() does not wait for the drawing to be done. Reading a pixel does. */
function waitFor(gl: WebGL2RenderingContext): void {
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
}

export class Graphics {
  /** Text is being left out, since the page could not load the font. */
  lacksFont = false;
  #gl: WebGL2RenderingContext;

  constructor(private readonly wasm: Wasm) {
    this.#gl = this.#open();
  }

  get canvas(): OffscreenCanvas {
    return this.#gl.canvas as OffscreenCanvas;
  }

  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  /** Takes a new context in place of a lost one. */
  reopen(): void {
    this.wasm.call("web_close_renderer");
    this.#gl = this.#open();
  }

  /** Runs a C function that draws, again with the font if it lacked that. False if it drew nothing. */
  async draw(attempt: (isAgain: boolean) => number): Promise<boolean> {
    // WebGL clears a canvas late, and Chromium would do so after a picture that was only copied in.
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, null);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
    let drawn = attempt(false);
    if (drawn === LACKED_FONT && !this.lacksFont) {
      const font = await askForFile("font.ttf");
      this.lacksFont = !font || font.byteLength === 0;
      if (font && !this.lacksFont) {
        this.wasm.call("web_set_font", this.wasm.copyIn(new Uint8Array(font)));
        drawn = attempt(true);
      }
    }
    return drawn !== NOT_DRAWN;
  }

  finish(): void {
    this.#gl.finish();
  }

  #open(): WebGL2RenderingContext {
    const canvas = typeof OffscreenCanvas === "undefined" ? null : new OffscreenCanvas(1, 1);
    const gl = canvas?.getContext("webgl2", ATTRIBUTES);
    if (!canvas || !gl) throw new EngineFailure("no-webgl2", NO_WEBGL2);
    canvas.addEventListener("webglcontextlost", wakePage);
    gl.finish = () => waitFor(gl);
    const library = this.wasm.gl;
    library.makeContextCurrent(
      library.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: true }),
    );
    if (!this.wasm.call("web_open_renderer")) {
      const causes = this.wasm.takeMessages().map((message) => message.text);
      throw new EngineFailure(
        "no-webgl2",
        `This browser's WebGL2 will not do: ${causes.join("; ")}`,
      );
    }
    return gl;
  }
}
