/* Heaters, transitions, and heat by itself. */
#include "physics/heat/heat.h"
#include "api/runtime.h"
#include "physics/heat/heater.h"
#include "physics/heat/phases.h"

mpmrt_status mpmrt_heater_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *settings, mpmrt_handle *heater) {
    ENTER(runtime);
    world *world = NULL;
    struct heater *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, heater, &world));
    TRY(heater_create(world, settings, &made));
    *heater = registry_add(&runtime->host.registry, &heater_class, made, world);
    return MPMRT_OK;
}

mpmrt_status mpmrt_transition_declare(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                      const mpmrt_entry *settings) {
    ENTER(runtime);
    world *world = NULL;
    TRY(runtime_find_world(runtime, simulation, &world));
    return transition_declare(world, settings);
}

mpmrt_status mpmrt_advance_heat(mpmrt_runtime *runtime, mpmrt_handle simulation, double seconds) {
    ENTER(runtime);
    world *world = NULL;
    TRY(runtime_find_world(runtime, simulation, &world));
    return heat_advance(world, seconds);
}
