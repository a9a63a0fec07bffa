// Line of sight: whether a collider, however thin, stands between two points. Positions and
// distances are in cells, from the domain's near corner.
#include "rigid/collider.glsl"
#include "world/position.glsl"

// A ray that comes within GRAZE of a surface has hit it. A ray from a point on a surface starts
// STAND_OFF outside, or it would always hit, unless that point is more than BURIED deep.
const float GRAZE = 0.01, STAND_OFF = 0.03, BURIED = 0.5;

// A ray that skims a surface for more strides counts as hitting it.
const int MAX_STRIDES = 48;

vecd within_domain(vecd x) {
    return bool(PERIODIC) ? wrap_around(x, vecd(BLOCK * period)) : x;
}

// How far it is to a periodic face, beyond which a collider's distance says nothing.
float distance_to_seam(vecd x, vecd direction) {
#if PERIODIC
    vecd ahead = mix(x, vecd(BLOCK * period) - x, greaterThan(direction, vecd(0.0)));
    vecd ways = mix(ahead / max(abs(direction), 1e-9), vecd(1e9),
                    equal(vecd(period) * direction, vecd(0.0)));
    return -largest(-ways);
#else
    return 1e9;
#endif
}

// The outward normal, and in w a distance that is never more than the true one (world/region.h).
vec4 clearance_from(uint c, vecd x) {
    vec4 surface = collider_at(c, dx * x);
    float gap = surface.w / dx;
    return vec4(surface.xyz, min(gap, max(4.0, gap) / 1.2));
}

vecd standing_off(vecd x, vec4 surface) {
    return x + (surface.w > -BURIED ? max(STAND_OFF - surface.w, 0.0) : 0.0) * vecd(surface);
}

// Whether a segment misses a collider. The strides of sphere tracing cannot cross a surface.
bool passes_collider(uint c, vecd from, vecd to) {
    vec4 surface = clearance_from(c, from);
    from = standing_off(from, surface);
    float gap = surface.w > -BURIED ? max(surface.w, STAND_OFF) : 0.0;
    float total = distance(from, to), travelled = 0.0;
    vecd direction = (to - from) / max(total, 1e-9), x = within_domain(from);
    int strides = 0;
    while (gap >= GRAZE && travelled < total && strides < MAX_STRIDES) {
        travelled += min(gap, distance_to_seam(x, direction) + 0.5 * GRAZE);
        x = within_domain(from + travelled * direction);
        gap = clearance_from(c, x).w;
        strides++;
    }
    return travelled >= total;
}

// Colliders with any of the flags `ignored` are transparent. `to` may be beyond a periodic face.
bool is_in_sight(vecd from, vecd to, uint ignored) {
    float reach = to == within_domain(to) ? dx * (distance(from, to) + STAND_OFF) : 1e30;
    bool is_clear = true;
    for (uint c = 0u; c < collider_count; c++) {
        if (is_clear && !has_flag(c, ignored) && may_reach(c, dx * from, reach)) {
            is_clear = passes_collider(c, from, to);
        }
    }
    return is_clear;
}

// The clearance from the nearest collider, or a distance of `reach` if none is nearer.
vec4 nearest_collider(vecd x, float reach, uint ignored) {
    vec4 nearest = vec4(0.0, 0.0, 0.0, reach);
    for (uint c = 0u; c < collider_count; c++) {
        if (!has_flag(c, ignored) && may_reach(c, dx * x, dx * reach)) {
            vec4 found = clearance_from(c, x);
            nearest = found.w < nearest.w ? found : nearest;
        }
    }
    return nearest;
}
