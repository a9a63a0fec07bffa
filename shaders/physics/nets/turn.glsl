// What the passes of one turn share.
#include "numerics/dispatch.glsl"
#include "numerics/greatest.glsl"
#include "numerics/wide.glsl"
#include "physics/nets/net.glsl"

const float SUM_UNITS = 1073741824.0, LOAD_SUM_UNITS = 1099511627776.0;

// As in physics/nets/passes.h. Floats that are not negative order like their bits.
struct Load {
    uvec2 sums[6]; // the impulse, and its moment about the anchor, over `total_mass`
    uint id, padding;
};

layout(std430) restrict buffer turn_gauges {
    uint top_speed, deepest;
    Load loads[]; // one for each collider
};

uniform float seconds; // that the knots are to move on by
uniform float total_mass;

#define OWN_KNOT(i)                                                                                \
    uint i = thread_index();                                                                       \
    if (i >= knot_count || NET(i).spacing == 0.0) {                                                \
        return;                                                                                    \
    }
