// Gives the values of the particles that have certain ids. PUT_VALUES measures the Fields `f`.
#include "output/values.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer sample_table {
    uint wanted_ids[];
};
layout(std430) restrict writeonly buffer sample_sums {
    double results[]; // WIDTH for each id, of which the last is 1 if the particle exists
};

uniform uint id_count;

void main() {
    OWN_ITEM(i, particle_count)
    uint id = get_id(load_record(i));
    bool is_wanted = false;
    for (uint n = 0u; n < id_count; n++) {
        is_wanted = is_wanted || wanted_ids[n] == id;
    }
    if (!is_wanted) {
        return;
    }
    Fields f = unpack(load_record(i));
    PUT_VALUES
    put_value(WIDTH - 1, 1.0);
    for (uint n = 0u; n < id_count; n++) {
        if (wanted_ids[n] == id) {
            for (int k = 0; k < WIDTH; k++) {
                results[n * uint(WIDTH) + uint(k)] = measured[k];
            }
        }
    }
}
