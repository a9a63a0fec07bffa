#include "physics/air/passes.h"

#include <stdio.h>

#include "constitutive/material_values.h"
#include "physics/air/response.h"
#include "rigid/collider_table.h"

bool air_is_open(const air *air) {
    bool is_open = false;
    for (int face = 0; face < 2 * air->world->settings.dimension; face++) {
        is_open = is_open || air->sides[face] == SIDE_OPEN;
    }
    return is_open;
}

/* Whether there is a small body, and a collider that could keep the wind from it. */
static bool may_shelter(const air *air) {
    size_t small = 0;
    FOR_EACH(const collider, each, &air->world->colliders) {
        small += is_small(each, air);
    }
    return small > 0 && small < air->world->colliders.count;
}

enum { DEFINES_SIZE = 128 };

static void write_defines(const air *air, char defines[DEFINES_SIZE]) {
    const world *world = air->world;
    snprintf(defines, DEFINES_SIZE,
             "#define HEATERS %d\n#define HAS_HEAT %d\n#define OBSTACLES %d\n#define SHELTERS %d\n",
             world_parts(world, "heat")->count > 0, heat_is_on(world), world->colliders.count > 0,
             may_shelter(air));
}

void air_request_kernels(const system_state *system) {
    world *world = system->world;
    const air *air = air_of(world);
    if (!air) {
        return;
    }
    bool has_particles = world->particles.count > 0;
    bool has_colliders = world->colliders.count > 0;
    const struct {
        const char *path;
        bool is_used;
    } passes[] = {{"physics/air/scatter.comp", has_particles},
                  {"physics/air/gather.comp", has_particles},
                  {"physics/air/measure.comp", has_particles},
                  {"physics/air/prepare.comp", true},
                  {"physics/air/advect.comp", true},
                  {"physics/air/forces.comp", true},
                  {"physics/air/assemble.comp", true},
                  {"physics/air/project.comp", true},
                  {"physics/air/exchange.comp", true},
                  {"physics/air/borne.comp", true},
                  {"physics/air/outflow.comp", !air_is_open(air)},
                  {"physics/air/label_regions.comp", has_colliders},
                  {"physics/air/loads.comp", has_colliders},
                  {"physics/air/follow_bodies.comp", world->collider_table->has_bodies},
                  {"physics/air/body_term.comp", world->collider_table->has_bodies}};
    char defines[DEFINES_SIZE];
    write_defines(air, defines);
    poisson_request_kernels(&((const air_flow *)system)->poisson);
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (passes[i].is_used) {
            world_request(world, passes[i].path, defines);
        }
    }
}

mpmrt_status air_kernel(air_flow *flow, const char *path, kernel **found) {
    static const char *const blocks[AIR_BUFFERS] = {"air_work",    "air_extrema", "air_sums",
                                                    "heater_list", "air_parents", "air_regions",
                                                    "air_bodies",  "air_loads"};
    world *world = flow->base.world;
    const air *air = air_of(world);
    const air_values *values = &air->values;
    size_t heaters = world_parts(world, "heat")->count;
    char defines[DEFINES_SIZE];
    write_defines(air, defines);
    TRY(world_kernel(world, path, defines, found));
    kernel *kernel = *found;
    for (int i = 0; i < AIR_BUFFERS; i++) {
        kernel_offer_buffer(kernel, blocks[i], &flow->buffers[i]);
    }
    air_bind(air, kernel);
    poisson_bind(&flow->poisson, kernel);
    kernel_set_all(kernel, "gravity", world->settings.gravity.at);
    kernel_set(kernel, "confinement", values->vorticity_confinement);
    kernel_offer(kernel, "only_region", !air_is_open(air));
    kernel_offer(kernel, "heater_count", (double)heaters);
    kernel_offer(kernel, "smoke_lifetime", value_or(values->smoke_lifetime, 1e30));
    kernel_offer_all(kernel, "air_properties",
                     (double[]){values->density, values->viscosity, values->conductivity,
                                values->heat_capacity});
    kernel_offer(kernel, "mass_ratio", cell_volume(&world->settings) / air_cell_mass(air));
    return MPMRT_OK;
}

void air_run(const air_flow *flow, kernel *kernel, double seconds) {
    kernel_set(kernel, "seconds", seconds);
    kernel_set(kernel, "outflow_unit", outflow_unit(seconds));
    kernel_run(kernel, air_plane_size(air_of(flow->base.world)));
}

mpmrt_status air_pass(air_flow *flow, const char *path, double seconds) {
    kernel *kernel = NULL;
    TRY(air_kernel(flow, path, &kernel));
    air_run(flow, kernel, seconds);
    return MPMRT_OK;
}
