// Chooses the particles that bear the load in SLOT. One run clears the load's bit for every id, and
// the next, which is `marking`, sets it and counts wherever REACHES holds.
#include "numerics/dispatch.glsl"
#include "scene/force.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict buffer outcome {
    uint members;
};

uniform bool marking;

void main() {
    uint i = thread_index();
    if (!marking && i < uint(loads_of_id.length())) {
        loads_of_id[i] &= ~(1u << SLOT);
    } else if (marking && i < particle_count) {
        Record r = load_record(i);
        if (REACHES(subject_of(r, place_of(r), vecd(0.0)))) {
            loads_of_id[get_id(r) - 1u] |= 1u << SLOT;
            atomicAdd(members, 1u);
        }
    }
}
