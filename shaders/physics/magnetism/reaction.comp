// Sums the force and the torque on each magnet. A thread takes either a magnet's charge, in the
// other sources' field, or a cell of material, whose reaction each magnet feels.
layout(local_size_x = 64) in;

#include "physics/magnetism/box.glsl"
#include "physics/magnetism/sources.glsl"

void push(uint m, vecd x, vecd force) {
    vec3 torque = cross(widen(x) - magnets[m].pivot, widen(force));
    for (uint k = 0u; k < 6u; k++) {
        float part = k < 3u ? widen(force)[k] : torque[k - 3u];
        ADD_WIDE(magnets[m].sums[k * LOAD_BINS + thread_index() % LOAD_BINS],
                 wide_of(FIELD_SUM_UNITS * part))
    }
}

void push_charge(uint c) {
    vecd x = vecd(charges[c]), field = uniform_field;
    uint own = 0u;
    for (uint m = 0u; m < magnet_count; m++) {
        if (c >= magnets[m].first && c < magnets[m].end) {
            own = m;
        } else {
            field += field_of_magnet(m, x);
        }
    }
    push(own, x, charges[c].w * field);
}

void push_from_cell(ivecd cell) {
    float charge = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        charge += magnetisation_on(cell, axis) - magnetisation_on(cell + unit_along(axis), axis);
    }
    for (uint m = 0u; charge != 0.0 && m < magnet_count; m++) {
        vecd force = -charge * field_of_magnet(m, middle_of(cell));
        push(m, middle_of(cell), force);
        add_to_net_force(force);
    }
}

void main() {
    uint i = thread_index();
    if (i < charge_count) {
        push_charge(i);
    } else if (has_box && i - charge_count < cell_count) {
        push_from_cell(unflatten(i - charge_count, grid_size));
    }
}
