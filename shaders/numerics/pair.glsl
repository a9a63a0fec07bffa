// Numbers of about 48 bits, each the sum of two floats (Dekker 1971). Many GPUs have no doubles,
// and their compilers take minutes to emulate a few hundred operations on them.

// Defines the type `Pairs` over T, whose components are separate numbers. `high` is the number,
// rounded. The products need no fused multiply-add, which a driver does not have to fuse.
#define DEFINE_PAIRS(Pairs, T)                                                                     \
    struct Pairs {                                                                                 \
        T high, low;                                                                               \
    };                                                                                             \
    Pairs pair_of(T x) {                                                                           \
        return Pairs(x, T(0.0));                                                                   \
    }                                                                                              \
    Pairs exact_sum(T a, T b) {                                                                    \
        precise T high = a + b, part = high - a, low = (a - (high - part)) + (b - part);           \
        return Pairs(high, low);                                                                   \
    }                                                                                              \
    T upper_digits(T x) {                                                                          \
        return intBitsToFloat(floatBitsToInt(x) & ~0xfff);                                         \
    }                                                                                              \
    Pairs exact_product(T a, T b) {                                                                \
        precise T a1 = upper_digits(a), a2 = a - a1, b1 = upper_digits(b), b2 = b - b1;            \
        precise T high = a * b, low = a1 * b1 - high + a1 * b2 + a2 * b1 + a2 * b2;                \
        return Pairs(high, low);                                                                   \
    }                                                                                              \
    Pairs with_remainder(Pairs a, T small) {                                                       \
        precise T rest = a.low + small, high = a.high + rest, low = rest - (high - a.high);        \
        return Pairs(high, low);                                                                   \
    }                                                                                              \
    Pairs plus(Pairs a, T b) {                                                                     \
        return with_remainder(exact_sum(a.high, b), a.low);                                        \
    }                                                                                              \
    Pairs plus(Pairs a, Pairs b) {                                                                 \
        return with_remainder(exact_sum(a.high, b.high), a.low + b.low);                           \
    }                                                                                              \
    Pairs minus(Pairs a, Pairs b) {                                                                \
        return plus(a, Pairs(-b.high, -b.low));                                                    \
    }                                                                                              \
    Pairs times(Pairs a, T b) {                                                                    \
        return with_remainder(exact_product(a.high, b), a.low * b);                                \
    }                                                                                              \
    Pairs times(Pairs a, Pairs b) {                                                                \
        return with_remainder(exact_product(a.high, b.high), a.high * b.low + a.low * b.high);     \
    }                                                                                              \
    T rounded_difference(Pairs a, Pairs b) {                                                       \
        precise T difference = (a.high - b.high) + (a.low - b.low);                                \
        return difference;                                                                         \
    }

DEFINE_PAIRS(Pair, float)
DEFINE_PAIRS(Pair3, vec3)

Pair3 in_each_component(Pair a) {
    return Pair3(vec3(a.high), vec3(a.low));
}

#define COMPONENT(a, name) Pair(a.high.name, a.low.name)

Pair dot_of(Pair3 a, Pair3 b) {
    Pair3 terms = times(a, b);
    return plus(plus(COMPONENT(terms, x), COMPONENT(terms, y)), COMPONENT(terms, z));
}

Pair3 cycled(Pair3 a) {
    return Pair3(a.high.yzx, a.low.yzx);
}

Pair3 cross_of(Pair3 a, Pair3 b) {
    return cycled(minus(times(a, cycled(b)), times(cycled(a), b)));
}
