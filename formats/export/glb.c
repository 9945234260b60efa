#include "formats/export/formats.h"
#include "formats/export/gltf_parts.h"

bool mm_export_glb(mm_exporter *exporter) {
    mm_output output = {0};
    mm_baked_animation baked = {0};
    mm_gltf gltf = {0};
    bool saved = mm_exporter_open(exporter, exporter->options->path, &output) &&
                 mm_bake_animation(&baked, exporter);
    if (saved) {
        mm_gltf_add_meshes(&gltf, &baked, exporter);
        cJSON *scene = mm_gltf_add_nodes(&gltf, &baked, exporter);
        saved = mm_gltf_save(&gltf, scene, exporter, &output);
    }
    mm_gltf_free(&gltf);
    mm_baked_animation_free(&baked);
    mm_output_discard(&output);
    return saved;
}
