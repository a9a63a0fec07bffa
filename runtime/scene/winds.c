#include "scene/winds.h"

#include <string.h>

#include "rigid/collider.h"
#include "scene/force.h"

/* As in rigid/winds.glsl. */
static const double EVERYWHERE = UINT32_MAX;

typedef struct wind {
    vector velocity;
    double drag;
    const region *region;
} wind;

enum { VELOCITY, DRAG }; /* as forces/wind.glsl declares them */

static bool is_wind(const force *force) {
    return strcmp(force->kind, "wind") == 0;
}

/* ---- The time step --------------------------------------------------------------------------- */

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
    for (size_t i = 0; i < world->forces.count; i++) {
        const force *force = world->forces.items[i];
        drag += is_wind(force) ? force->user_glsl.values.of[DRAG].number : 0;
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
    bool has_warned = false;
    for (size_t i = 0; i < world->forces.count; i++) {
        force *force = world->forces.items[i];
        has_warned = has_warned || force->has_warned;
        force->has_warned = true;
    }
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

/* ---- On free bodies -------------------------------------------------------------------------- */

static size_t list_winds(const world *world, wind winds[MAX_FORCES]) {
    size_t count = 0;
    for (size_t i = 0; i < world->forces.count; i++) {
        const force *force = world->forces.items[i];
        const user_glsl_values *values = &force->user_glsl.values;
        if (is_wind(force) && !force->material) {
            winds[count++] =
                (wind){values->of[VELOCITY].vector, values->of[DRAG].number, force->region};
        }
    }
    return count;
}

size_t winds_count(const world *world) {
    wind winds[MAX_FORCES];
    return list_winds(world, winds);
}

void winds_bind(const world *world, kernel *kernel) {
    wind winds[MAX_FORCES];
    double values[MAX_FORCES][4] = {0};
    double keys[MAX_FORCES][2] = {0};
    for (size_t i = 0, count = list_winds(world, winds); i < count; i++) {
        memcpy(values[i], winds[i].velocity.at, sizeof winds[i].velocity.at);
        values[i][3] = winds[i].drag;
        for (int word = 0; word < 2; word++) {
            keys[i][word] = winds[i].region ? winds[i].region->key[word] : EVERYWHERE;
        }
    }
    kernel_set_all(kernel, "winds", values[0]);
    kernel_set_all(kernel, "wind_regions", keys[0]);
}

double winds_acceleration(const world *world, vector velocity) {
    wind winds[MAX_FORCES];
    double sum = 0;
    for (size_t i = 0, count = list_winds(world, winds); i < count; i++) {
        double slip = vector_length(vector_subtract(winds[i].velocity, velocity));
        sum += slip * fmin(winds[i].drag, slip / world->settings.dx);
    }
    return sum;
}
