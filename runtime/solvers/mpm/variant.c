#include "solvers/mpm/variant.h"

#include <limits.h>
#include <stdio.h>

#include "constitutive/solids.h"
#include "rigid/collider.h"
#include "scene/force.h"
#include "scene/script_kernel_fusion.h"
#include "solvers/mpm/hold.h"
#include "solvers/mpm/shared.h"

static bool has_column(const world *world, const char *name) {
    return layout_has(&world->particles.layout, name);
}

/* Whether MPM has particles of such a material. */
static bool has_material(const world *world, bool (*is_wanted)(const material *)) {
    FOR_EACH(const material, each, &world->materials) {
        if (each->state.used && !each->state.is_coupled_sph && is_wanted(each)) {
            return true;
        }
    }
    return false;
}

static bool is_liquid(const material *material) {
    return material->model->is_liquid;
}

static bool is_fluid(const material *material) {
    return material->model->is_liquid || material->model->is_gas;
}

static bool corrects_volume(const world *world) {
    return world->settings.volume_correction && has_material(world, is_fluid);
}

bool shifts_liquids(const world *world) {
    return world->settings.transfer == TRANSFER_AUTO && has_material(world, is_liquid);
}

static bool damps_waves(const world *world) {
    return holds_grid(&world->settings) && has_material(world, is_continuous) &&
           has_material(world, can_flow);
}

static bool finds_gaps(const world *world) {
    return world->settings.transfer == TRANSFER_AUTO && has_column(world, "state_gained_volume");
}

bool measures_fill(const world *world) {
    return corrects_volume(world) || shifts_liquids(world) || finds_gaps(world) ||
           has_column(world, "light_nodes");
}

static bool has_liquid_channel(const liquids *liquids) {
    return is_mixture(liquids) && liquids->has_others;
}

static bool has_open_wall(const settings *settings) {
    for (int face = 0; face < 2 * settings->dimension; face++) {
        if (settings->walls[face].kind == WALL_OPEN) {
            return true;
        }
    }
    return false;
}

int sum_planes(const world *world, const scales *scales) {
    const settings *settings = &world->settings;
    const liquids *liquids = &scales->liquids;
    int vectors = 1 + blends_flip(settings);
    int scalars = 1 + scales->volume_channel + has_liquid_channel(liquids) + liquids->demixes +
                  liquids->has_interfaces + 2 * has_column(world, "crack") +
                  2 * has_column(world, "mean_shift");
    return (1 + scales->wide) * (vectors * settings->dimension + scalars);
}

int node_vectors(const world *world, const scales *scales) {
    const liquids *liquids = &scales->liquids;
    return 1 + blends_flip(&world->settings) + is_mixture(liquids) + liquids->has_tension +
           (has_column(world, "crack") || has_column(world, "mean_shift")) +
           has_column(world, "field") + fused_count(world, TO_CHANNEL);
}

/* ---- The particle pass's shape, which changes no result -------------------------------------- */

typedef struct tiling {
    int group_size;
    bool has_sums; /* a tile's sums fit in shared memory */
    int batch;     /* the particles that a CPU deposits together, or 0 */
    int padding;   /* words of shared memory that only take up room */
} tiling;

/* Traced Lua has no loop of its own, but the library's stretch_change iterates. */
static bool has_loop(const code *code) {
    return code_has_word(code, "for") || code_has_word(code, "while") ||
           code_has_word(code, "stretch_change");
}

/* llvmpipe ends a thread's loops after 65,535 iterations. Users' GLSL and thin walls may
 * loop, so with those a job needs many threads. */
static bool may_loop_long(const world *world) {
    FOR_EACH(const material, each, &world->materials) {
        if (each->state.used && !each->model->is_built_in && has_loop(&each->model->code)) {
            return true;
        }
    }
    FOR_EACH(const force, each, world_parts(world, "forces")) {
        if (has_loop(&each->user_glsl.code) || each->region) {
            return true;
        }
    }
    return fused_count(world, OVER_PARTICLES) > 0 || colliders_have_thin(world);
}

/* The shared memory in which a work group sums impulses for the ledger, and notes which side of
 * thin walls its tile has. */
static int ledger_and_side_bytes(const world *world, const scales *scales) {
    int pending_sets = 1 + scales->liquids.has_tension + materials_cap_speed(world);
    pending_sets -= pending_sets == 1 && forces_count(world) == 0;
    pending_sets += fused_kernels_push(world);
    int tile_nodes = BLOCK_NODES << world->settings.dimension;
    return pending_sets * (int)sizeof(int32_t[2][3][IMPULSE_BINS]) +
           colliders_have_thin(world) * tile_nodes / CHAR_BIT;
}

/* The shared memory of one sum, over a tile. */
static int plane_bytes(const world *world) {
    const settings *settings = &world->settings;
    return 4 * 2 * settings->lattice.block *
           TILE_STRIDE(settings->dimension, world->gpu->has_cpu_shaders);
}

static tiling tiling_on_cpu(const world *world, const scales *scales) {
    enum { OTHER_BYTES = 96, MOST_BATCH_PLANES = 6 };
    const settings *settings = &world->settings;
    int planes = sum_planes(world, scales);
    int spare = world->gpu->max_shared_bytes - OTHER_BYTES - ledger_and_side_bytes(world, scales) -
                planes * plane_bytes(world);
    int lanes = world->gpu->lockstep_threads;
    if (may_loop_long(world)) {
        return (tiling){64, spare >= 0};
    }
    bool has_batches = settings->dimension == 3 && settings->spline == SPLINE_QUADRATIC &&
                       planes <= MOST_BATCH_PLANES && !has_column(world, "field");
    int entry_bytes = 4 + 8 * BATCH_PAIRS(has_column(world, "mean_shift"));
    int entries = (spare - (1 + planes % 2) * plane_bytes(world)) / entry_bytes;
    return (tiling){lanes, spare >= 0, has_batches ? entries / lanes * lanes : 0};
}

/* On NVIDIA, a multiprocessor's groups share the memory that one group may have, and their threads
 * share its registers. With more threads than these, registers spill and push tiles out. A solid's
 * registers spill even in six of the smallest groups, so its tiles are padded until five fit. */
static tiling tiling_on_gpu(const world *world, const scales *scales) {
    enum { LIQUID_THREADS = 768, SOLID_THREADS = 576, SOLID_TILES = 5 };
    enum { EXCESS_WORDS = 64 }; /* over a sixth of the room */
    enum { STEP = 64, LEAST_SIZE = 128, MOST_SIZE = 512 };
    int room = world->gpu->max_shared_bytes;
    int bytes =
        sum_planes(world, scales) * plane_bytes(world) + ledger_and_side_bytes(world, scales);
    if (bytes > room) {
        return (tiling){LEAST_SIZE, false};
    }
    bool is_solid = has_column(world, "strain_x");
    int size = (is_solid ? SOLID_THREADS : LIQUID_THREADS) / (room / bytes) / STEP * STEP;
    bool is_padded = is_solid && room / bytes == SOLID_TILES + 1;
    int padding = is_padded ? (room / (SOLID_TILES + 1) - bytes) / 4 + EXCESS_WORDS : 0;
    return (tiling){(int)fmin(fmax(size, LEAST_SIZE), MOST_SIZE), true, .padding = padding};
}

/* A group of a size that the user gives need not run in lockstep, so it has no batches. */
static tiling tiling_of(const world *world, const scales *scales) {
    tiling chosen =
        world->gpu->has_cpu_shaders ? tiling_on_cpu(world, scales) : tiling_on_gpu(world, scales);
    int given = (int)world->settings.group_size;
    return given ? (tiling){given, chosen.has_sums} : chosen;
}

size_t jobs_per_bundle(const world *world, const scales *scales) {
    int size = tiling_of(world, scales).group_size;
    return world->gpu->has_cpu_shaders || size % SMALL_JOB ? 0 : (size_t)size / SMALL_JOB;
}

/* ---- Defines --------------------------------------------------------------------------------- */

void write_defines(const world *world, const scales *scales, bool probing,
                   char defines[DEFINES_SIZE]) {
    const settings *settings = &world->settings;
    const liquids *liquids = &scales->liquids;
    tiling tiling = tiling_of(world, scales);
    const struct {
        const char *name;
        int value;
    } all[] = {
        {"GROUP_SIZE", tiling.group_size},
        {"LOCKSTEP", world->gpu->lockstep_threads},
        {"CORRECT_VOLUME", corrects_volume(world)},
        {"SHIFTS", shifts_liquids(world)},
        {"FINDS_GAPS", finds_gaps(world)},
        {"MEASURES_FILL", measures_fill(world)},
        {"HOLDS", scales->holds},
        {"DAMPS_WAVES", damps_waves(world)},
        {"MEAN_STRAIN", has_column(world, "mean_shift")},
        {"SURFACE_TENSION", liquids->has_tension},
        {"INTERFACES", liquids->has_interfaces},
        {"DEMIXING", liquids->demixes},
        {"LIQUID_CHANNEL", has_liquid_channel(liquids)},
        {"FRACTURE", has_column(world, "crack")},
        {"SPEED_CAPS", materials_cap_speed(world)},
        {"OPEN_WALLS", has_open_wall(settings)},
        {"SUM_PLANES", sum_planes(world, scales)},
        {"NODE_VECTORS", node_vectors(world, scales)},
        {"WIDE_SUMS", scales->wide},
        {"VOLUME_CHANNEL", scales->volume_channel},
        {"SHARED_SUMS", tiling.has_sums},
        {"TILE_PADDING", tiling.padding},
        {"BATCH", tiling.batch},
        {"BUNDLES", jobs_per_bundle(world, scales) > 0},
        {"AFFINE", carries_affine(settings)},
        {"FLIP", blends_flip(settings)},
        {"SEPARATES", settings->transfer == TRANSFER_ASFLIP},
        {"COLLIDERS", world->colliders.count > 0},
        {"THIN_WALLS", colliders_have_thin(world)},
        {"PROBE", probing},
        {"NODE_KERNELS", !probing && fused_count(world, OVER_NODES) > 0},
        {"PARTICLE_KERNELS", !probing && fused_count(world, OVER_PARTICLES) > 0},
        {"KERNELS_PUSH", !probing && fused_kernels_push(world)},
        {"SCRIPT_CHANNELS", fused_count(world, TO_CHANNEL) > 0},
    };
    for (size_t i = 0, used = 0; i < COUNT_OF(all); i++) {
        used += (size_t)snprintf(defines + used, DEFINES_SIZE - used, "#define %s %d\n",
                                 all[i].name, all[i].value);
    }
}
