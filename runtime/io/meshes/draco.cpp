#include "io/meshes/draco.h"

#include <draco/compression/decode.h>

struct draco_mesh {
    draco::Mesh decoded;
};

draco_mesh *draco_decode(const char *bytes, size_t size) try {
    auto mesh = std::make_unique<draco_mesh>();
    draco::DecoderBuffer buffer;
    buffer.Init(bytes, size);
    bool is_good = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh->decoded).ok();
    return is_good ? mesh.release() : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void draco_free(draco_mesh *mesh) {
    delete mesh;
}

size_t draco_count_vertices(const draco_mesh *mesh) {
    return mesh->decoded.num_points();
}

size_t draco_count_corners(const draco_mesh *mesh) {
    return size_t{3} * mesh->decoded.num_faces();
}

uint32_t draco_corner(const draco_mesh *mesh, size_t index) {
    return mesh->decoded.face(draco::FaceIndex(uint32_t(index / 3)))[index % 3].value();
}

bool draco_read(draco_mesh *mesh, uint32_t attribute, int width, double *values) {
    int index = mesh->decoded.GetAttributeIdByUniqueId(attribute);
    draco::PointAttribute *found = index < 0 ? nullptr : mesh->decoded.attribute(index);
    bool is_good = found && found->num_components() == width;
    if (is_good) {
        found->set_normalized(false); // the glTF accessor decides this instead
    }
    for (uint32_t i = 0; is_good && i < mesh->decoded.num_points(); i++, values += width) {
        is_good =
            found->ConvertValue(found->mapped_index(draco::PointIndex(i)), int8_t(width), values);
    }
    return is_good;
}
