// Copies the field FIELD, for a range of rows, from the particles to packed words or, if WRITING,
// the other way. With FROM_SOLVER, it reads floats that the solver has computed instead.
#include "particles/fields.glsl"
#include "particles/rows.glsl"
#include "world/words.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer solver_values {
    float from_solver[];
};

uniform uint row_words;

void put_words(uint at, Place place) {
    Coordinates x = coordinates_of(place, domain_min);
    for (int axis = 0; axis < DIM; axis++) {
        put_words(at + 2u * uint(axis), x.along[axis]);
    }
}

// Far from the origin a place is finer than its coordinates, so one that is written as it was read
// is left alone.
void take_words(uint at, inout Place place) {
    Coordinates before = coordinates_of(place, domain_min);
    for (int axis = 0; axis < DIM; axis++) {
        Binary64 given;
        take_words(at + 2u * uint(axis), given);
        if (given != before.along[axis]) {
            place = with_coordinate(place, axis, given, domain_min[axis]);
        }
    }
}

void main() {
    OWN_ROW(i, r, row)
#if FROM_SOLVER
    for (uint k = 0u; k < row_words; k++) {
        put_words(row * row_words + k, from_solver[i * row_words + k]);
    }
#elif WRITING
    Fields before = unpack(r);
    Fields after = before;
    take_words(row * row_words, after.FIELD);
    pack(r, before, after);
    store_record(i, r, ALL_LANES);
#else
    put_words(row * row_words, unpack(r).FIELD);
#endif
}
