/** The worker converter.js. */
import type { ConverterApi } from "../engine/protocol";
import { ProjectCopy } from "./project";
import { openScene, programFailure } from "./scene";
import { serve } from "./serve";
import { Wasm, withoutRange } from "./wasm";

serve<ConverterApi>(async (binary) => {
  const wasm = await Wasm.start(binary);
  const project = new ProjectCopy(wasm);
  return {
    assemble(change) {
      project.apply(change);
      return project.assemble();
    },
    importCapture(name, bytes, { scale = 1, zIsUp = false }) {
      const file = wasm.file("web_import_capture", name, bytes, bytes.length, scale, zIsUp);
      return {
        text: file && new TextDecoder().decode(file),
        messages: wasm.takeMessages().map(withoutRange),
      };
    },
    exportGlb(scene, { start, duration, fps }) {
      openScene(wasm, scene);
      const bytes = wasm.file("web_export_glb", start, duration, fps);
      if (!bytes) throw programFailure(wasm);
      const file = new Blob([bytes], { type: "model/gltf-binary" });
      return { file, warnings: wasm.takeMessages().map(withoutRange) };
    },
  };
});
