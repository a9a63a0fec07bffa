// Replaces each point, in metres from the domain's near corner, by H there in A/m.
layout(local_size_x = 64) in;

#include "physics/magnetism/box.glsl"
#include "physics/magnetism/points.glsl"
#include "physics/magnetism/sources.glsl"

// `x` is in cells from the box's first corner.
vecd induced_within(vecd x) {
    vecd field = vecd(0.0);
    for (int axis = 0; axis < DIM; axis++) {
        vecd among = x - 0.5 + 0.5 * vecd(unit_along(axis));
        EACH_CORNER(k) {
            field += vecd(unit_along(axis)) * corner_weight(among, k) *
                     induced_on(ivecd(floor(among)) + corner_offset(k), axis);
        }
    }
    return field;
}

// Outside the box, the material's field is a dipole's.
vecd induced_beyond(vecd x) {
    vecd total = vecd(vec3(float_of(totals.moment[0]), float_of(totals.moment[1]),
                           float_of(totals.moment[2]))) /
                 FIELD_SUM_UNITS;
    vecd away = x - 0.5 * vecd(grid_size), along = normalize(away);
    return (float(DIM) * dot(total, along) * along - total) /
           (UNIT_SPHERE * pow(length(away), float(DIM)));
}

vecd induced_at(vecd cells) {
    vecd x = cells - vecd(box_first), size = vecd(grid_size), wraps = vecd(sign(period));
    x -= wraps * size * floor(x / size);
    if (x == clamp(x, 1.0 - wraps, size - 1.001 * (1.0 - wraps))) {
        return induced_within(x);
    }
    return period == ivecd(0) ? induced_beyond(x) : vecd(0.0);
}

void main() {
    OWN_ITEM(i, thread_count)
    vecd x = vecd(points[i]) / dx, field = applied_field(x);
    if (has_box) {
        field += induced_at(x);
    }
    points[i] = vec4(widen(strongest * field), 0.0);
}
