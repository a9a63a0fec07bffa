// The WIDTH numbers that are measured of one particle, with matrices by rows.
#include "particles/fields.glsl"

#ifndef MEASURED_CORNER
#define MEASURED_CORNER domain_min // where the domain's near corner counts as being
#endif

Binary64 measured[WIDTH];

void put_value(int at, Binary64 x) {
    measured[at] = x;
}

#define PUT_NUMBER(type)                                                                           \
    void put_value(int at, type x) {                                                               \
        measured[at] = binary64_of(x);                                                             \
    }
PUT_NUMBER(float)
PUT_NUMBER(uint)
PUT_NUMBER(int)

void put_value(int at, Place place) {
    Coordinates x = coordinates_of(place, MEASURED_CORNER);
    for (int axis = 0; axis < DIM; axis++) {
        measured[at + axis] = x.along[axis];
    }
}

void put_value(int at, vec2 x) {
    put_value(at, x.x);
    put_value(at + 1, x.y);
}

void put_value(int at, vec3 x) {
    put_value(at, x.xy);
    put_value(at + 2, x.z);
}

void put_value(int at, vec4 x) {
    put_value(at, x.xy);
    put_value(at + 2, x.zw);
}

void put_value(int at, mat2 x) {
    put_value(at, vec4(x[0].x, x[1].x, x[0].y, x[1].y));
}

void put_value(int at, mat3 x) {
    mat3 rows = transpose(x);
    put_value(at, rows[0]);
    put_value(at + 3, rows[1]);
    put_value(at + 6, rows[2]);
}

// The fields that Fields lacks, which output/field_list.c has copied out, one after another.
#ifdef WITH_COPIES
#include "particles/rows.glsl"

layout(std430) restrict readonly buffer copied_fields {
    float copied_numbers[];
};

float copied(uint id, uint columns_before, uint width, uint k) {
    return copied_numbers[columns_before * particle_count + row_of(id) * width + k];
}
#endif
