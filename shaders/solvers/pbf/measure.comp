// Leaves in STATE each constraint's multiplier over its particle's volume, weighted by inverse
// mass.
layout(local_size_x = 128) in;

#include "solvers/common/gauges.glsl"
#include "solvers/pbf/constraint.glsl"

uniform float firmness; // the share of Jacobi's correction that is made
uniform bool is_first, is_last;

const float SOFTENING = 0.1; // for coincident particles, whose gradients vanish

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    Hidden hidden = hidden_after_shift(i);
    float cover = volume_of(own) * kernel_at(vecd(0.0)).x + hidden.share;
    float give = 0.0, arrived = 0.0;
    vecd gradient = along_faces(i, hidden.slopes);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vec2 kernel = volume_of(point) * kernel_at(offset);
        cover += j == i ? 0.0 : kernel.x;
        arrived += is_newcomer(point) ? kernel.x : 0.0;
        gradient += kernel.y * offset;
        give += kernel.y * kernel.y * dot(offset, offset) / GIVEN(MOTION, j).w;
    }
    give += (dot(gradient, gradient) + SOFTENING) / GIVEN(MOTION, i).w;
    float slack = is_first ? slack_after(i, cover, arrived, sqrt(firmness)) : GIVEN(TRAITS, i).z;
    if (is_first) {
        WORK(TRAITS, i).z = slack;
    }
    bool takes_room = volume_of(own) > 0.0;
    float excess = takes_room ? max(cover - 1.0 - slack, 0.0) : 0.0;
    WORK(STATE, i).x = takes_room ? firmness * excess / (give * volume_of(own)) : 0.0;
    WORK(STATE, i).y = cover;
    if (is_last && takes_room) {
        GAUGE_ERROR(cover - 1.0, excess)
    }
}
