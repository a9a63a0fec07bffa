// The contact pass, which runs after p2g with a work group for each visit. A visit of particles
// adds the colliders' impulses to the sums, gives the colliders the opposite ones, and limits each
// particle's next move. A visit of a block measures how much of its nodes lies in colliders.
layout(local_size_x = 64) in;

#define POSE_ACCESS
#include "constitutive/edges.glsl"
#include "solvers/mpm/contact/law.glsl"
#include "solvers/mpm/contact/solids.glsl"
#include "solvers/mpm/particle/hold.glsl"
#include "solvers/mpm/tile/support.glsl"
#include "world/tally.glsl"

#define RESIDENT_GROUPS (8 - 3 * COLLIDERS_HAVE_FIELDS)
#include "gpu/registers.glsl"

uniform uint visit_count;
uniform uint rolled_sums =
    uint(COLLIDER_SUMS); // a uniform, so that the loop over them stays rolled

// Most groups have few colliders nearby, and sum the impulses on those in shared memory first.
const uint SHARED_COLLIDERS = 4u;
shared uvec2 group_sums[SHARED_COLLIDERS * uint(COLLIDER_SUMS)];

uint own_visit;

// The collider's number among those that are near this visit.
uint rank_of(uint collider) {
    uint below = (1u << (collider % 32u)) - 1u;
    int rank = bitCount(visits[own_visit].colliders[collider / 32u] & below);
    for (uint word = 0u; word < collider / 32u; word++) {
        rank += bitCount(visits[own_visit].colliders[word]);
    }
    return uint(rank);
}

// Adds to the collider's sums, which are given in two halves. Each thread begins at a different
// sum, so that few add to the same word at once.
void add_to_collider(uint collider, vec4 low, vec4 high) {
    uint rank = rank_of(collider);
    for (uint k = 0u; k < rolled_sums; k++) {
        uint sum = (gl_LocalInvocationIndex + k) % uint(COLLIDER_SUMS);
        vec4 four = sum < 4u ? low : high;
        vec2 two = sum % 4u < 2u ? four.xy : four.zw;
        uvec2 units = wide_of(sum % 2u == 0u ? two.x : two.y);
        if (rank < SHARED_COLLIDERS) {
            ADD_WIDE(group_sums[rank * uint(COLLIDER_SUMS) + sum], units)
        } else {
            ADD_WIDE(POSE(collider).sums[sum], units)
        }
    }
}

// A particle as the colliders see it. Lengths are in cells, but for the position.
struct ContactParticle {
    vecd position;
    bool has_motion; // false in its first substep within range, when it may not have stored any
    vecd travel;     // per substep
    matd gradient;   // of the travel
    float mass;      // over the volume of a cell
    float radius;    // when it was added
    vecd to_surface; // of its body, if that cut it; this replaces the radius in its direction
    matd shape;      // its deformation since it was added
    float backing;   // 1 with a body behind it, and 0 for a grain or a film
    float firmness;
};

// A change of the particle's velocity, and its moment about the particle in cells.
struct Kick {
    vecd total;
    matd moment;
};

// A light rigid body cannot bear the full stiffness of all that touches it, so each contact is
// softened. Any softer, it would not bear a liquid's pressure; the body's own step does the rest.
float softening_of(uint collider) {
    return clamp(POSE(collider).angular.w, 1.0, 16.0);
}

// The mass that presses on a free body or is about to, which sets its softening, and the part of it
// that the body bears.
vec2 load_of(Contact c, ContactParticle p, bool pushes) {
    bool is_coming = c.gap < 2.0 * p.radius - 2.0 * min(dot(c.slip, c.normal), 0.0);
    if (!has_flag(c.collider, IS_FREE) || !(pushes || is_coming)) {
        return vec2(0.0);
    }
    float load = load_on(c.collider, p.position, p.mass * cell_volume);
    return vec2(load, pushes ? load / softening_of(c.collider) : 0.0);
}

// From the particle to where a contact acts, in cells. If it acted on the particle itself, the
// layer along a collider would bear half the pressure, and a still liquid would begin to circulate.
// A grain with nothing behind it would roll on that lever, where real ones are not round.
vecd lever_of(vecd normal, float gap, ContactParticle p) {
    return -clamp(gap, 0.0, 0.5) * p.backing * normal;
}

// The share of the particle's mass that a spring may act on. The point at a lever is lighter, since
// a kick there turns the affine field too. A thin particle has the help of those behind it.
float mobile_share(Contact c, vecd lever, ContactParticle p) {
    return mix(1.0, clamp(0.25 / c.radius, 1.0, 2.0), p.backing) / (1.0 + 4.0 * dot(lever, lever));
}

float radius_along(vecd normal, ContactParticle p) {
    vecd at_first = normal * p.shape;
    float depth = length(p.to_surface), stretch = max(length(at_first), 1e-6);
    float cosine = depth > 0.0 ? dot(p.to_surface, at_first) / (depth * stretch) : 0.0;
    return mix(p.radius, depth, cosine * cosine) * clamp(stretch, 0.25, 1.5);
}

// Adds a change of travel to the particle's kick, and gives the collider the opposite impulse.
void exchange(Contact c, ContactParticle p, vecd push, inout Kick sum) {
    vecd lever = lever_of(c.normal, c.gap, p);
    vecd kick = push * mobile_share(c, lever, p) / (cells_per_speed * softening_of(c.collider));
    vec2 load = load_of(c, p, kick != vecd(0.0));
    if (runs(P2G) && (kick != vecd(0.0) || load.x != 0.0)) {
        vec3 impulse = -tally_scale * mass_scale * p.mass * widen(kick);
        vec3 twist = cross(arm_to(c.collider, p.position) / dx + widen(lever), impulse);
        add_to_collider(c.collider, vec4(impulse, twist.x), vec4(twist.yz, load));
    }
    sum = Kick(sum.total + kick, sum.moment + outerProduct(kick, lever));
}

Contact contact_with(uint collider, vec4 surface, ContactParticle p) {
    vecd lever = lever_of(vecd(surface), surface.w / dx, p);
    vecd carried = cells_per_speed * velocity_at(collider, p.position + dx * lever);
    vecd slip = p.has_motion ? p.travel + p.gradient * lever - carried : vecd(0.0);
    return Contact(collider, vecd(surface), surface.w / dx, carried, slip,
                   colliders[collider].friction, radius_along(vecd(surface), p), p.firmness,
                   p.has_motion ? dot(vecd(surface), p.gradient * lever) : 0.0);
}

Contact no_contact() {
    return Contact(MAX_COLLIDERS, vecd(0.0), CONTACT_RANGE, vecd(0.0), vecd(0.0), 0.0, 0.0, 0.0,
                   0.0);
}

// A second contact with the same collider, in a hollow corner.
Contact contact_beside(Contact c, ContactParticle p) {
    float clearance = max(p.radius, CORNER_GAP) + 0.02;
    if (c.gap > clearance || c.gap < -1.0) {
        return no_contact();
    }
    vecd step = vecd(0.0);
    vec4 surface = vec4(widen(c.normal), dx * c.gap);
    vec4 face = face_beside(c.collider, step, p.position, surface, dx * clearance);
    return face.w < dx * clearance ? contact_with(c.collider, face, p) : no_contact();
}

// A wall pushes through the grid, but can form a corner with a collider all the same.
Contact nearer_wall(Contact c, ContactParticle p) {
    vecd size = cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    for (int face = 0; face < FACES; face++) {
        vecd normal = vecd(inward(face) * axis_of(face));
        float gap = dot(normal, p.position / dx - float(face % 2) * size);
        if (wall_kind[face] != WALL_OPEN && gap < c.gap) {
            c = Contact(MAX_COLLIDERS, normal, gap, vecd(0.0), vecd(0.0), 0.0, 0.0, 0.0, 0.0);
        }
    }
    return c;
}

bool is_thin(Contact c) {
    return c.collider < MAX_COLLIDERS && has_flag(c.collider, IS_THIN);
}

vecd push_of_nearest(Contact c, ContactParticle p, inout ContactHistory history, inout vec4 limit) {
    bool is_clamped = history.rest == CLAMPED ? c.gap < 1.0 : history.rest == 0.0 && c.gap < 0.0;
    if (is_clamped && has_flag(c.collider, KEEPS_PARTICLES)) {
        return clamp_push(c, history);
    }
    limit = limit_for(c);
    return nearest_push(c, has_flag(c.collider, HOLDS_ON), history);
}

Kick resolve_contacts(ContactParticle p, inout ContactHistory history, out vec4 limit) {
    Contact nearest = no_contact(), second = no_contact();
    Kick kick = Kick(vecd(0.0), matd(0.0));
    bool is_in_sink = false;
    limit = UNVISITED;
    EACH_NEARBY(collider, own_visit) {
        Contact other = contact_with(collider, collider_at(collider, p.position), p);
        limit = other.gap < CONTACT_RANGE ? UNLIMITED : limit;
        if (has_flag(collider, IS_SINK)) {
            is_in_sink = is_in_sink || other.gap + min(dot(other.slip, other.normal), 0.0) < 0.0;
            continue;
        }
        if (other.gap < nearest.gap) {
            Contact nearer = other;
            other = nearest;
            nearest = nearer;
        }
        if (other.gap < CONTACT_RANGE) {
            exchange(other, p, secondary_push(other, history), kick);
            second = other.gap < second.gap ? other : second;
        }
    }
    if (nearest.collider == MAX_COLLIDERS) {
        history = history_of(vec4(0.0));
    } else {
        exchange(nearest, p, push_of_nearest(nearest, p, history, limit), kick);
        Contact beside = contact_beside(nearest, p);
        if (beside.gap < CONTACT_RANGE) {
            exchange(beside, p, secondary_push(beside, history), kick);
            second = beside.gap < second.gap ? beside : second;
        }
        if (nearest.gap < CORNER_GAP && history.rest != CLAMPED) {
            second = nearer_wall(second, p);
            limit = is_thin(nearest) || is_thin(second) ? limit_in_corner(nearest, second) : limit;
        }
    }
    limit = is_in_sink ? IN_SINK : limit;
    return kick;
}

void deposit_kick(Support s, FarNodes far, float mass, Affine kick) {
    EACH_OF_SUPPORT(k) {
        SupportNode at = support_node(s, far, k);
        float counts = bool(WIDE_SUMS) ? at.weight * mass : roundEven(at.weight * mass);
        add_to_grid(at.node, FLIP * IMPULSE,
                    counts * velocity_scale * (kick.value + kick.gradient * at.offset));
    }
}

// The fill at a particle is 0.68 at the face of a body, and at most 0.38 in a single layer.
float backing_of(Support s, FarNodes far) {
    float volume = 0.0;
    EACH_OF_SUPPORT(k) {
        SupportNode at = support_node(s, far, k);
        volume += at.weight * sum_at(at.node, VOLUME);
    }
    return smoothstep(0.35, 0.5, volume / volume_scale);
}

// A solid's strain is read from where its faces are, so its springs are as stiff as is stable.
const float SOLID_FIRMNESS = 3.0;

// A solid's particle deforms with the solid, and any other stays round.
ContactParticle contact_particle(Record r, vecd position, float backing) {
    uint material = material_of(r);
    bool has_shape = is_solid(material);
    bool has_edges = has_shape && materials[material].splits && get_edges(r) != NO_EDGES;
    matd edges = has_edges ? unloaded_edges(r) : matd(1.0);
    Size size = size_of(r, material);
    float share = size.share / max(abs(determinant(edges)), 1e-3);
    float radius = 0.5 * min(pow(share, 1.0 / float(DIM)), 1.0);
    vecd to_surface = get_to_surface(r);
    if (to_surface != vecd(0.0)) { // a cut particle's other sides follow from its volume
        radius = 0.5 * min(pow(0.5 * share / length(to_surface), 1.0 / float(DIM - 1)), 0.75);
    }
    return ContactParticle(position, get_grip(r).w != 0.0, cells_per_speed * get_velocity(r),
                           cells_per_speed * dx * get_affine(r), size.mass, radius, to_surface,
                           has_shape ? (matd(strain_of(r)) + matd(1.0)) * edges : matd(1.0),
                           backing, has_shape ? SOLID_FIRMNESS : 1.0);
}

// With the linear kernel a kick has no moment, since 1 / D is unbounded there.
void visit_particle(uint i) {
    Record r = load_record(i);
    ivecd origin = tile_origin, offset = offset_from(origin, get_position(r));
    Support support = support_of(r, offset);
    bool has_strayed = leaves_tile(support);
    if (is_gone(r) || has_strayed || is_outside(offset, tile_faces)) {
        store_limit(i, GONE);
        return;
    }
    FarNodes far = find_far_nodes(support, plane_set);
    ContactParticle p = contact_particle(r, dx * cells_in_domain(place_beside(origin, offset)),
                                         backing_of(support, far));
    ContactHistory history = history_of(get_grip(r));
    vec4 limit;
    Kick kick = resolve_contacts(p, history, limit);
    vecd inverse_moment = SUPPORT == 2 ? vecd(0.0) : vecd(support.inverse_moment);
    Affine field =
        Affine(kick.total, matrixCompMult(kick.moment, outerProduct(vecd(1.0), inverse_moment)));
    float peak = peak_of(field);
    if (runs(P2G) && peak > speed_limit) {
        fail(substep, FAILED_OVERFLOW, get_id(r));
    } else if (runs(P2G) && peak > 0.0) {
        deposit_kick(support, far, mass_scale * p.mass, field);
    }
    if (runs(COMMIT)) {
        vec4 stored = grip_from(history, limit != UNVISITED);
        store_limit(i, limit == UNVISITED ? UNLIMITED : limit);
        if (stored != get_grip(r)) {
            set_grip(r, stored);
            store_record(i, r, LANES_grip);
        }
    }
}

void visit_particles() {
    uint thread = gl_LocalInvocationIndex;
    open_tile(visits[own_visit].place);
    if (thread < uint(group_sums.length())) {
        group_sums[thread] = uvec2(0u);
    }
    barrier();
    if (thread < visits[own_visit].count) {
        visit_particle(visits[own_visit].particles[thread]);
    }
    barrier();
    EACH_NEARBY(c, own_visit) {
        if (rank_of(c) < SHARED_COLLIDERS && thread < uint(COLLIDER_SUMS)) {
            ADD_WIDE(POSE(c).sums[thread], group_sums[rank_of(c) * uint(COLLIDER_SUMS) + thread])
        }
    }
}

// Fails the substep, and so ends the segment, if a collider has gone further than near.comp
// allowed.
void check_drift() {
    for (uint c = gl_LocalInvocationIndex; c < collider_count; c += 64u) {
        if (colliders[c].travelled > colliders[c].drift) {
            fail(substep, FAILED_STRAY, NOWHERE);
        }
    }
}

void main() {
    reserve_registers();
    uint group = group_index();
    if (group == 0u) {
        check_drift();
    }
    if (group < particle_visits) {
        own_visit = block_count + group;
        visit_particles();
    } else if (bool(MEASURES_FILL) && group < visit_count) {
        measure_solids(group - particle_visits);
    }
}
