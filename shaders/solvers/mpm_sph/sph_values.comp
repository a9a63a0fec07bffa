// Adds the SPH particles' pressures or accelerations to those that MPM has derived for its own.
#include "particles/fields.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer solver_values {
    float values[];
};

uniform bool is_pressure;

void main() {
    OWN_RECORD(i, r)
    if (!is_coupled_sph(get_material(r))) {
        return;
    }
    if (is_pressure) {
        values[i] = unpack(r).pressure;
        return;
    }
    for (int axis = 0; axis < DIM; axis++) { // SPH's trial has left it in this column
        values[i * uint(DIM) + uint(axis)] = get_guest_push(r)[axis];
    }
}
