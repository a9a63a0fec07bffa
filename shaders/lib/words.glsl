// Values as tightly packed 32-bit words, with matrices by rows.

layout(std430) restrict buffer packed_words {
    uint words[];
};

void put_words(uint at, uint x) {
    words[at] = x;
}

void put_words(uint at, float x) {
    words[at] = floatBitsToUint(x);
}

void put_words(uint at, double x) {
    uvec2 halves = unpackDouble2x32(x);
    words[at] = halves.x;
    words[at + 1u] = halves.y;
}

void take_words(uint at, out uint x) {
    x = words[at];
}

void take_words(uint at, out float x) {
    x = uintBitsToFloat(words[at]);
}

void take_words(uint at, out double x) {
    x = packDouble2x32(uvec2(words[at], words[at + 1u]));
}

// A value of `count` elements of `stride` words; ROWS turns it into the order that is stored.
#define COMPOSITE_WORDS(type, element, count, stride, ROWS)                                        \
    void put_words(uint at, type x) {                                                              \
        type rows = ROWS(x);                                                                       \
        for (uint k = 0u; k < count; k++) {                                                        \
            put_words(at + k * stride, rows[k]);                                                   \
        }                                                                                          \
    }                                                                                              \
    void take_words(uint at, out type x) {                                                         \
        type rows;                                                                                 \
        for (uint k = 0u; k < count; k++) {                                                        \
            element row;                                                                           \
            take_words(at + k * stride, row);                                                      \
            rows[k] = row;                                                                         \
        }                                                                                          \
        x = ROWS(rows);                                                                            \
    }

COMPOSITE_WORDS(vec2, float, 2u, 1u, vec2)
COMPOSITE_WORDS(vec3, float, 3u, 1u, vec3)
COMPOSITE_WORDS(dvec2, double, 2u, 2u, dvec2)
COMPOSITE_WORDS(dvec3, double, 3u, 2u, dvec3)
COMPOSITE_WORDS(mat2, vec2, 2u, 2u, transpose)
COMPOSITE_WORDS(mat3, vec3, 3u, 3u, transpose)
