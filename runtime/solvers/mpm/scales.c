/* Chooses the units of the grid's integer sums: as fine as they can be without overflowing. */
#include "base/power.h"
#include "constitutive/solids.h"
#include "solvers/mpm/hold.h"
#include "solvers/mpm/plan.h"

/* The most that a particle can be expected to deposit on a node, as a speed. */
static double expected_peak(const plan *plan, const settings *settings) {
    const particle_extrema *all = &plan->extrema.all;
    double from_stress = 6 * plan->dt * all->stress / settings->dx;
    double peak = all->speed + spline_support(settings) / 2.0 * all->shear + from_stress +
                  plan_speed_gain(plan, settings) + plan->extrema.collider_speed;
    return fmax(peak, fmax(2e-3 * all->signal, 1e-9 * settings->dx / plan->dt));
}

/* The least scale of velocity at which rounding to one word keeps a light or slow material's share
 * of the sums, or infinity if none does. The linear kernel takes gradients from its lightest nodes,
 * and a scene without stress is a study of the transfer itself. */
static double least_velocity_scale(const plan *plan, const settings *settings) {
    const particle_extrema *all = &plan->extrema.all;
    double mass_scale = plan->scales.mass;
    if (settings->spline == SPLINE_LINEAR || all->signal == 0 ||
        all->least_mass * mass_scale < 0x1p13) {
        return INFINITY;
    }
    double gravity = vector_length(settings->gravity);
    double pull = gravity > 0 ? gravity : all->acceleration;
    double least_change =
        pull > 0 ? pull * plan->dt * all->least_mass : plan->extrema.least_momentum / 128;
    return power_of_two_above(32 / (least_change * mass_scale));
}

/* A second word slows every substep, and a thin margin risks only a retry. So first the margin for
 * speed is halved, and that for mass is cut if particles have crowded into a cell, as where a
 * splash's sheets meet. A node takes 0.4 to 0.6 of such a crowd. */
static void make_room_for_speed(plan *plan, const world *world, uint32_t crowding) {
    const settings *settings = &world->settings;
    const particle_extrema *all = &plan->extrema.all;
    const margins *margins = &plan->margins;
    scales *scales = &plan->scales;
    double word = world->colliders.count > 0 ? 0x1p30 : 0x1p31; /* contact may double a sum */
    double peak = expected_peak(plan, settings);
    double speed = ldexp(power_of_two_above(4 * peak), margins->more_speed);
    scales->velocity = word / (scales->count_limit * speed);

    double least_scale = least_velocity_scale(plan, settings);
    double in_full_cell = fmax(1 / all->share, 1 << settings->dimension);
    double neighbours = fmax(0.75 * crowding, 5 * in_full_cell);
    double least_count = fmin(neighbours * all->mass * scales->mass, scales->count_limit);
    double spare = word / (least_scale * least_count * 2 * peak);
    if (scales->velocity < least_scale && spare >= 1 && !margins->more_speed &&
        !margins->more_mass) {
        scales->velocity = least_scale;
        scales->count_limit = fmin(floor(least_count * sqrt(spare)), scales->count_limit);
    }
    scales->speed_limit = 0.99 * word / (scales->count_limit * scales->velocity);
    scales->wide = scales->velocity < least_scale;
}

/* A particle's volumetric strain is summed by its volume, and may grow fourfold before that
 * overflows. Its compliance is summed too, so a stiff solid beside a soft one needs the second
 * word. */
static void choose_strain_scale(plan *plan) {
    const double LEAST_STRAIN = 1e-3, MOST_CONTRAST = 64;
    const particle_extrema *all = &plan->extrema.all;
    scales *scales = &plan->scales;
    double expected = 4 * fmax(fmaxf(all->strain, all->speed / all->signal), LEAST_STRAIN);
    scales->strain = 0x1p31 / scales->count_limit /
                     power_of_two_above(ldexp(fmin(expected, 8), plan->margins.more_speed));
    scales->least_bulk = all->bulk > 0 ? power_of_two_below(all->least_bulk) : 1;
    scales->wide |= all->bulk > MOST_CONTRAST * all->least_bulk;
}

static void choose_channels(scales *scales, const world *world) {
    const material *only = only_material(world);
    const layout *layout = &world->particles.layout;
    scales->volume_channel = !only || only->model->is_gas || layout_has(layout, "given_mass") ||
                             layout_has(layout, "field") || layout_has(layout, "swelling") ||
                             layout_varies(layout, "density");
    scales->liquids = liquids_of(world, false);
}

/* A material that flows leads to holds, even if an emitter has yet to release it. Shaders that can
 * hold from the start need not be compiled again then. */
static bool expects_holds(const world *world) {
    FOR_EACH(const material, each, &world->materials) {
        if (each->state.used && can_flow(each)) {
            return holds_grid(&world->settings);
        }
    }
    return false;
}

/* A particle may have 2^22 counts of mass, so that the shader can round by adding, and a sum may
 * have 2^31. A node's mass is checked in each substep, in which it can gain at most that of 27
 * nodes, so a limit of 2^27 never wraps. */
void scales_choose(plan *plan, const world *world, uint32_t crowding) {
    const settings *settings = &world->settings;
    const particle_extrema *all = &plan->extrema.all;
    const material *only = only_material(world);
    scales *scales = &plan->scales;
    double neighbours =
        ldexp(2.5 * fmax(crowding, 1 << settings->dimension), plan->margins.more_mass);
    double counts = fmin(0x1p22, 0x1p27 / power_of_two_above(neighbours));

    scales->mass = power_of_two_below(counts / all->mass);
    scales->count_limit = power_of_two_above(neighbours * all->mass * scales->mass);
    choose_channels(scales, world);
    scales->volume = scales->volume_channel
                         ? power_of_two_below(all->mass * scales->mass / all->share)
                         : scales->mass * only->state.values.density;
    scales->fine = fmin(0x1p16, fmax(0x1p26 / power_of_two_above(neighbours), 1));
    make_room_for_speed(plan, world, crowding);
    choose_strain_scale(plan);
    scales->holds = plan->hold_time > 0 || expects_holds(world);
    plan->has_scales = true;
}

scales scales_expected(plan plan, const world *world, uint32_t crowding) {
    if (plan.revision == world->revision && plan.has_scales) {
        return plan.scales;
    }
    if (plan.extrema.all.mass > 0) {
        scales_choose(&plan, world, crowding);
    } else { /* no particle has been surveyed yet */
        plan.scales = (scales){.holds = expects_holds(world)};
        choose_channels(&plan.scales, world);
    }
    return plan.scales;
}

/* The ledger's units are finer than the grid's, with room for any velocity given to a node. */
tally_units units_of(const scales *scales, double dt, double dx) {
    return (tally_units){scales->mass,
                         fmin(0x1p10 * scales->velocity, power_of_two_below(0x1p24 * dt / dx))};
}
