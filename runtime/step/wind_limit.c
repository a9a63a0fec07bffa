#include "step/wind_limit.h"

#include "rigid/collider.h"
#include "scene/force.h"

/* Drag and other accelerations act in turn, so a terminal speed is too high by half of drag dt. */
static const double MOST_DRAG_PER_SUBSTEP = 1.0 / 64;

/* In seconds, so that a run ends at any drag. A fall is then at most 0.01 mm/s too fast. */
static const double SHORTEST_SUBSTEP = 1e-6;

/* Whether anything acts beside that many winds. */
static bool has_other_pull(const world *world, size_t winds) {
    bool has_pull = vector_length(world->settings.gravity) > 0 || forces_count(world) > winds;
    for (size_t i = 0; i < world->colliders.count; i++) {
        const properties *properties =
            &((const collider *)world->colliders.items[i])->state.properties;
        has_pull = has_pull || vector_length(properties->applied_force) > 0 ||
                   vector_length(properties->applied_torque) > 0;
    }
    return has_pull;
}

/* In 1/s. Drag that acts alone is exact over any substep, and counts as none. */
static double opposed_drag(const world *world) {
    double drag = 0;
    size_t winds = 0;
    FOR_EACH(const force, force, &forces_of(world)->base.parts) {
        drag += is_wind(force) ? force->user_glsl.values.of[WIND_DRAG].number : 0;
        winds += is_wind(force);
    }
    return drag > 0 && has_other_pull(world, winds) ? drag : 0;
}

double winds_longest_substep(const world *world) {
    double drag = opposed_drag(world);
    return drag > 0 ? fmax(MOST_DRAG_PER_SUBSTEP / drag, SHORTEST_SUBSTEP) : INFINITY;
}

void winds_check_substep(const world *world) {
    const double NOTABLE_EXCESS = 0.05, VERY_SHORT = 2e-6;
    double drag = opposed_drag(world);
    double dt = world->settings.dt;
    double longest = winds_longest_substep(world);
    double excess = drag * dt / -expm1(-drag * dt) - 1;
    if (!(isnan(dt) ? longest < VERY_SHORT : excess > NOTABLE_EXCESS)) {
        return;
    }
    bool has_warned = forces_of(world)->has_warned_of_wind;
    forces_of(world)->has_warned_of_wind = true;
    if (!has_warned && isnan(dt)) {
        warn(world->errors,
             "a wind's drag of %g /s takes %.3g substeps a second; lower it, or give a dt if the "
             "speed of a fall through the wind does not matter",
             drag, 1 / longest);
    } else if (!has_warned) {
        warn(world->errors,
             "with dt = %g s, things fall %.3g times as fast as they should through a wind whose "
             "drag is %g /s; leave dt out, or give at most %.3g s",
             dt, 1 + excess, drag, longest);
    }
}
