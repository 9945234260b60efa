#include "formats/import/models/draco.h"

#include <draco/compression/decode.h>

struct mm_draco_mesh {
    std::unique_ptr<draco::Mesh> mesh;
};

mm_draco_mesh *mm_draco_decode(const char *bytes, size_t size, uint32_t *vertex_count,
                               uint32_t *triangle_count) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(bytes, size);
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) {
            return nullptr;
        }
        std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();
        for (int i = 0; i < mesh->num_attributes(); i++) {
            mesh->attribute(i)->set_normalized(false); // the glTF's accessor says whether it is
        }
        *vertex_count = mesh->num_points();
        *triangle_count = mesh->num_faces();
        return new mm_draco_mesh{std::move(mesh)};
    } catch (const std::exception &) {
        return nullptr;
    }
}

void mm_draco_free(mm_draco_mesh *mesh) {
    delete mesh;
}

void mm_draco_read_indices(const mm_draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh->num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh->mesh->face(face)) {
            *indices++ = corner.value();
        }
    }
}

bool mm_draco_read_attribute(const mm_draco_mesh *mesh, uint32_t id, uint32_t width,
                             float *values) {
    const draco::PointAttribute *attribute = mesh->mesh->GetAttributeByUniqueId(id);
    const uint32_t count = mesh->mesh->num_points();
    if (!attribute ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < count)) {
        return false;
    }
    for (draco::PointIndex point(0); point < count; ++point, values += width) {
        const draco::AttributeValueIndex index = attribute->mapped_index(point);
        if (index.value() >= attribute->size() ||
            !attribute->ConvertValue(index, static_cast<int8_t>(width), values)) {
            return false;
        }
    }
    return true;
}
