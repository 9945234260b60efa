#include "formats/import/models/assimp_scene.h"

typedef struct scene_reader {
    mm_model *model;
    const struct aiScene *scene;
    MM_ARRAY(const struct aiNode *) nodes; /* in the order of the model's */
    mm_names node_numbers;
    mm_model_primitive *primitives; /* one for each of the scene's meshes, as are the skins */
} scene_reader;

static mm_affine matrix_of(const struct aiMatrix4x4 *m) {
    return (mm_affine){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static const char *name_of(const scene_reader *reader, const struct aiString *name) {
    return mm_model_copy_text(reader->model, mm_span_of_text(name->data));
}

static uint32_t node_named(const scene_reader *reader, const struct aiString *name) {
    return mm_names_find(&reader->node_numbers, name->data, strlen(name->data));
}

/* Zeroed floats, which `attribute` then describes. */
static float *make_attribute(mm_model *model, uint32_t count, uint32_t width,
                             mm_attribute *attribute) {
    float *values = mm_model_room(model, count, width * sizeof *values);
    *attribute = (mm_attribute){values, count, width};
    return values;
}

/* ---- Meshes ---- */

/* `items` is NULL, or an array of assimp's vectors or colours. */
static bool copy_attribute(mm_model *model, const void *items, uint32_t count, uint32_t width,
                           mm_attribute *attribute) {
    float *values = items ? make_attribute(model, count, width, attribute) : NULL;
    if (values) {
        memcpy(values, items, (size_t)count * width * sizeof *values);
    }
    return values || !items;
}

static bool read_faces(mm_model *model, const struct aiMesh *mesh, mm_model_primitive *primitive) {
    const unsigned size = mesh->mNumFaces > 0 ? mesh->mFaces[0].mNumIndices : 3;
    uint32_t *indices = mm_model_room(model, mesh->mNumFaces, 3 * sizeof *indices);
    primitive->topology = size == 1 ? MM_POINT_LIST : size == 2 ? MM_LINE_LIST : MM_TRIANGLE_LIST;
    primitive->indices = indices;
    for (unsigned face = 0; indices && face < mesh->mNumFaces; face++) {
        for (unsigned i = 0; i < size && size <= 3 && mesh->mFaces[face].mNumIndices == size; i++) {
            indices[primitive->index_count++] = mesh->mFaces[face].mIndices[i];
        }
    }
    return indices != NULL;
}

/* assimp gives an alpha of 0 to colours that have none. */
static bool has_vertex_alpha(const struct aiMesh *mesh) {
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++) {
        if (mesh->mColors[0][i].a > 0) {
            return true;
        }
    }
    return !mesh->mColors[0];
}

static bool read_mesh(mm_model *model, const struct aiMesh *mesh, mm_model_primitive *primitive) {
    const uint32_t count = mesh->mNumVertices;
    primitive->material =
        mesh->mMaterialIndex + 1 < model->materials.count ? mesh->mMaterialIndex + 1 : 0;
    model->materials.items[primitive->material].is_opaque |= !has_vertex_alpha(mesh);
    bool read = copy_attribute(model, mesh->mVertices, count, 3, &primitive->positions) &&
                copy_attribute(model, mesh->mNormals, count, 3, &primitive->normals) &&
                copy_attribute(model, mesh->mColors[0], count, 4, &primitive->colors) &&
                read_faces(model, mesh, primitive);
    for (size_t set = 0; read && set < MM_MOST_UV_SETS; set++) {
        read = copy_attribute(model, mesh->mTextureCoords[set], count, 3, &primitive->uvs[set]);
    }
    return read && (mesh->mNumAnimMeshes == 0 || mm_model_omit(model, "its morph targets"));
}

/* ---- Skins ---- */

/* Puts a joint in a vertex's first free place, in a new set of four if need be. */
static bool add_weight(mm_model *model, mm_model_primitive *primitive, float *sets[][2],
                       unsigned joint, struct aiVertexWeight given) {
    const uint32_t count = primitive->positions.count;
    for (size_t i = 0; given.mVertexId < count && i < 4 * (size_t)MM_MOST_JOINT_SETS; i++) {
        float **set = sets[i / 4];
        if (!set[0] && !((set[0] = make_attribute(model, count, 4, &primitive->joints[i / 4])) &&
                         (set[1] = make_attribute(model, count, 4, &primitive->weights[i / 4])))) {
            return false;
        }
        const size_t place = 4 * (size_t)given.mVertexId + i % 4;
        if (set[1][place] == 0) {
            set[0][place] = (float)joint;
            set[1][place] = given.mWeight;
            return true;
        }
    }
    return mm_model_omit(model, "the joints of a vertex past its sixteenth");
}

static bool read_skin(const scene_reader *reader, size_t index) {
    mm_model *model = reader->model;
    const struct aiMesh *mesh = reader->scene->mMeshes[index];
    uint32_t *joints = mm_model_room(model, mesh->mNumBones, sizeof *joints);
    mm_affine *binds = joints ? mm_model_room(model, mesh->mNumBones, sizeof *binds) : NULL;
    float *sets[MM_MOST_JOINT_SETS][2] = {{NULL}};
    for (unsigned i = 0; binds && i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        joints[i] = node_named(reader, &bone->mName);
        binds[i] = matrix_of(&bone->mOffsetMatrix);
        if (joints[i] == MM_NO_INDEX) {
            return mm_asset_fail(&model->asset,
                                 "the file is damaged: a bone is not among its nodes");
        }
        for (unsigned n = 0; n < bone->mNumWeights; n++) {
            if (!add_weight(model, &reader->primitives[index], sets, i, bone->mWeights[n])) {
                return false;
            }
        }
    }
    model->scene.skins[index] = (mm_skin){joints, binds, mesh->mNumBones};
    return binds != NULL;
}

/* ---- Nodes ---- */

/* Lists them breadth first, and gives how many times they show a mesh. */
static bool list_nodes(scene_reader *reader, size_t *mesh_uses) {
    bool listed =
        !reader->scene->mRootNode || mm_array_push(&reader->nodes, reader->scene->mRootNode);
    for (uint32_t i = 0; listed && i < reader->nodes.count; i++) {
        const struct aiNode *node = reader->nodes.items[i];
        *mesh_uses += node->mNumMeshes;
        listed =
            mm_array_append(&reader->nodes, node->mChildren, node->mNumChildren) &&
            (node_named(reader, &node->mName) != MM_NO_INDEX ||
             mm_names_put(&reader->node_numbers, node->mName.data, strlen(node->mName.data), i));
    }
    return listed || mm_asset_no_memory(&reader->model->asset);
}

/* Each mesh has its own skin, so each use of one becomes a node, after those of the file. */
static bool read_nodes(scene_reader *reader) {
    mm_model_scene *scene = &reader->model->scene;
    size_t mesh_uses = 0;
    if (!list_nodes(reader, &mesh_uses)) {
        return false;
    }
    scene->node_count = reader->nodes.count + mesh_uses;
    scene->nodes = mm_model_room(reader->model, scene->node_count, sizeof *scene->nodes);
    for (size_t i = 0; scene->nodes && i < scene->node_count; i++) {
        scene->nodes[i] = mm_model_plain_node();
    }
    size_t next_child = 1;
    size_t next_use = reader->nodes.count;
    for (uint32_t i = 0; scene->nodes && i < reader->nodes.count; i++) {
        const struct aiNode *from = reader->nodes.items[i];
        mm_model_node *node = &scene->nodes[i];
        node->matrix = matrix_of(&from->mTransformation);
        node->is_shown = true;
        node->name = name_of(reader, &from->mName);
        if (!node->name) {
            return false;
        }
        for (unsigned n = 0; n < from->mNumChildren; n++) {
            scene->nodes[next_child++].parent = i;
        }
        for (unsigned n = 0; n < from->mNumMeshes; n++) {
            mm_model_node *use = &scene->nodes[next_use++];
            use->parent = i;
            use->primitives = &reader->primitives[from->mMeshes[n]];
            use->primitive_count = 1;
            use->skin = from->mMeshes[n];
        }
    }
    return scene->nodes != NULL;
}

/* ---- Clips ---- */

static bool read_channel(const scene_reader *reader, const struct aiNodeAnim *from,
                         mm_pose_channel path, double ticks_a_second, mm_model_clip *clip) {
    const bool turns = path == MM_CHANNEL_ROTATION;
    const struct aiVectorKey *vectors =
        path == MM_CHANNEL_SCALE ? from->mScalingKeys : from->mPositionKeys;
    const unsigned count = turns                      ? from->mNumRotationKeys
                           : path == MM_CHANNEL_SCALE ? from->mNumScalingKeys
                                                      : from->mNumPositionKeys;
    mm_clip_channel channel = {.node = node_named(reader, &from->mNodeName), .path = path};
    if (count == 0 || channel.node == MM_NO_INDEX) {
        return true;
    }
    float *times = make_attribute(reader->model, count, 1, &channel.times);
    float *values =
        times ? make_attribute(reader->model, count, turns ? 4 : 3, &channel.values) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        times[i] =
            (float)((turns ? from->mRotationKeys[i].mTime : vectors[i].mTime) / ticks_a_second);
        if (turns) {
            const struct aiQuaternion q = from->mRotationKeys[i].mValue;
            memcpy(values + 4 * i, (const float[]){q.x, q.y, q.z, q.w}, 4 * sizeof *values);
        } else {
            memcpy(values + 3 * i, &vectors[i].mValue, 3 * sizeof *values);
        }
    }
    clip->channels[clip->channel_count++] = channel;
    return values != NULL;
}

static bool read_clip(const scene_reader *reader, const struct aiAnimation *from,
                      mm_model_clip *clip) {
    const double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25; /* assimp's guess */
    clip->name = name_of(reader, &from->mName);
    clip->channels =
        clip->name ? mm_model_room(reader->model, from->mNumChannels, 3 * sizeof *clip->channels)
                   : NULL;
    for (size_t i = 0; clip->channels && i < 3 * (size_t)from->mNumChannels; i++) {
        if (!read_channel(reader, from->mChannels[i / 3], (mm_pose_channel)(i % 3), rate, clip)) {
            return false;
        }
    }
    return clip->channels != NULL;
}

bool mm_assimp_read_scene(mm_model *model, const struct aiScene *from) {
    scene_reader reader = {.model = model, .scene = from};
    mm_model_scene *scene = &model->scene;
    reader.primitives = mm_model_room(model, from->mNumMeshes, sizeof *reader.primitives);
    scene->skins =
        reader.primitives ? mm_model_room(model, from->mNumMeshes, sizeof(mm_skin)) : NULL;
    scene->clips =
        scene->skins ? mm_model_room(model, from->mNumAnimations, sizeof(mm_model_clip)) : NULL;
    bool read = scene->clips && read_nodes(&reader);
    for (size_t i = 0; read && i < from->mNumMeshes; i++) {
        read = read_mesh(model, from->mMeshes[i], &reader.primitives[i]) &&
               read_skin(&reader, scene->skin_count++);
    }
    for (size_t i = 0; read && i < from->mNumAnimations; i++) {
        read = read_clip(&reader, from->mAnimations[i], &scene->clips[scene->clip_count++]);
    }
    free(reader.nodes.items);
    mm_names_free(&reader.node_numbers);
    return read;
}
