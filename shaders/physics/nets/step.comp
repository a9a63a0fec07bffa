// Moves each knot by steps of XPBD, with contact and pins.
layout(local_size_x = GROUP_SIZE) in;

#include "numerics/relay.glsl"

#define NET_ACCESS RELAYED
#include "lib/friction.glsl"
#include "physics/nets/colliders.glsl"
#include "physics/nets/constraints.glsl"
#include "physics/nets/search.glsl"
#include "physics/nets/spring_sums.glsl"
#include "physics/nets/team.glsl"

const float CONTACT_STIFFNESS = 0.1; // times two knots' reduced mass, over the longest step squared
const float RECOVERY = 0.1;          // the share of its depth that a sunken knot rises by in a step

uniform float longest_step;
uniform vecd gravity, domain_size;
uniform float face_friction[2 * DIM]; // below 0 where there is no wall

// All of an element's knots make the same test for a tear, so the race on is_torn is harmless.
vecd elastic_force(Member member) {
    vecd sum = vecd(0.0);
    float strain = NET(member.knot).tear_strain;
    EACH_INCIDENCE(member, j) {
        uint incidence = incidences[j];
        Element e = elements[incidence / 4u];
        if (e.is_torn != 0.0) {
            continue;
        } else if (strain > 0.0 && is_overstretched(e, strain)) {
            elements[incidence / 4u].is_torn = 1.0;
        } else if (e.stiffness > 0.0) {
            sum += force_of(e, incidence % 4u);
        }
    }
    return sum;
}

// Knots keep apart, which is how nets collide with themselves and each other.
vecd contact_force(Member member) {
    vecd sum = vecd(0.0);
    EACH_KNOT_NEAR_MEMBER(member) {
        uint i = member.knot, k = NEAR_KNOT;
        vecd away = predicted_offset(k, i);
        float gap = length(away), depth = clearance_of(i, k) - gap;
        if (depth > 0.0 && knots[k].may_touch) {
            vecd normal = away / max(gap, 1e-20);
            vecd slip = vecd(MOTION(i).velocity - MOTION(k).velocity);
            slip -= dot(slip, normal) * normal;
            float most = min(NET(i).friction, NET(k).friction) * depth / max(length(slip), 1e-20);
            sum += (depth * normal - min(most, longest_step) * slip) /
                   (1.0 / knots[i].rest.w + 1.0 / knots[k].rest.w);
        }
    }
    return CONTACT_STIFFNESS / (longest_step * longest_step) * sum;
}

// The change of velocity that keeps a knot out of a surface, with Coulomb's friction.
vecd rebound(vec4 surface, vecd velocity, float friction, inout vecd shift) {
    vecd normal = vecd(surface);
    float towards = dot(velocity, normal), lift = -max(surface.w, 0.0) / step_time - towards;
    vecd sliding = velocity - towards * normal;
    shift -= RECOVERY * min(surface.w, 0.0) * normal;
    float share = friction_share(friction * lift, length(sliding));
    return lift > 0.0 ? lift * normal - share * sliding : vecd(0.0);
}

vecd meet_solids(uint i, vecd x, vecd velocity, float since, inout vecd shift) {
    float radius = 0.25 * NET(i).spacing;
    for (uint c = 0u; c < collider_count; c++) {
        vecd seen = seen_by(c, x, since);
        if (has_flag(c, IS_SINK) ||
            length(arm_to(c, seen)) > colliders[c].center.w + 4.0 * radius) {
            continue;
        }
        vec4 surface = collider_at(c, seen) - vec4(0.0, 0.0, 0.0, radius);
        vecd change =
            rebound(surface, velocity - velocity_at(c, seen), colliders[c].friction, shift);
        if (change != vecd(0.0)) {
            push_collider(c, seen, -knots[i].rest.w * change);
        }
        velocity += change;
    }
    for (int face = 0; face < 2 * DIM; face++) {
        vecd normal = vecd(equal(ivec3(face / 2), ivec3(0, 1, 2))) * (face % 2 == 0 ? 1.0 : -1.0);
        float height = dot(normal, face % 2 == 0 ? x : x - domain_size);
        if (face_friction[face] >= 0.0) {
            velocity +=
                rebound(vec4(widen(normal), height - radius), velocity, face_friction[face], shift);
        }
    }
    return velocity;
}

vecd stay_pinned(uint i, vecd x, vecd force, float since) {
    uint c = holder_of(i);
    vecd before = vecd(MOTION(i).velocity), velocity = vecd(0.0);
    if (c < collider_count) {
        velocity = velocity_at(c, x - since * vecd(POSE(c).linear));
    }
    vecd impulse = step_time * (force - matd(knots[i].damper) * velocity) -
                   knots[i].rest.w * (velocity - before);
    if (c < collider_count) {
        push_collider(c, seen_by(c, x, since), impulse);
    }
    knots[i].pin_force.xyz += widen(impulse / seconds);
    return velocity;
}

// `force` is that of the other knots.
void move(uint i, vecd force, float since) {
    Motion own = MOTION(i);
    float mass = knots[i].rest.w;
    vecd x = vecd(own.high), velocity, shift = vecd(0.0);
    force += vecd(knots[i].push) + mass * gravity;
    if (knots[i].pin.w != 0.0) {
        velocity = stay_pinned(i, x, force, since);
        knots[i].displacement.xyz += step_time * widen(velocity);
    } else {
        matd inertia =
            matd(1.0 + step_time * NET(i).damping) + step_time / mass * matd(knots[i].damper);
        velocity = inverse(inertia) * (vecd(own.velocity) + step_time / mass * force);
        knots[i].displacement.xyz += step_time * widen(velocity);
        velocity = meet_solids(i, x, velocity, since, shift);
    }
    RAISE_SIZE(extrema.top_speed, length(velocity))
    // Kahan's compensated sum.
    precise vec4 rest = own.low + vec4(widen(step_time * velocity + shift), 0.0);
    precise vec4 high = own.high + rest;
    precise vec4 low = rest - (high - own.high);
    motions[knot_count - first_motion + i] = Motion(high, low, vec4(widen(velocity), 0.0));
}

void take_step(Member member, int number) {
    vecd force = vecd(0.0);
    first_motion = uint(number % 2) * knot_count;
    if (member.has_knot) {
        force = elastic_force(member);
        if (knots[member.knot].may_touch) {
            force += contact_force(member);
        }
    }
    force = sum_over_team(force);
    if (member.has_knot && member.rank == 0u) {
        move(member.knot, force, ahead + step_time * float(number));
    }
}

// Marks the knots that may touch another before the next sort.
void find_close_knots(Member member) {
    float close = 0.0;
    first_motion = 0u;
    if (member.has_knot) {
        EACH_KNOT_NEAR_MEMBER(member) {
            uint i = member.knot, k = NEAR_KNOT;
            close += float(length(knot_offset(i, k)) < 1.25 * clearance_of(i, k));
        }
    }
    close = sum_over_team(vecd(close)).x;
    if (member.has_knot && member.rank == 0u) {
        knots[member.knot].may_touch = close > 0.0;
    }
}

void run_job(Job job) {
    Member member = member_in(job.index);
    if (job.stage == NET_BROAD_PHASE) {
        if (bool(job.argument) && member.has_knot && member.rank == 0u) {
            take_springs(member.knot);
        }
        find_close_knots(member);
    } else {
        take_step(member, job.argument);
    }
}
