/* Stands in for formats/import in the studio's module, which is downloaded first. A program that
 * names a texture or a model fails here, and the page gives it to the converter instead. */
#include "formats/import/import.h"
#include "web/c/bridge.h"

/* Whether an assembly has wanted a reader since this was last asked. */
WEB_EXPORT bool web_wanted_readers(void);

static bool was_wanted;

bool web_wanted_readers(void) {
    const bool answer = was_wanted;
    was_wanted = false;
    return answer;
}

static bool refuse(const mm_importer *importer, const char *path, mm_location where) {
    was_wanted = true;
    return mm_report_at(importer->report, MM_SEVERITY_ERROR, where, "no reader is loaded for '%s'",
                        path);
}

bool mm_import_texture(const mm_importer *importer, const char *path, mm_location where,
                       mm_texture *texture) {
    (void)texture;
    return refuse(importer, path, where);
}

bool mm_import_mesh(const mm_importer *importer, const char *path, mm_location where,
                    mm_mesh *mesh) {
    (void)mesh;
    return refuse(importer, path, where);
}

bool mm_import_clip(const mm_importer *importer, const char *path, mm_location where,
                    const mm_clip_request *request, mm_rig *rig) {
    (void)request, (void)rig;
    return refuse(importer, path, where);
}

/* Only completion asks for this, and then offers no names of bones or clips. */
mm_rig *mm_import_rig(const mm_importer *importer, const char *path, mm_location where) {
    (void)importer, (void)path, (void)where;
    return NULL;
}
