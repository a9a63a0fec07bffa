#include "physics/air/passes.h"

#include <stdio.h>

#include "constitutive/material_values.h"
#include "physics/air/response.h"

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

mpmrt_status air_kernel(air_flow *flow, const char *path, kernel **found) {
    static const char *const blocks[AIR_BUFFERS] = {"air_work",    "air_extrema", "air_sums",
                                                    "heater_list", "air_parents", "air_regions",
                                                    "air_bodies",  "air_loads"};
    world *world = flow->base.world;
    const air *air = air_of(world);
    const air_values *values = &air->values;
    size_t heaters = world_parts(world, "heat")->count;
    char defines[128];
    snprintf(defines, sizeof defines,
             "#define HEATERS %d\n#define HAS_HEAT %d\n#define OBSTACLES %d\n#define SHELTERS %d\n",
             heaters > 0, heat_is_on(world), world->colliders.count > 0, may_shelter(air));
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
