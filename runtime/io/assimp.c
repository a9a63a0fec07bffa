/* The formats that assimp reads: glTF, GLB and binary STL. */
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>
#include <strings.h>

#include "io/geometry.h"

/* The top three rows of a transform, in doubles, since nodes may be far from the origin. */
typedef struct placing {
    double at[3][4];
} placing;

static placing compose(const placing *outer, const struct aiMatrix4x4 *inner) {
    ai_real own[4][4];
    memcpy(own, inner, sizeof own);
    placing both = {0};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 4; j++) {
            for (int k = 0; k < 4; k++) {
                both.at[i][j] += outer->at[i][k] * own[k][j];
            }
        }
    }
    return both;
}

static vector row_of(const placing *by, int i) {
    return (vector){{by->at[i][0], by->at[i][1], by->at[i][2]}, 3};
}

static void add_mesh(const struct aiMesh *mesh, const placing *by, geometry *geometry) {
    uint32_t first = (uint32_t)geometry->vertices.count;
    bool mirrors = vector_dot(row_of(by, 0), vector_cross(row_of(by, 1), row_of(by, 2))) < 0;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vector own = {{mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z}, 3};
        vector placed = {.size = 3};
        for (int axis = 0; axis < 3; axis++) {
            placed.at[axis] = vector_dot(row_of(by, axis), own) + by->at[axis][3];
        }
        pile_add(&geometry->vertices, &placed);
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        uint32_t count = face->mNumIndices;
        if (count < 3) {
            continue; /* a point or a line */
        }
        pile_add(&geometry->faces, &count);
        for (uint32_t j = 0; j < count; j++) {
            uint32_t corner = first + face->mIndices[mirrors ? count - 1 - j : j];
            pile_add(&geometry->corners, &corner);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as assimp has been itself
static void add_node(const struct aiScene *scene, const struct aiNode *node, const placing *outer,
                     geometry *geometry) {
    placing own = compose(outer, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        add_mesh(scene->mMeshes[node->mMeshes[i]], &own, geometry);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        add_node(scene, node->mChildren[i], &own, geometry);
    }
}

/* assimp recurses through brackets and nodes until the stack ends. No node is deeper than there are
 * parents. A GLB's text follows 20 bytes, and ends by the zero in the next chunk's header. */
static mpmrt_status check_nesting(const input *input) {
    bool is_binary = input->size > 20 && memcmp(input->bytes, "glTF", 4) == 0;
    double depth = 0;
    double deepest = 0;
    double parents = 0;
    bool is_quoted = false;
    for (const char *c = input->bytes + (is_binary ? 20 : 0); *c; c += 1 + (*c == '\\' && c[1])) {
        is_quoted ^= *c == '"';
        parents += *c == '"' && strncmp(c, "\"children\"", 10) == 0;
        depth += is_quoted ? 0 : (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
        deepest = fmax(deepest, depth);
    }
    TRY(input_check_count(input, deepest, "levels of brackets", MAX_GLTF_DEPTH));
    return input_check_count(input, parents, "nodes with children", MAX_GLTF_PARENTS);
}

mpmrt_status read_with_assimp(input *input, geometry *geometry) {
    const unsigned steps = aiProcess_ValidateDataStructure;
    if (input->next != input->bytes) {
        return BAD_FILE(input, "it begins with a byte-order mark, which its format forbids");
    }
    bool is_stl = strcasecmp(strrchr(input->path, '.'), ".stl") == 0;
    if (!is_stl && fence_stands(input->fence)) {
        return BAD_FILE(input, "the sandbox reads no glTF, which can name any other file; save it "
                               "as OBJ, PLY or STL");
    }
    TRY(is_stl ? MPMRT_OK : check_nesting(input));
    /* glTF goes by its path, since it may name files beside it. */
    const struct aiScene *scene =
        is_stl ? aiImportFileFromMemory(input->bytes, (unsigned)input->size, steps, "stl")
               : aiImportFile(input->path, steps);
    if (!scene) {
        return BAD_FILE(input, "it is cut off, damaged or of another format; assimp says: %s",
                        aiGetErrorString());
    }
    if (scene->mRootNode) {
        add_node(scene, scene->mRootNode, &(placing){{{1}, {0, 1}, {0, 0, 1}}}, geometry);
    }
    aiReleaseImport(scene);
    return MPMRT_OK;
}
