// Sums the force and the torque on each magnet. A thread takes either a magnet's charge, in the
// other sources' field, or a cell of material, whose reaction each magnet feels.
layout(local_size_x = 128) in;

#include "physics/magnetism/forces.glsl"
#include "physics/magnetism/sources.glsl"

void push(uint m, vecd x, vecd force) {
    vec3 torque = cross(widen(x) - magnets[m].pivot, widen(force));
    for (int axis = 0; axis < DIM; axis++) {
        ADD_TO_SUM(magnets[m].force[axis], force[axis])
    }
    for (int axis = DIM == 3 ? 0 : 2; axis < 3; axis++) {
        ADD_TO_SUM(magnets[m].torque[axis], torque[axis])
    }
}

vecd force_on_charge(uint c, uint own) {
    vecd field = uniform_field;
    for (uint m = 0u; m < magnet_count; m++) {
        if (m != own) {
            field += field_of_magnet(m, vecd(charges[c]));
        }
    }
    return charges[c].w * field;
}

float charge_in(ivecd cell) {
    float charge = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        charge += magnetisation_on(cell, axis) - magnetisation_on(cell + unit_along(axis), axis);
    }
    return charge;
}

void main() {
    uint i = thread_index();
    vecd x = vecd(0.0), from_cell = vecd(0.0);
    float cell_charge = 0.0;
    if (i < charge_count) {
        x = vecd(charges[i]);
    } else if (has_box && i - charge_count < cell_count) {
        x = middle_of(unflatten(i - charge_count, grid_size));
        cell_charge = charge_in(unflatten(i - charge_count, grid_size));
    }
    for (uint m = 0u; m < magnet_count; m++) {
        vecd force = vecd(0.0);
        if (i >= magnets[m].first && i < magnets[m].end) {
            force = force_on_charge(i, m);
        } else if (cell_charge != 0.0) {
            force = -cell_charge * field_of_magnet(m, x);
            from_cell += force;
        }
        push(m, x, force);
    }
    add_to_net_force(from_cell);
}
