/* Other programs' files: motion capture in, and glTF out. */
#include "formats/export/export.h"
#include "formats/files/file.h"
#include "formats/import/bvh.h"
#include "web/c/scene.h"

/* Each replies with the new file, or gives false, with a message. */
WEB_EXPORT bool web_import_capture(const char *name, const void *bytes, size_t size, double scale,
                                   bool z_is_up);
WEB_EXPORT bool web_export_glb(double start, double duration, double fps);

/* The worker's: see library.js. */
void web_tell_progress(double share);

bool web_import_capture(const char *name, const void *bytes, size_t size, double scale,
                        bool z_is_up) {
    if (!(scale >= MM_BVH_LEAST_SCALE && scale <= MM_BVH_MOST_SCALE)) {
        return mm_report_error(web_report(), name, "the scale must be from 1e-9 to 1e9");
    }
    const mm_bvh_options options = {.scale = scale, .z_is_up = z_is_up};
    return mm_bvh_convert(bytes, size, name, &options, web_reply(), web_report());
}

static bool tell_progress(size_t done, size_t total, void *user) {
    (void)user;
    web_tell_progress(total > 0 ? (double)done / (double)total : 0);
    return true;
}

/* The file passes through emscripten's file system, which is only memory. */
bool web_export_glb(double start, double duration, double fps) {
    const mm_export_options options = {.path = "scene.glb",
                                       .format = MM_EXPORT_GLB,
                                       .time = start,
                                       .fps = fps,
                                       .duration = duration,
                                       .progress = {.step = tell_progress}};
    return mm_export(web_scene(), &options, web_report()) &&
           mm_file_load(options.path, NULL, MM_LIMIT_ASSETS, (mm_location){0}, web_reply(),
                        web_report());
}
