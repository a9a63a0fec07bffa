// The WIDTH numbers that are measured of one particle, with matrices by rows.
#include "particles/fields.glsl"

double measured[WIDTH];

void put_value(int at, double x) {
    measured[at] = x;
}

#define PUT_AS(given, wider)                                                                       \
    void put_value(int at, given x) {                                                              \
        put_value(at, wider(x));                                                                   \
    }
PUT_AS(float, double)
PUT_AS(uint, double)
PUT_AS(int, double)
PUT_AS(bool, double)

void put_value(int at, dvec2 x) {
    put_value(at, x.x);
    put_value(at + 1, x.y);
}

void put_value(int at, dvec3 x) {
    put_value(at, x.xy);
    put_value(at + 2, x.z);
}

PUT_AS(vec2, dvec2)
PUT_AS(vec3, dvec3)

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
