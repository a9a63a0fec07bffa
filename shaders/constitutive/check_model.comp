// Calls all of a model's functions, to show whether it compiles.
#include "constitutive/model.glsl"

layout(local_size_x = 1) in;

layout(std430) restrict buffer outcome {
    mat3 stress;
    vec4 scalars;
};

void main() {
    Point p = blank_point();
#define CALL_ALL(tag)                                                                              \
    Params_##tag m = params_##tag(0u, p);                                                          \
    stress = kirchhoff_stress_##tag(m, p);                                                         \
    scalars = vec4(wave_speed_##tag(m, p), kinematic_viscosity_##tag(m, p),                        \
                   energy_density_##tag(m, p), max_expansion_##tag(m));
    EACH_MODEL(CALL_ALL)
}
