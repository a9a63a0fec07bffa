// Adds the air's drag to each knot. In a second dispatch, the air's faces take the opposite.
layout(local_size_x = GROUP_SIZE) in;

#include "physics/air/air.glsl"
#include "physics/nets/team.glsl"

layout(std430) restrict buffer air_impulses {
    uvec2 sums[]; // as changes of velocity
};

const float ROPE_DRAG = 1.2, SKIN_DRAG = 0.02;

uniform bool is_second;
uniform float air_density, air_mass; // the mass is a cell's

Corner face_around(vecd x, int axis, int corner) {
    return corner_around(x + 0.5 * air_spacing * vecd(unit_along(axis)), corner);
}

// The drag is this matrix times the slip, times rho / 2.
matd resistance_of(Member member, vecd slip) {
    uint i = member.knot;
    matd sum = matd(0.0);
    EACH_INCIDENCE(member, j) {
        Element e = elements[incidences[j] / 4u];
        if (e.kind < FACE || e.is_torn != 0.0) {
            continue;
        }
        vec3 edge = widen(knot_offset(e.knots.x, e.knots.y));
        vec3 other =
            e.count == 3u ? widen(knot_offset(e.knots.x, e.knots.z)) / 6.0 : vec3(0, 0, 0.5);
        vecd area = vecd(cross(edge, other));
        matd across = outerProduct(area, area) / max(dot(area, area), 1e-36);
        float size = length(area), drag = NET(i).loss_coefficient;
        if (e.kind == STRAND) {
            across = matd(1.0) - matd(outerProduct(edge, edge)) / max(dot(edge, edge), 1e-36);
            size = 0.25 * NET(i).spacing * length(edge);
            drag = ROPE_DRAG;
        }
        sum += size * (drag * length(across * slip) * across + matd(SKIN_DRAG * length(slip)));
    }
    return sum;
}

vecd slip_of(uint i) {
    vecd slip = -vecd(motions[i].velocity);
    for (int axis = 0; axis < DIM; axis++) {
        EACH_CORNER(k) {
            Corner face = face_around(vecd(motions[i].high), axis, k);
            slip += face.weight * AIR(axis, face.index) * vecd(unit_along(axis));
        }
    }
    return slip;
}

void drag_knot(Member member) {
    uint i = member.knot;
    vecd x = member.has_knot ? vecd(motions[i].high) : vecd(0.0), slip = vecd(0.0);
    bool is_dragged = member.has_knot && is_in_air(ivecd(floor(x / air_spacing)));
    matd damper = matd(0.0);
    if (is_dragged) {
        slip = slip_of(i);
        damper = 0.5 * air_density * resistance_of(member, slip);
    }
    for (int column = 0; column < DIM; column++) {
        damper[column] = sum_over_team(damper[column]);
    }
    if (!is_dragged) {
        return;
    }
    // Implicit in both velocities, so that neither overshoots, even if knots share a cell.
    float sharing = max(pow(air_spacing.x / NET(i).spacing, float(DIM - 1)), 1.0);
    float inverse_mass = 1.0 / knots[i].rest.w + sharing / air_mass;
    vecd force = inverse(matd(1.0) + seconds * inverse_mass * damper) * (damper * slip);
    if (member.rank == 0u) {
        knots[i].push.xyz += widen(force);
    }
    for (int n = int(member.rank); n < DIM << DIM; n += TEAM) {
        int axis = n >> DIM;
        Corner face = face_around(x, axis, n % (1 << DIM));
        ADD_WIDE(sums[uint(axis) * air_count + face.index],
                 wide_of(-SUM_UNITS * face.weight * seconds * force[axis] / air_mass))
    }
}

void main() {
    uint i = thread_index();
    if (!is_second) {
        drag_knot(member_in(group_index()));
    } else if (i < uint(DIM) * air_count && sums[i] != uvec2(0u)) {
        air[i] += float_of(sums[i]) / SUM_UNITS;
        sums[i] = uvec2(0u);
    }
}
