/* OBJ with its MTL, STL, PLY, glTF, and BVH as a clip. An input's first byte says which. It is read
 * by small programs that then draw it, pose it, or fit its motion to a rig. */
#include "grammar/assembler.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

#define POSE "useRig m\nplay 0, t\nplay 0, 0.7, 0.5, 0\nreachBone 2, 1,1,0\ntexturedModel m\n"

/* Each program is tried only if the one before it assembles. */
static const struct {
    const char *first_bytes; /* "" for any other */
    const char *path;
    const char *programs[4];
} formats[] = {
    {"{g",
     "m.gltf",
     {"mesh m = \"m.gltf\", \"culled\"\ntexturedModel m",
      "mesh m = \"m.gltf\"\nuseRig m\ntexturedModel m\nmorph 0, 0.5\ntexturedModel m",
      "mesh m = \"m.gltf\"\n" POSE,
      "mesh m = \"m.gltf\"\nclip c = m, \"m.gltf\"\nuseRig m\nplay c, t\ntexturedModel m"}},
    {"H", "m.bvh", {"mesh m = \"figure.gltf\"\nclip c = m, \"m.bvh\"\n" POSE}},
    {"p", "m.ply", {"mesh m = \"m.ply\"\ntexturedModel m"}},
    {"#", "m.obj", {"mesh m = \"m.obj\"\ntexturedModel m"}},
    {"", "m.stl", {"mesh m = \"m.stl\"\ntexturedModel m"}}};

static const char figure[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":["
    "{\"name\":\"Hips\",\"mesh\":0,\"translation\":[0,1,0],\"children\":[1,3]},"
    "{\"name\":\"LeftUpLeg\",\"translation\":[0.1,0,0],\"children\":[2]},"
    "{\"name\":\"LeftLeg\",\"translation\":[0,-0.5,0]},"
    "{\"name\":\"LeftFoot\",\"translation\":[0.1,-1,0]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],\"buffers\":[{\"byteLength\":9,"
    "\"uri\":\"data:application/octet-stream;base64,AAAAAQAAAAEA\"}]}";

/* A TGA of one orange pixel. */
static const char picture[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\x80\xff";

/* An OBJ's materials follow it in the same input, from the first `newmtl`. */
static size_t start_of_materials(const uint8_t *bytes, size_t size) {
    static const char word[] = "newmtl";
    for (size_t at = 0; at + strlen(word) <= size; at++) {
        if (memcmp(bytes + at, word, strlen(word)) == 0) {
            return at;
        }
    }
    return size;
}

static bool play(const char *source, const mm_file_host *host) {
    const mm_limits limits = fuzz_limits();
    const mm_assembly_options options = {.limits = &limits, .files = host};
    mm_report report = {0};
    mm_program *program = mm_assemble_with(source, strlen(source), "fuzz.mm", &options, &report);
    return fuzz_check_assembly(program, &report);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    size_t kind = 0;
    while (formats[kind].first_bytes[0] &&
           !(size > 0 && bytes[0] && strchr(formats[kind].first_bytes, bytes[0]))) {
        kind++;
    }
    const size_t end = size > 0 && bytes[0] == '#' ? start_of_materials(bytes, size) : size;
    mm_file_set files = {0};
    fuzz_require(mm_file_set_put(&files, formats[kind].path, bytes, end) &&
                     mm_file_set_put(&files, "m.mtl", bytes + end, size - end) &&
                     mm_file_set_put(&files, "a.tga", picture, sizeof picture - 1) &&
                     mm_file_set_put(&files, "figure.gltf", figure, strlen(figure)),
                 "there is memory", "");
    const mm_file_host host = mm_file_set_host(&files);
    const char *const *programs = formats[kind].programs;
    for (size_t i = 0; i < MM_COUNT_OF(formats[kind].programs) && programs[i]; i++) {
        if (!play(programs[i], &host)) {
            break;
        }
    }
    mm_file_set_free(&files);
    return 0;
}
