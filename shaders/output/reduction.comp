// The sum, the least or the greatest of a field, or of a script's function of a particle.
#define FOLDS_EXTREMES 1
#include "generated/reduction_defines.glsl"
#include "lib/math.glsl"
#include "output/values.glsl"

uniform float time;
uniform uint random_seed;
uniform dvecd relative_to;
uniform vecd domain_corner; // the near corner, as the script's GLSL measures positions

// Defines measure_fields(Fields f).
#include "generated/reduction.glsl"

void measure_particle(Record r) {
    measure_fields(unpack(r));
}

#include "output/fold.glsl"
