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

/* `given` holds a target's vectors, or in a relative mesh what it adds to the mesh's `own`. If
 * either is NULL, the attribute stays absent. */
static bool read_deltas(mm_model *model, const struct aiMesh *mesh, const struct aiVector3D *own,
                        const struct aiVector3D *given, mm_attribute *attribute) {
    const bool is_relative = mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    float *deltas = own && given ? make_attribute(model, mesh->mNumVertices, 3, attribute) : NULL;
    for (size_t i = 0; deltas && i < mesh->mNumVertices; i++) {
        const struct aiVector3D base = is_relative ? (struct aiVector3D){0, 0, 0} : own[i];
        deltas[3 * i] = given[i].x - base.x;
        deltas[3 * i + 1] = given[i].y - base.y;
        deltas[3 * i + 2] = given[i].z - base.z;
    }
    return deltas || !own || !given;
}

/* Newer versions of assimp call an FBX target CHANNEL.SHAPE, and those two usually have one name.
 */
static mm_span target_name(const char *given) {
    const mm_span name = mm_span_of_text(given);
    const size_t half = name.size / 2;
    const bool is_doubled =
        name.size % 2 == 1 && given[half] == '.' && memcmp(given, given + half + 1, half) == 0;
    return is_doubled ? (mm_span){given, half} : name;
}

/* They rest at a weight of 0, since assimp gives 1 for most that rest at any other. */
static bool read_targets(mm_model *model, const struct aiMesh *mesh,
                         mm_model_primitive *primitive) {
    primitive->targets = mm_model_room(model, mesh->mNumAnimMeshes, sizeof *primitive->targets);
    for (unsigned i = 0; primitive->targets && i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *from = mesh->mAnimMeshes[i];
        mm_morph_target *target = &primitive->targets[primitive->target_count++];
        target->name = mm_model_copy_text(model, target_name(from->mName.data));
        const bool read =
            from->mNumVertices < mesh->mNumVertices
                ? mm_model_omit(model, "a morph target that has too few vertices")
                : read_deltas(model, mesh, mesh->mVertices, from->mVertices, &target->positions) &&
                      read_deltas(model, mesh, mesh->mNormals, from->mNormals, &target->normals);
        if (!target->name || !read) {
            return false;
        }
    }
    return primitive->targets != NULL;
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
    return read && read_targets(model, mesh, primitive) &&
           (!mesh->mColors[1] || mm_model_omit(model, "its second set of vertex colours"));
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

/* The keys of one morph target, into every `stride`th of `weights`. An FBX key holds only the
 * targets that change course there, so the others lie on the line between their own keys. */
static void read_weights(const struct aiMeshMorphAnim *from, unsigned target, const float *times,
                         float *weights, size_t stride) {
    size_t filled = 0;
    for (size_t key = 0; key < from->mNumKeys; key++) {
        const struct aiMeshMorphKey *given = &from->mKeys[key];
        for (unsigned i = 0; i < given->mNumValuesAndWeights; i++) {
            if (given->mValues[i] != target) {
                continue;
            }
            const float weight = (float)given->mWeights[i];
            const size_t last = filled > 0 ? filled - 1 : key;
            const float before = filled > 0 ? weights[last * stride] : weight;
            const float span = times[key] - times[last];
            for (; filled <= key; filled++) {
                const float share = span > 0 ? (times[filled] - times[last]) / span : 1;
                weights[filled * stride] = before + (weight - before) * share;
            }
        }
    }
    for (; filled > 0 && filled < from->mNumKeys; filled++) {
        weights[filled * stride] = weights[(filled - 1) * stride];
    }
}

/* `node` is a use of a mesh. It takes the first of the clip's channels that names its parent, as
 * "face" or, in an FBX, as "face*0". */
static bool read_morph_channel(const scene_reader *reader, const struct aiAnimation *animation,
                               uint32_t node, double ticks_a_second, mm_model_clip *clip) {
    const mm_model_node *nodes = reader->model->scene.nodes;
    const char *name = nodes[nodes[node].parent].name;
    const size_t targets = nodes[node].primitives->target_count;
    const struct aiMeshMorphAnim *from = NULL;
    for (unsigned i = 0; !from && i < animation->mNumMorphMeshChannels; i++) {
        const char *named = animation->mMorphMeshChannels[i]->mName.data;
        if (strncmp(named, name, strlen(name)) == 0 && strchr("*", named[strlen(name)])) {
            from = animation->mMorphMeshChannels[i];
        }
    }
    if (!from || from->mNumKeys == 0 || targets == 0) {
        return true;
    }
    mm_clip_channel *channel = &clip->channels[clip->channel_count++];
    *channel = (mm_clip_channel){.node = node, .path = MM_CHANNEL_WEIGHT};
    float *times = make_attribute(reader->model, from->mNumKeys, 1, &channel->times);
    float *weights =
        times ? mm_model_room(reader->model, from->mNumKeys, targets * sizeof *weights) : NULL;
    channel->values = (mm_attribute){weights, (uint32_t)(from->mNumKeys * targets), 1};
    for (size_t i = 0; weights && i < from->mNumKeys; i++) {
        times[i] = (float)(from->mKeys[i].mTime / ticks_a_second);
    }
    for (unsigned i = 0; weights && i < targets; i++) {
        read_weights(from, i, times, weights + i, targets);
    }
    return weights != NULL;
}

static bool read_clip(const scene_reader *reader, const struct aiAnimation *from,
                      mm_model_clip *clip) {
    const double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25; /* assimp's guess */
    clip->name = name_of(reader, &from->mName);
    const size_t node_count = reader->model->scene.node_count;
    const size_t most = 3 * (size_t)from->mNumChannels + node_count - reader->nodes.count;
    clip->channels = clip->name ? mm_model_room(reader->model, most, sizeof *clip->channels) : NULL;
    for (size_t i = 0; clip->channels && i < 3 * (size_t)from->mNumChannels; i++) {
        if (!read_channel(reader, from->mChannels[i / 3], (mm_pose_channel)(i % 3), rate, clip)) {
            return false;
        }
    }
    for (size_t use = reader->nodes.count; clip->channels && use < node_count; use++) {
        if (!read_morph_channel(reader, from, (uint32_t)use, rate, clip)) {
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
    return read && (from->mNumCameras == 0 || mm_model_omit(model, "its cameras")) &&
           (from->mNumLights == 0 || mm_model_omit(model, "its lights"));
}
