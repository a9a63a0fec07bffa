// Leaves in STATE each constraint's Lagrange multiplier over its particle's volume, and the fill.
// The gradients are weighted by inverse mass.
layout(local_size_x = 128) in;

#include "solvers/common/gauges.glsl"
#include "solvers/pbf/constraint.glsl"

uniform float relaxation; // the share of Jacobi's correction that is made
uniform bool is_first, is_last;

const float SOFTENING = 0.1; // for coincident particles, whose gradients vanish

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    Hidden hidden = hidden_after_shift(i);
    float fill = own_fill(own) + hidden.share;
    float compliance = 0.0, arrived = 0.0;
    vecd gradient = along_normals(i, hidden.slopes);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vec2 kernel = volume_of(point) * kernel_at(offset);
        fill += j == i ? 0.0 : kernel.x;
        arrived += is_new_point(point) ? kernel.x : 0.0;
        gradient += kernel.y * offset;
        compliance += kernel.y * kernel.y * dot(offset, offset) / READ(MOTION, j).w;
    }
    compliance += (dot(gradient, gradient) + SOFTENING) / READ(MOTION, i).w;
    float slack =
        is_first ? slack_after(i, fill, arrived, sqrt(relaxation)) : READ(PROPERTIES, i).z;
    if (is_first) {
        WORK(PROPERTIES, i).z = slack;
    }
    bool takes_room = volume_of(own) > 0.0;
    float excess = takes_room ? max(fill - 1.0 - slack, 0.0) : 0.0;
    WORK(STATE, i).xy =
        vec2(takes_room ? relaxation * excess / (compliance * volume_of(own)) : 0.0, fill);
    if (is_last && takes_room) {
        gauge_error(fill - 1.0, excess);
    }
}
