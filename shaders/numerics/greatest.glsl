// Raises a word of a buffer to a value. Most threads only read it, which is far cheaper than an
// atomic.
#define RAISE(word, value)                                                                         \
    if ((value) > word) {                                                                          \
        atomicMax(word, value);                                                                    \
    }

// Floats that are not negative are in the order of their bits.
#define RAISE_SIZE(word, value) RAISE(word, floatBitsToUint(abs(value)))
