// The contact pass, after a scatter, with a work group for each visit. One of particles adds the
// colliders' impulses to the sums, gives the colliders the opposite ones, and decides each
// particle's fate. One of a block measures its nodes' shares in the colliders.
layout(local_size_x = 64) in;

#define POSE_ACCESS
#include "constitutive/edges.glsl"
#include "solvers/mpm/contact_law.glsl"
#include "solvers/mpm/hold.glsl"
#include "solvers/mpm/solids.glsl"
#include "world/tally.glsl"

// As in solvers/mpm/passes.h.
uniform uint parts;
#define committing ((parts & 4u) != 0u)
#define scattering ((parts & 8u) != 0u)

uniform int substep; // the one that has been scattered
uniform uint visit_count;
uniform float cells_per_speed, speed_limit;

// Most groups have few colliders nearby, whose sums they first take by themselves.
const uint SHARED_COLLIDERS = 4u;
shared uvec2 group_sums[SHARED_COLLIDERS * uint(COLLIDER_SUMS)];

uint own_visit;

uint rank_of(uint collider) {
    uint below = (1u << (collider % 32u)) - 1u;
    int rank = bitCount(visits[own_visit].colliders[collider / 32u] & below);
    for (uint word = 0u; word < collider / 32u; word++) {
        rank += bitCount(visits[own_visit].colliders[word]);
    }
    return uint(rank);
}

void add_to_collider(uint collider, int sum, float units) {
    uint rank = rank_of(collider);
    if (rank < SHARED_COLLIDERS) {
        ADD_WIDE(group_sums[rank * uint(COLLIDER_SUMS) + uint(sum)], wide_of(units))
    } else {
        ADD_WIDE(POSE(collider).sums[sum], wide_of(units))
    }
}

// What the contacts of one particle share.
struct Body {
    vecd position;
    bool has_motion; // not in its first substep within range, when it may not have stored any
    vecd travel;     // in cells per substep
    matd gradient;   // of that, per cell
    float mass;      // over the volume of a cell
    float radius;    // in cells, when it was added
    vecd to_surface; // which takes the radius's place in that direction, as in
                     // constitutive/edges.glsl
    matd shape;      // how it has been stretched since
    float backing;   // 1 with a body behind it, and 0 for a grain or a film
    float firmness;
};

// A change of the particle's velocity, and its moment about the particle in cells.
struct Kick {
    vecd total;
    matd moment;
};

// A light body cannot bear the full stiffness of all that touches it, so each contact takes a
// share. Any softer, and they would not bear a liquid's pressure; rigid/move_bodies.comp does the
// rest.
float softening_of(uint collider) {
    return clamp(POSE(collider).angular.w, 1.0, 16.0);
}

void note_load(Contact c, Body body, bool pushes) {
    bool is_coming = c.gap < 2.0 * body.radius - 2.0 * min(dot(c.slip, c.normal), 0.0);
    if (has_flag(c.collider, IS_FREE) && (pushes || is_coming)) {
        float load = load_on(c.collider, body.position, body.mass * cell_volume);
        add_to_collider(c.collider, SUM_LOAD, load);
        add_to_collider(c.collider, SUM_BORNE, pushes ? load / softening_of(c.collider) : 0.0);
    }
}

// From the particle to where a contact acts, in cells. If it acted on the particle itself, the
// layer along a collider would bear half the pressure, and a still liquid would begin to circulate.
// A grain with nothing behind it would roll on that lever, where real ones are not round.
vecd lever_of(vecd normal, float gap, Body body) {
    return -clamp(gap, 0.0, 0.5) * body.backing * normal;
}

// The share of the particle's mass that a spring may act on. The point at a lever is lighter, since
// a kick there turns the affine field too. A thin particle has the help of those behind it.
float mobile_share(Contact c, vecd lever, Body body) {
    return mix(1.0, clamp(0.25 / c.radius, 1.0, 2.0), body.backing) /
           (1.0 + 4.0 * dot(lever, lever));
}

float radius_along(vecd normal, Body body) {
    vecd at_first = normal * body.shape;
    float depth = length(body.to_surface), stretch = max(length(at_first), 1e-6);
    float cosine = depth > 0.0 ? dot(body.to_surface, at_first) / (depth * stretch) : 0.0;
    return mix(body.radius, depth, cosine * cosine) * clamp(stretch, 0.25, 1.5);
}

// `push` is a change of travel.
void exchange(Contact c, Body body, vecd push, inout Kick sum) {
    vecd lever = lever_of(c.normal, c.gap, body);
    vecd kick = push * mobile_share(c, lever, body) / (cells_per_speed * softening_of(c.collider));
    if (scattering && kick != vecd(0.0)) {
        vec3 impulse = -tally_scale * mass_scale * body.mass * widen(kick);
        vec3 twist = cross(arm_to(c.collider, body.position) / dx + widen(lever), impulse);
        for (int k = 0; k < 6; k++) {
            add_to_collider(c.collider, k, k < 3 ? impulse[k] : twist[k - 3]);
        }
    }
    if (scattering) {
        note_load(c, body, kick != vecd(0.0));
    }
    sum = Kick(sum.total + kick, sum.moment + outerProduct(kick, lever));
}

Contact contact_with(uint collider, vec4 surface, Body body) {
    vecd lever = lever_of(vecd(surface), surface.w / dx, body);
    vecd carried = cells_per_speed * velocity_at(collider, body.position + dx * lever);
    vecd slip = body.has_motion ? body.travel + body.gradient * lever - carried : vecd(0.0);
    return Contact(collider, vecd(surface), surface.w / dx, carried, slip,
                   colliders[collider].friction, radius_along(vecd(surface), body), body.firmness,
                   body.has_motion ? dot(vecd(surface), body.gradient * lever) : 0.0);
}

Contact no_contact() {
    return Contact(MAX_COLLIDERS, vecd(0.0), CONTACT_RANGE, vecd(0.0), vecd(0.0), 0.0, 0.0, 0.0,
                   0.0);
}

// With the same collider again, in a hollow corner.
Contact contact_beside(Contact c, Body body) {
    float clearance = max(body.radius, CORNER_GAP) + 0.02;
    if (c.gap > clearance || c.gap < -1.0) {
        return no_contact();
    }
    vecd step = vecd(0.0);
    vec4 face = face_beside(c.collider, step, body.position, vec4(widen(c.normal), dx * c.gap),
                            dx * clearance);
    return face.w < dx * clearance ? contact_with(c.collider, face, body) : no_contact();
}

// The grid does the pushing, but a wall makes a corner too.
Contact nearer_wall(Contact c, Body body) {
    vecd size = cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    for (int face = 0; face < FACES; face++) {
        vecd normal = vecd(inward(face) * axis_of(face));
        float gap = dot(normal, body.position / dx - float(face % 2) * size);
        if (wall_kind[face] != WALL_OPEN && gap < c.gap) {
            c = Contact(MAX_COLLIDERS, normal, gap, vecd(0.0), vecd(0.0), 0.0, 0.0, 0.0, 0.0);
        }
    }
    return c;
}

bool is_thin(Contact c) {
    return c.collider < MAX_COLLIDERS && has_flag(c.collider, IS_THIN);
}

vecd push_of_nearest(Contact c, Body body, inout Grip grip, inout vec4 limit) {
    bool is_held = grip.rest == HELD ? c.gap < 1.0 : grip.rest == 0.0 && c.gap < 0.0;
    if (is_held && has_flag(c.collider, KEEPS_PARTICLES)) {
        return holding_push(c, grip);
    }
    limit = limit_for(c);
    return nearest_push(c, has_flag(c.collider, HOLDS_ON), grip);
}

Kick meet_colliders(Body body, inout Grip grip, out vec4 limit) {
    Contact nearest = no_contact(), second = no_contact();
    Kick kick = Kick(vecd(0.0), matd(0.0));
    bool is_doomed = false;
    limit = vec4(0.0);
    EACH_NEARBY(collider, own_visit) {
        Contact other = contact_with(collider, collider_at(collider, body.position), body);
        limit = other.gap < CONTACT_RANGE ? WATCHED : limit;
        if (has_flag(collider, IS_SINK)) {
            is_doomed = is_doomed || other.gap + min(dot(other.slip, other.normal), 0.0) < 0.0;
            continue;
        }
        if (other.gap < nearest.gap) {
            Contact nearer = other;
            other = nearest;
            nearest = nearer;
        }
        if (other.gap < CONTACT_RANGE) {
            exchange(other, body, passing_push(other, grip), kick);
            second = other.gap < second.gap ? other : second;
        }
    }
    if (nearest.collider == MAX_COLLIDERS) {
        grip = grip_of(vec4(0.0));
    } else {
        exchange(nearest, body, push_of_nearest(nearest, body, grip, limit), kick);
        Contact beside = contact_beside(nearest, body);
        if (beside.gap < CONTACT_RANGE) {
            exchange(beside, body, passing_push(beside, grip), kick);
            second = beside.gap < second.gap ? beside : second;
        }
        if (nearest.gap < CORNER_GAP && grip.rest != HELD) {
            second = nearer_wall(second, body);
            limit = is_thin(nearest) || is_thin(second) ? limit_in_corner(nearest, second) : limit;
        }
    }
    limit = is_doomed ? DOOMED : limit;
    return kick;
}

void deposit_kick(uint job, Support s, float mass, vecd kick, matd gradient) {
    EACH_OF_SUPPORT(k) {
        Reached at = reach_own_side(job, s, k, substep);
        float counts = bool(WIDE_SUMS) ? at.weight * mass : roundEven(at.weight * mass);
        add_to_grid(at.node, FLIP * IMPULSE,
                    counts * velocity_scale * (kick + gradient * at.offset));
    }
}

// By the fill around it, which is 0.68 at the face of a body, and at most 0.38 in a single layer.
float backing_of(uint job, Support s) {
    float volume = 0.0;
    EACH_OF_SUPPORT(k) {
        Reached at = reach_own_side(job, s, k, substep);
        volume += at.weight * sum_at(at.node, VOLUME);
    }
    return smoothstep(0.35, 0.5, volume / volume_scale);
}

// A solid's strain is read from where its faces are, so its springs are as stiff as is stable.
const float SOLID_FIRMNESS = 3.0;

// A liquid's particle is round whatever it has been through.
Body body_of(Record r, vecd position, float backing) {
    uint material = material_of(r);
    bool has_shape = is_solid(material);
    bool has_edges = has_shape && materials[material].splits && get_edges(r) != NO_EDGES;
    matd edges = has_edges ? unloaded_edges(r) : matd(1.0);
    Size size = size_of(r, material);
    float share = size.share / max(abs(determinant(edges)), 1e-3);
    float radius = 0.5 * min(pow(share, 1.0 / float(DIM)), 1.0);
    vecd to_surface = get_to_surface(r);
    if (to_surface != vecd(0.0)) { // the other sides are as long as leaves it its volume
        radius = 0.5 * min(pow(0.5 * share / length(to_surface), 1.0 / float(DIM - 1)), 0.75);
    }
    return Body(position, get_grip(r).w != 0.0, cells_per_speed * get_velocity(r),
                cells_per_speed * dx * get_affine(r), size.mass, radius, to_surface,
                has_shape ? (matd(strain_of(r)) + matd(1.0)) * edges : matd(1.0), backing,
                has_shape ? SOLID_FIRMNESS : 1.0);
}

void meet_particle(uint job, uint i) {
    Record r = load_record(i);
    ivecd origin = ivecd(jobs[job].origin), offset = offset_from(origin, get_position(r));
    Support support = support_at(is_held ? held_offset(get_held_at(r), offset) : offset);
    bool has_strayed = any(greaterThan(uvecd(support.first), uvecd(TILE - SUPPORT)));
    if (is_gone(r) || has_strayed || is_outside(offset, faces_of(job))) {
        limits[i] = GONE;
        return;
    }
    Body body =
        body_of(r, dx * cells_in_domain(place_beside(origin, offset)), backing_of(job, support));
    Grip grip = grip_of(get_grip(r));
    vec4 limit;
    Kick kick = meet_colliders(body, grip, limit);
    vecd inverse_moment =
        SUPPORT == 2 ? vecd(0.0) : vecd(support.inverse_moment); // unbounded if linear
    matd gradient = matrixCompMult(kick.moment, outerProduct(vecd(1.0), inverse_moment));
    float reach = largest(abs(kick.total) + 0.5 * float(SUPPORT) * row_sums(gradient));
    if (scattering && reach > speed_limit) {
        fail(substep, FAILED_OVERFLOW, get_id(r));
    } else if (scattering && reach > 0.0) {
        deposit_kick(job, support, mass_scale * body.mass, kick.total, gradient);
    }
    if (committing) {
        vec4 stored = stored_form(grip, limit != vec4(0.0));
        limits[i] = limit == vec4(0.0) ? WATCHED : limit;
        if (stored != get_grip(r)) {
            set_grip(r, stored);
            store_record(i, r, LANES_grip);
        }
    }
}

void meet_particles() {
    uint thread = gl_LocalInvocationIndex, job = visits[own_visit].place;
    if (thread < uint(group_sums.length())) {
        group_sums[thread] = uvec2(0u);
    }
    barrier();
    if (thread < visits[own_visit].count) {
        meet_particle(job, visits[own_visit].particles[thread]);
    }
    barrier();
    EACH_NEARBY(c, own_visit) {
        if (rank_of(c) < SHARED_COLLIDERS && thread < uint(COLLIDER_SUMS)) {
            ADD_WIDE(POSE(c).sums[thread], group_sums[rank_of(c) * uint(COLLIDER_SUMS) + thread])
        }
    }
}

// The host then sorts sooner, as for a particle that strays.
void check_drift() {
    for (uint c = gl_LocalInvocationIndex; c < collider_count; c += 64u) {
        if (colliders[c].travelled > colliders[c].drift) {
            fail(substep, FAILED_STRAY, NOWHERE);
        }
    }
}

void main() {
    uint group = group_index();
    if (group == 0u) {
        check_drift();
    }
    if (group < particle_visits) {
        own_visit = block_count + group;
        meet_particles();
    } else if (bool(MEASURES_FILL) && group < visit_count) {
        measure_solids(group - particle_visits, substep);
    }
}
