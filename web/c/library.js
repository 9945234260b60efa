// What the C code calls in its worker: the `host` of web/src/worker/wasm.ts. emcc links this in.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  web_tell_progress: function (share) {
    Module["host"].tellProgress(share);
  },
  web_measure_line: function (text, size, em) {
    return Module["host"].measureLine(text, size, em);
  },
  web_draw_line: function (text, size, em, x, baseline, cover, width, height) {
    Module["host"].drawLine(text, size, em, x, baseline, cover, width, height);
  },
});
