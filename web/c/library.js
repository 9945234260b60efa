// What the C code calls in its worker. emcc links this in.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  web_tell_progress: function (share) {
    Module["onProgress"](share);
  },
});
