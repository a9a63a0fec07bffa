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

void put_words(uint at, uvec2 x) {
    words[at] = x.x;
    words[at + 1u] = x.y;
}

void take_words(uint at, out uint x) {
    x = words[at];
}

void take_words(uint at, out float x) {
    x = uintBitsToFloat(words[at]);
}

void take_words(uint at, out uvec2 x) {
    x = uvec2(words[at], words[at + 1u]);
}

// Values of two and of three elements of `stride` words; ROWS gives the order that is stored.
#define COMPOSITE_WORDS(two, of_two, stride_two, three, of_three, stride_three, ROWS)              \
    void put_words(uint at, two x) {                                                               \
        put_words(at, ROWS(x)[0]);                                                                 \
        put_words(at + stride_two, ROWS(x)[1]);                                                    \
    }                                                                                              \
    void put_words(uint at, three x) {                                                             \
        put_words(at, ROWS(x)[0]);                                                                 \
        put_words(at + stride_three, ROWS(x)[1]);                                                  \
        put_words(at + 2u * stride_three, ROWS(x)[2]);                                             \
    }                                                                                              \
    void take_words(uint at, out two x) {                                                          \
        of_two a, b;                                                                               \
        take_words(at, a);                                                                         \
        take_words(at + stride_two, b);                                                            \
        x = ROWS(two(a, b));                                                                       \
    }                                                                                              \
    void take_words(uint at, out three x) {                                                        \
        of_three a, b, c;                                                                          \
        take_words(at, a);                                                                         \
        take_words(at + stride_three, b);                                                          \
        take_words(at + 2u * stride_three, c);                                                     \
        x = ROWS(three(a, b, c));                                                                  \
    }

#define AS_IT_IS(x) (x)
COMPOSITE_WORDS(vec2, float, 1u, vec3, float, 1u, AS_IT_IS)
COMPOSITE_WORDS(mat2, vec2, 2u, mat3, vec3, 3u, transpose)

void put_words(uint at, vec4 x) {
    put_words(at, x.xy);
    put_words(at + 2u, x.zw);
}
