#include "formats/export/formats.h"
#include "formats/export/gltf_parts.h"

bool mm_export_glb(mm_exporter *exporter) {
    mm_output output = {0};
    mm_take take = {0};
    mm_gltf gltf = {0};
    bool saved = mm_exporter_open(exporter, exporter->options->path, &output) &&
                 mm_take_record(&take, exporter);
    if (saved) {
        mm_gltf_add_meshes(&gltf, &take, exporter);
        cJSON *scene = mm_gltf_add_nodes(&gltf, &take, exporter);
        saved = mm_gltf_save(&gltf, scene, exporter, &output);
    }
    mm_gltf_free(&gltf);
    mm_take_free(&take);
    mm_output_discard(&output);
    return saved;
}
