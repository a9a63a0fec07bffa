// Uses every force, so that a mistake in a new one shows at once. It is compiled, and never run.
#include "scene/force.glsl"

layout(local_size_x = 1) in;

layout(std430) restrict buffer outcome {
    float found;
};

void main() {
    Record r = load_record(0u);
    found = length(total_acceleration(subject_of(r, place_of(r), get_velocity(r)), time));
}
