#include "constitutive/moduli.h"

#include "constitutive/material_table.h"
#include "constitutive/models.h"
#include "constitutive/solids.h"

static mpmrt_status run_probe(const material *material, buffer *row, buffer *outcome,
                              float measured[4]) {
    const world *world = material->world;
    kernel *kernel = NULL;
    TRY(model_kernel(world->gpu, material->model, "constitutive/moduli.comp",
                     world->settings.dimension, &kernel));
    TRY(material_upload_row(material, row));
    TRY(buffer_allocate(outcome, sizeof(float[4])));
    kernel_bind(kernel, "material_table", row);
    kernel_bind(kernel, "outcome", outcome);
    kernel_set(kernel, "dx", world->settings.dx);
    kernel_run_groups(kernel, 1);
    buffer_read(outcome, 0, sizeof(float[4]), measured);
    return MPMRT_OK;
}

static mpmrt_status measure(material *material) {
    world *world = material->world;
    buffer row = buffer_named(world->gpu, &world->memory, "scratch");
    buffer outcome = row;
    float measured[4];
    mpmrt_status status = run_probe(material, &row, &outcome, measured);
    buffer_release(&row);
    buffer_release(&outcome);
    TRY(status);
    bool is_sound = isfinite(measured[0] + measured[1]) && measured[0] > 0 && measured[1] >= 0;
    material->moduli = (moduli){
        measured[3], is_sound ? measured[0] : 0, is_sound ? measured[1] : 0, measured[2] != 0,
        true,        material->state.values};
    material_mark_stale(material);
    return MPMRT_OK;
}

static bool is_current(const material *material) {
    param_table own = {"", model_own_param(material->model, 0), (size_t)material->model->own_count};
    return material->moduli.is_measured &&
           params_equal(own, &material->moduli.measured_for, &material->state.values);
}

/* A liquid whose modulus is automatic is never stiff enough to lock. */
static bool needs_moduli(const material *material) {
    return is_solid_material(material) ||
           (material->model->is_liquid && !material->state.automatic &&
            solver_of(material) == SOLVER_MPM);
}

mpmrt_status moduli_update(material *material) {
    return needs_moduli(material) && !is_current(material) ? measure(material) : MPMRT_OK;
}
