#include "constitutive/moduli.h"

#include "constitutive/material_table.h"
#include "constitutive/model_glsl.h"
#include "constitutive/solids.h"

static mpmrt_status measure(material *material, buffer *row, buffer *outcome) {
    const world *world = material->world;
    kernel *kernel = NULL;
    measured_moduli found;
    TRY(model_kernel(world->gpu, material->model, "constitutive/moduli.comp",
                     world->settings.dimension, &kernel));
    TRY(material_upload_row(material, row));
    TRY(buffer_allocate(outcome, sizeof found));
    kernel_bind(kernel, "material_table", row);
    kernel_bind(kernel, "outcome", outcome);
    kernel_set(kernel, "dx", world->settings.dx);
    kernel_run_groups(kernel, 1);
    buffer_read(outcome, 0, sizeof found, &found);
    bool is_valid = isfinite(found.bulk + found.shear) && found.bulk > 0 && found.shear >= 0;
    material->moduli = (moduli){found.longitudinal, .yields = found.yields, .is_measured = true,
                                .measured_for = material->state.values};
    material->moduli.bulk = is_valid ? found.bulk : 0;
    material->moduli.shear = is_valid ? found.shear : 0;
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
    if (!needs_moduli(material) || is_current(material)) {
        return MPMRT_OK;
    }
    buffer row = world_buffer(material->world, "scratch");
    buffer outcome = row;
    mpmrt_status status = measure(material, &row, &outcome);
    buffer_release(&row);
    buffer_release(&outcome);
    return status;
}
