// atomicMax, but most threads only read the word, which is far cheaper.
#define RAISE(word, value)                                                                         \
    if ((value) > word) {                                                                          \
        atomicMax(word, value);                                                                    \
    }

// RAISE for a float's magnitude, whose bits order as its value does.
#define RAISE_SIZE(word, value) RAISE(word, floatBitsToUint(abs(value)))
