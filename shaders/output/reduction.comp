// The sum, the least or the greatest of a field, or of a script's function of a particle.
#include "generated/reduction_defines.glsl"
#include "lib/math.glsl"
#include "numerics/folding.glsl"
#include "output/values.glsl"

uniform float time;
uniform uint random_seed;
uniform int folding;
uniform vecd domain_corner; // the near corner, as the script's GLSL measures positions

// Defines measure_fields(Fields f).
#include "generated/reduction.glsl"

void measure_particle(Record r) {
    put_value(0, 1.0);
    measure_fields(unpack(r));
}

#define Value Binary64
#define as_result(value) value

Value neutral_in(int column) {
    return column == 0 || folding == FOLD_SUM ? binary64_of(0.0)
           : folding == FOLD_LEAST            ? INFINITY64
                                              : negated64(INFINITY64);
}

Value fold(int column, Value a, Value b) {
    return folded(column == 0 ? FOLD_SUM : folding, a, b);
}

#include "output/fold.glsl"
