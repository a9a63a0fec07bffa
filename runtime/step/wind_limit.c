/* The limit that wind forces set on the time step. */
#include "rigid/collider.h"
#include "scene/force.h"

/* Drag acts apart from other forces, so a terminal speed is too high by a share of drag dt / 2. */
static const double MOST_DRAG_PER_SUBSTEP = 1.0 / 64;

/* In seconds, so that a run ends at any drag. A fall is then at most 0.01 mm/s too fast. */
static const double SHORTEST_SUBSTEP = 1e-6;

/* Whether anything pulls besides the winds, of which there are `winds`. */
static bool has_other_pull(const world *world, size_t winds) {
    bool has_pull = vector_length(world->settings.gravity) > 0 || forces_count(world) > winds;
    FOR_EACH(const collider, each, &world->colliders) {
        const properties *properties = &each->state.properties;
        has_pull = has_pull || vector_length(properties->applied_force) > 0 ||
                   vector_length(properties->applied_torque) > 0;
    }
    return has_pull;
}

/* The winds' drag, in 1/s. Drag that acts alone is exact over any substep, and counts as none. */
static double opposed_drag(const world *world) {
    double drag = 0;
    size_t winds = 0;
    FOR_EACH(const force, force, &forces_of(world)->base.parts) {
        drag += is_wind(force) ? force->user_glsl.values.of[WIND_DRAG].number : 0;
        winds += is_wind(force);
    }
    return drag > 0 && has_other_pull(world, winds) ? drag : 0;
}

/* The longest substep in which winds balance gravity and the other forces at the right speed. */
static double winds_max_dt(const system_state *system) {
    double drag = opposed_drag(system->world);
    return drag > 0 ? fmax(MOST_DRAG_PER_SUBSTEP / drag, SHORTEST_SUBSTEP) : INFINITY;
}

/* Warns once if a fixed dt is too long for the winds, or if their limit makes a run very long. */
static mpmrt_status winds_warn(system_state *system) {
    const world *world = system->world;
    const double NOTABLE_EXCESS = 0.05, VERY_SHORT = 2e-6;
    double drag = opposed_drag(world);
    double dt = world->settings.dt;
    double longest = winds_max_dt(system);
    double excess = drag * dt / -expm1(-drag * dt) - 1;
    bool *has_warned = &forces_of(world)->has_warned_of_wind;
    if (*has_warned || !(isnan(dt) ? longest < VERY_SHORT : excess > NOTABLE_EXCESS)) {
        return MPMRT_OK;
    }
    *has_warned = true;
    if (isnan(dt)) {
        warn(world->errors,
             "a wind's drag of %g /s takes %.3g substeps a second; lower it, or give a dt if the "
             "speed of a fall through the wind does not matter",
             drag, 1 / longest);
    } else {
        warn(world->errors,
             "with dt = %g s, things fall %.3g times as fast as they should through a wind whose "
             "drag is %g /s; leave dt out, or give at most %.3g s",
             dt, 1 + excess, drag, longest);
    }
    return MPMRT_OK;
}

const system_class winds_system = {"winds", .max_dt = winds_max_dt, .before_substeps = winds_warn};
