/* Meshes that Draco has compressed, as glTF's KHR_draco_mesh_compression holds them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh draco_mesh;

/* NULL if the bytes are damaged, or memory runs out. */
draco_mesh *draco_decode(const char *bytes, size_t size);
void draco_free(draco_mesh *mesh);

size_t draco_count_vertices(const draco_mesh *mesh);
size_t draco_count_corners(const draco_mesh *mesh);
uint32_t draco_corner(const draco_mesh *mesh, size_t index);

/* Fills in `width` values for each vertex. Returns false if there is no such attribute. */
bool draco_read(draco_mesh *mesh, uint32_t attribute, int width, double *values);

#ifdef __cplusplus
}
#endif
