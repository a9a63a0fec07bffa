/* Heaters, transitions, and advancing heat while nothing moves. */
#include "physics/heat/heat.h"
#include "api/runtime.h"
#include "physics/heat/heater.h"
#include "physics/heat/phases.h"

mpmrt_status mpmrt_heater_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *settings, mpmrt_handle *heater) {
    return runtime_create_part(runtime, simulation, settings, heater_create, &heater_class, heater);
}

mpmrt_status mpmrt_transition_declare(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                      const mpmrt_entry *settings) {
    ENTER_WORLD(runtime, simulation);
    return transition_declare(world, settings);
}

mpmrt_status mpmrt_advance_heat(mpmrt_runtime *runtime, mpmrt_handle simulation, double seconds) {
    ENTER_WORLD(runtime, simulation);
    return heat_advance(world, seconds);
}
