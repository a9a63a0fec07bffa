// One step of a sum, or of a search for the least or the greatest number. A NaN propagates.
#include "numerics/binary64.glsl"

const int FOLD_LEAST = -1, FOLD_SUM = 0, FOLD_GREATEST = 1;

Binary64 folded(int folding, Binary64 a, Binary64 b) {
    if (folding == FOLD_SUM) {
        return plus64(a, b);
    }
    return is_nan64(a) || (!is_nan64(b) && is_less64(a, b) == (folding == FOLD_LEAST)) ? a : b;
}
