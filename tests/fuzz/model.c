/* OBJ, STL, PLY and glTF. An input's first byte says which, and it can name no other file. */
#include "formats/import/import.h"
#include "tests/fuzz/fuzz.h"

static const char *name_for(const uint8_t *bytes, size_t size) {
    const int first = size > 0 ? bytes[0] : 0;
    return first == '{' || first == 'g' ? "/m.gltf"
           : first == 'p'               ? "/m.ply"
           : first == '#'               ? "/m.obj"
                                        : "/m.stl";
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mm_report report = {0};
    mm_program *program = fuzz_assemble("", 0, &report);
    mm_file_set files = {0};
    const char *name = name_for(bytes, size);
    fuzz_require(program && mm_file_set_put(&files, name, bytes, size), "there is memory", "");
    const mm_file_host host = mm_file_set_host(&files);
    const mm_limits limits = fuzz_limits();
    mm_asset_budget budget = {.limits = &limits};
    const mm_importer importer = {.program = program,
                                  .budget = &budget,
                                  .report = &report,
                                  .files = &host,
                                  .poses_meshes = size % 2 == 0};
    mm_mesh mesh;
    const bool imported = mm_import_mesh(&importer, name, (mm_location){0}, &mesh);
    fuzz_require_reported(imported, &report);
    mesh.name = "m";
    if (imported && program) {
        const bool sound =
            mm_array_push(&program->meshes, mesh) && mm_program_verify(program, name, &report);
        fuzz_require(sound, "an imported mesh passes the verifier", mm_report_text(&report));
    }
    mm_file_set_free(&files);
    mm_program_free(program);
    mm_buffer_free(&report.text);
    return 0;
}
