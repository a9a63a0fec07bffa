/* For specs: what colliders see of a shape, and what a solver has listed. Each function takes a
 * simulation first, and most a shape next. */
#include "api/runtime.h"
#include "base/array.h"
#include "bind/core/array.h"
#include "bind/core/object.h"
#include "bind/core/vector.h"
#include "gpu/map.h"
#include "gpu/quad.h"
#include "solvers/common/stepper.h"
#include "world/measure.h"
#include "world/region.h"

static const embedded_file shaders[] = {
    {"probe.comp", "#include \"numerics/dispatch.glsl\"\n"
                   "#include \"world/region.glsl\"\n"
                   "layout(local_size_x = 64) in;\n"
                   "layout(std430) buffer mapped { vec4 items[]; };\n"
                   "uniform uint item_count;\n"
                   "uniform uvec2 key;\n"
                   "void main() {\n"
                   "    uint i = thread_index();\n"
                   "    if (i < item_count) { items[i] = region_at(key, vecd(items[i])); }\n"
                   "}\n"},
    {0}};

static void *argument(lua_State *L, int index) {
    return registry_slot_of(&runtime_of(L)->host.registry, to_object(L, index)->handle)->object;
}

/* Gives rows of the normal and the distance at a list of points. */
static int region_at(lua_State *L) {
    world *world = argument(L, 1);
    vector origin = shape_middle(argument(L, 2));
    const mpmrt_array *points = push_array_from_list(L, 3, "points");
    mpmrt_array *values = push_array(L);
    *values = (mpmrt_array){MPMRT_FLOAT, 4, points->count};
    check_status(L, array_allocate(values, world->errors));
    for (size_t i = 0; i < points->count; i++) {
        ((quad *)values->data)[i] = quad_of(vector_subtract(array_vector(points, i), origin), 0);
    }
    region *region = NULL;
    kernel *kernel = NULL;
    check_status(L, region_create(world, argument(L, 2), origin, &region));
    check_status(L, world_kernel_with(world, "probe.comp", shaders, &kernel));
    kernel_set_all(kernel, "key", (double[]){region->key[0], region->key[1]});
    check_status(L, map_items(kernel, values->data, sizeof(quad), values->count));
    region_free(world, region);
    return 1;
}

/* Gives the volume, the centroid and the inertia's diagonal. */
static int solid_of(lua_State *L) {
    solid found;
    check_status(L, measure_solid(argument(L, 1), argument(L, 2), &found));
    lua_pushnumber(L, found.volume);
    push_vector(L, found.centroid.at, found.centroid.size);
    push_vector(L, (double[]){found.inertia[0][0], found.inertia[1][1], found.inertia[2][2]}, 3);
    return 3;
}

static int is_thin(lua_State *L) {
    thinness found = NOT_THIN;
    check_status(L, measure_thinness(argument(L, 1), argument(L, 2), &found));
    lua_pushboolean(L, found != NOT_THIN);
    return 1;
}

/* Takes the greatest number of points to return. */
static int surface(lua_State *L) {
    size_t most = (size_t)luaL_checkinteger(L, 3);
    check_status(L, measure_surface(argument(L, 1), argument(L, 2), most, push_array(L)));
    return 1;
}

/* Takes a direction and a spacing, and gives the points and the area. */
static int shadow(lua_State *L) {
    double spacing = luaL_checknumber(L, 4);
    mpmrt_array given = *push_array_from_list(L, 3, "direction");
    vector direction =
        array_vector(&(mpmrt_array){given.scalar, (int)given.count, 1, given.data}, 0);
    double area = 0;
    check_status(L, measure_shadow(argument(L, 1), argument(L, 2), direction, spacing, &area,
                                   push_array(L)));
    lua_pushnumber(L, area);
    return 2;
}

static uint32_t *push_words(lua_State *L, const buffer *buffer) {
    uint32_t *words = lua_newuserdatauv(L, buffer->size, 0);
    buffer_read(buffer, 0, buffer->size, words);
    return words;
}

/* After a first substep, gives for each particle the rows of its neighbours. */
static int neighbours(lua_State *L) {
    const stepper *stepper = ((world *)argument(L, 1))->solver;
    const uint32_t *rows = push_words(L, &stepper->bins.origins);
    const uint32_t *lists = push_words(L, &stepper->lists);
    size_t count = stepper->bins.count;
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        lua_newtable(L);
        for (const uint32_t *entry = &lists[2 * i]; entry[1]; entry += 2 * count) {
            for (uint32_t bit = 0; bit < 32; bit++) {
                if (entry[1] >> bit & 1 && entry[0] - bit != i) {
                    lua_pushinteger(L, rows[entry[0] - bit] + 1);
                    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
                }
            }
        }
        lua_rawseti(L, -2, rows[i] + 1);
    }
    return 1;
}

/* Compiles GLSL, and passes it a name twice, with kernel_set, kernel_bind or kernel_offer. */
static int pass_name(lua_State *L) {
    gpu *gpu = ((world *)argument(L, 1))->gpu;
    const embedded_file files[] = {{"named.comp", luaL_checkstring(L, 2)}, {0}};
    int call = luaL_checkoption(L, 3, NULL, (const char *[]){"set", "bind", "offer", NULL});
    const char *name = luaL_checkstring(L, 4);
    kernel *kernel = NULL;
    check_status(L, kernel_get(gpu, (shader){"named.comp", .files = {files}}, &kernel));
    for (int i = 0; i < 2; i++) {
        if (call == 0) {
            kernel_set(kernel, name, 1);
        } else if (call == 1) {
            kernel_bind(kernel, name, &(buffer){0});
        } else {
            kernel_offer(kernel, name, 1);
        }
    }
    check_status(L, gpu_check(gpu));
    return 0;
}

/* Sets the most bytes in one of the GPU's storage blocks, and returns the limit from before. */
static int limit_blocks(lua_State *L) {
    gpu *gpu = ((world *)argument(L, 1))->gpu;
    size_t bytes = (size_t)luaL_checkinteger(L, 2);
    lua_pushinteger(L, (lua_Integer)gpu->max_block_bytes);
    gpu->max_block_bytes = bytes;
    return 1;
}

/* Has every kernel that is compiled from now on run in the smallest parts. */
static int shorten_parts(lua_State *L) {
    gpu *gpu = ((world *)argument(L, 1))->gpu;
    gpu->first_part_threads = 0;
    gpu->part_seconds = 0;
    return 0;
}

MPMRT_API int luaopen_probe(lua_State *L) {
    static const luaL_Reg functions[] = {{"region_at", region_at},
                                         {"solid", solid_of},
                                         {"is_thin", is_thin},
                                         {"surface", surface},
                                         {"shadow", shadow},
                                         {"neighbours", neighbours},
                                         {"pass_name", pass_name},
                                         {"limit_blocks", limit_blocks},
                                         {"shorten_parts", shorten_parts},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
