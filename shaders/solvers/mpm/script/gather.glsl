// Interpolates a script's channels at a particle.
#include "scene/update_particle.glsl"
#include "solvers/mpm/contact/sides.glsl"
#include "solvers/mpm/script/channels.glsl"

// Takes the first `count` channels. The others are zero.
GridValues gather_channels(uint job, Support s, int count) {
    GridValues values = no_grid_values();
#if CHANNEL_COUNT > 0
    EACH_OF_SUPPORT(k) {
        SupportNode at = own_side_node(job, s, k, substep);
#define GATHER_CHANNEL(type, name, number)                                                         \
    if (number < count) {                                                                          \
        values.name += at.weight * type(nodes[channel_index(at.node, number)]);                    \
    }
        EACH_CHANNEL(GATHER_CHANNEL)
    }
#endif
    return values;
}
