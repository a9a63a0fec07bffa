#include "world/scene_signature.h"

#include "base/array.h"

headcount headcount_of(const mpmrt_array *positions) {
    headcount count = {(double)positions->count};
    for (size_t row = 0; row < positions->count; row++) {
        count.sum = vector_add_scaled(count.sum, 1, array_vector(positions, row));
    }
    return count;
}

void signature_add(scene_signature *signature, const mpmrt_array *positions, headcount whole) {
    signature->whole.particles += whole.particles;
    signature->whole.sum = vector_add_scaled(signature->whole.sum, 1, whole.sum);
    signature->whole.doubt += whole.doubt;
    for (size_t row = 0; row < positions->count; row++) {
        vector x = array_vector(positions, row);
        signature->box = signature->particles++ == 0 ? (bounds){x, x} : signature->box;
        signature->sum = vector_add_scaled(signature->sum, 1, x);
        bounds_include(&signature->box, x);
    }
}
