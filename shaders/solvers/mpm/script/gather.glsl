// Interpolates a script's channels at a particle.
#include "scene/update_particle.glsl"
#include "solvers/mpm/script/channels.glsl"
#include "solvers/mpm/tile/support.glsl"

// Takes the first `count` channels. The others are zero.
GridValues gather_channels(Support s, int count) {
    GridValues values = no_grid_values();
#if CHANNEL_COUNT > 0
    FarNodes far = find_far_nodes(s, gathered_set());
    EACH_OF_SUPPORT(k) {
        SupportNode at = support_node(s, far, k);
#define GATHER_CHANNEL(type, name, number)                                                         \
    if (number < count) {                                                                          \
        values.name += at.weight * type(nodes[channel_index(at.node, number)]);                    \
    }
        EACH_CHANNEL(GATHER_CHANNEL)
    }
#endif
    return values;
}
