#include "scene/materials/stiffness_warnings.h"

#include "constitutive/soften.h"
#include "scene/extrema.h"

static const double LONG_RUN = 1e5;    /* substeps in all */
static const double SLOW_SECOND = 5e5; /* substeps for each simulated second */
static const double FRAME = 0.01;      /* s; an advance this long may be one of very many */

/* How many times as long softening would make a substep; 1 if the material is softened already. */
static double gain_by_softening(const material *material) {
    struct material trial = *material;
    material_switch_softening(&trial, true);
    return material->state.softening.is_on ? 1 : 1 / sqrt(trial.state.softening.stiffness);
}

static void warn_of_long_run(material *material, double rate) {
    const world *world = material->world;
    double left = world->final_substeps.end - world->time; /* NaN if the script counts substeps */
    double coming = rate * fmax(left, 0);
    bool is_slow = rate >= SLOW_SECOND && !(left <= FRAME);
    if (material->has_warned_stiff || !(is_slow || (double)world->steps + coming >= LONG_RUN)) {
        return;
    }
    double gain = gain_by_softening(material);
    bool would_help = gain >= 2;
    if (!is_slow && !would_help) {
        return;
    }
    errors message;
    errors_set(&message, "%s is so stiff%s that a second takes %.3g %s substeps", material->name,
               would_help ? "" : " or viscous", rate / (rate < 1e6 ? 1e3 : 1e6),
               rate < 1e6 ? "thousand" : "million");
    if (coming >= LONG_RUN) {
        errors_append(&message, ", and the next %.3g s take %.3g million", left, coming / 1e6);
    }
    if (would_help) {
        errors_append(&message, "; soften = true makes them about %.0f times as long", gain);
    } else {
        errors_append(&message, "; soften will not help, but lower values or a larger dx will");
    }
    warn(world->errors, "%s", message.message);
    material->has_warned_stiff = true;
}

/* The strain of an impact is about its speed divided by the speed of sound. */
static void warn_of_squashing(material *material) {
    const softening *softening = &material->state.softening;
    if (!material->state.used || !softening->is_on || softening->stiffness == 1 ||
        material->has_warned_soft) {
        return;
    }
    extrema extrema;
    double sound = real_sound_speed(material) * sqrt(softening->stiffness);
    if (!extrema_measure(material->world, 0, &extrema) && extrema.all.speed > sound / 3) {
        warn(material->world->errors,
             "soften has slowed sound in %s to %.3g m/s, so an impact at this scene's %.3g m/s "
             "will squash it; give it soften = false",
             material->name, sound, extrema.all.speed);
        material->has_warned_soft = true;
    }
}

void material_warn_of_stiffness(material *material, double substeps_per_second) {
    const world *world = material->world;
    warn_of_long_run(material, substeps_per_second);
    for (size_t i = 0; world->steps == 0 && i < world->materials.count; i++) {
        warn_of_squashing(world->materials.items[i]);
    }
}
