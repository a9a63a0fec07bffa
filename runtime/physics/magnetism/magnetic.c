#include "physics/magnetism/magnetic.h"

#include "physics/magnetism/magnet.h"

mpmrt_status magnetic_check(const material *material) {
    const model *model = material->model;
    return material->state.values.magnetic.remanence > 0 && model->keeps_only_volume
               ? REFUSE(material->world->errors,
                        "remanence is for a solid, whose turning it follows, and the model '%s' is "
                        "not one",
                        model->name)
               : MPMRT_OK;
}

void magnetic_extend_layout(const material *material, layout *layout) {
    const magnetic *magnetic = &material->state.values.magnetic;
    if (value_or(magnetic->susceptibility, 0) != 0 || magnetic->remanence > 0) {
        layout_add(layout, "magnetic_pull", material->world->settings.dimension);
        layout_add(layout, "field_strength", 1);
    }
    if (magnetic->remanence > 0) {
        layout_add(layout, "couple", 1);
    }
}

double strongest_source(const world *world) {
    double strongest = vector_length(world->settings.magnetic_field);
    for (size_t i = 0; i < world->magnets.count; i++) {
        const magnet *magnet = world->magnets.items[i];
        strongest =
            fmax(strongest, magnet_is_present(magnet) * vector_length(magnet->magnetisation));
    }
    for (size_t i = 0; i < world->materials.count; i++) {
        const material_state *state = &((const material *)world->materials.items[i])->state;
        strongest = fmax(strongest, state->used * state->values.magnetic.remanence);
    }
    return strongest;
}
