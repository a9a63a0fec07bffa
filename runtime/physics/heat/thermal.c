#include "physics/heat/thermal.h"

#include "particles/fields.h"
#include "rigid/collider.h"
#include "scene/emitter.h"

static bool has_state(const model *model, const char *name) {
    return param_named((param_table){"", model->states, (size_t)model->state_count}, name);
}

static void add_own_columns(const material *material, layout *layout) {
    const thermal *heat = &material->state.values.heat;
    if (is_changeable(&material->phase)) {
        layout_add_sizes(layout); /* so that a particle keeps its mass */
    }
    if (value_or(heat->thermal_expansion, 0) != 0) {
        layout_add(layout, "swelling", 1);
    }
    if (has_state(material->model, "plastic_strain") && heat->plastic_heating != 0) {
        layout_add(layout, "plastic_work", 1);
    }
    if (material->phase.spent) {
        layout_add_state(layout, "burnt");
        layout_add(layout, "burnt_rest", 1);
    }
}

void heat_extend_layout(const world *world, layout *layout) {
    if (layout_has(layout, "excess_heat")) {
        return;
    }
    layout_add(layout, "temperature", 1);
    layout_add(layout, "excess_heat", 1);
    for (size_t i = 0; i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->state.used) {
            add_own_columns(material, layout);
        }
    }
}

void thermal_extend_layout(const material *material, layout *layout) {
    const thermal *heat = &material->state.values.heat;
    if (layout_has(layout, "excess_heat") || material->state.has_own_heat ||
        heat->temperature != ROOM_TEMPERATURE || is_changeable(&material->phase)) {
        heat_extend_layout(material->world, layout);
        add_own_columns(material, layout);
    }
}

mpmrt_status heat_switch_on(world *world) {
    if (heat_is_on(world)) {
        return MPMRT_OK;
    }
    layout layout = world->particles.layout;
    heat_extend_layout(world, &layout);
    TRY(world_reserve(world, &layout, world->particles.count));
    world_touch(world);
    return MPMRT_OK;
}

bool settings_have_heat(const settings *settings) {
    bool has_heat =
        meets_surroundings(settings) || settings->ambient_temperature != ROOM_TEMPERATURE;
    for (int face = 0; face < MAX_FACES; face++) {
        has_heat = has_heat || is_set(settings->wall_temperature[face]);
    }
    return has_heat;
}

mpmrt_status heat_switch_on_for_parts(world *world) {
    bool has_heat = world->heaters.count > 0 || settings_have_heat(&world->settings);
    for (size_t i = 0; i < world->colliders.count; i++) {
        has_heat |= ((const collider *)world->colliders.items[i])->state.properties.temperature > 0;
    }
    for (size_t i = 0; i < world->emitters.count; i++) {
        has_heat |= is_set(((const emitter *)world->emitters.items[i])->state.temperature);
    }
    return has_heat ? heat_switch_on(world) : MPMRT_OK;
}

bool materials_have(const world *world, bool (*trait)(const thermal *heat)) {
    for (size_t i = 0; i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->state.used && trait(&material->state.values.heat)) {
            return true;
        }
    }
    return false;
}
