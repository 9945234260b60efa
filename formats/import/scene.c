/* assimp's tree of nodes, flattened into one mesh. */
#include "formats/import/model.h"
#include "vm/geometry/builder.h"

#include <assimp/scene.h>
#include <math.h>

typedef struct flattening {
    mm_model *model;
    const struct aiScene *scene;
    mm_mesh_builder builder;
} flattening;

/* One of the scene's meshes, where one of its nodes puts it. */
typedef struct instance {
    const struct aiMesh *mesh;
    const mm_affine *matrix;
    bool mirrored;
    mm_file_material surface;
} instance;

static mm_vector vector_of(struct aiVector3D vector) {
    return (mm_vector){vector.x, vector.y, vector.z};
}

static double texture_coordinate(const double row[3], mm_vector uv) {
    const double value = row[0] * uv.x + row[1] * uv.y + row[2];
    return isfinite((float)value) ? value : 0;
}

static mm_vertex corner_of(const mm_model *model, const instance *placed, unsigned index) {
    const struct aiMesh *mesh = placed->mesh;
    const mm_file_material *surface = &placed->surface;
    /* An STL's normals only repeat its facets' planes, so smooth ones are made instead. */
    const mm_vector normal =
        mesh->mNormals && model->format != MM_MODEL_STL
            ? mm_affine_normal(placed->matrix, vector_of(mesh->mNormals[index]))
            : (mm_vector){0, 0, 0};
    const struct aiVector3D *uvs = mesh->mTextureCoords[surface->uv_set];
    const mm_vector uv = uvs ? vector_of(uvs[index]) : (mm_vector){0, 0, 0};
    mm_vertex corner = mm_vertex_make(
        mm_affine_point(placed->matrix, vector_of(mesh->mVertices[index])), normal,
        texture_coordinate(surface->uv_rows[0], uv), texture_coordinate(surface->uv_rows[1], uv));
    if (mesh->mColors[0]) {
        const struct aiColor4D color = mesh->mColors[0][index];
        const float channels[] = {color.r, color.g, color.b, surface->opaque ? 1 : color.a};
        for (int i = 0; i < 4; i++) {
            corner.color[i] = (uint8_t)lroundf(255 * mm_model_color(model, channels[i], i));
        }
    }
    return corner;
}

static bool builder_failed(const flattening *flat) {
    return mm_asset_fail(&flat->model->asset, "%s", flat->builder.fault.text);
}

static bool add_face(flattening *flat, const instance *placed, const struct aiFace *face) {
    if (!mm_builder_face(&flat->builder, &placed->surface.part)) {
        return builder_failed(flat);
    }
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        const unsigned index = face->mIndices[placed->mirrored ? face->mNumIndices - 1 - i : i];
        if (index >= placed->mesh->mNumVertices) {
            return mm_asset_fail(&flat->model->asset, "a face uses a vertex that it does not have");
        }
        const mm_vertex corner = corner_of(flat->model, placed, index);
        if (!isfinite(corner.position[0]) || !isfinite(corner.position[1]) ||
            !isfinite(corner.position[2])) {
            return mm_asset_fail(&flat->model->asset, "a vertex's position is not a finite number");
        }
        if (!mm_builder_corner(&flat->builder, &corner)) {
            return builder_failed(flat);
        }
    }
    return true;
}

/* assimp gives an alpha of 0 to a glTF's colours that have none. */
static bool has_vertex_alpha(const struct aiMesh *mesh) {
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++) {
        if (mesh->mColors[0][i].a > 0) {
            return true;
        }
    }
    return false;
}

static bool add_mesh(flattening *flat, const struct aiMesh *mesh, const mm_affine *matrix) {
    if (!mesh->mVertices || !mesh->mFaces) {
        return true;
    }
    instance placed = {mesh, matrix, mm_affine_determinant(matrix) < 0, mm_material_plain()};
    bool added = mm_material_find(flat->model, flat->scene, mesh->mMaterialIndex, &placed.surface);
    placed.surface.opaque = placed.surface.opaque || !has_vertex_alpha(mesh);
    for (unsigned i = 0; added && i < mesh->mNumFaces; i++) {
        added = add_face(flat, &placed, &mesh->mFaces[i]);
    }
    return added;
}

static bool add_node(flattening *flat, const struct aiNode *node, const mm_affine *outer) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    const mm_affine local = {
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
    const mm_affine matrix = mm_affine_multiply(outer, &local);
    bool added = true;
    for (unsigned i = 0; added && i < node->mNumMeshes; i++) {
        const unsigned mesh = node->mMeshes[i];
        added =
            mesh >= flat->scene->mNumMeshes || add_mesh(flat, flat->scene->mMeshes[mesh], &matrix);
    }
    for (unsigned i = 0; added && i < node->mNumChildren; i++) {
        added = add_node(flat, node->mChildren[i], &matrix);
    }
    return added;
}

bool mm_scene_to_mesh(mm_model *model, const struct aiScene *scene, mm_mesh *mesh) {
    flattening flat = {model, scene, {.budget = model->asset.importer->budget, .smooth = true}};
    const mm_affine identity = mm_affine_identity();
    const bool built = (!scene->mRootNode || add_node(&flat, scene->mRootNode, &identity)) &&
                       (mm_builder_finish(&flat.builder, mesh) || builder_failed(&flat));
    mm_builder_free(&flat.builder);
    if (built && mesh->parts.count == 0) {
        mm_mesh_free(mesh);
        return mm_asset_fail(&model->asset, "it has no faces");
    }
    return built;
}
