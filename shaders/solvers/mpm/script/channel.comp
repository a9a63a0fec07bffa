// Finds the mean by mass of one of a script's channels at each node, with the weights of the
// substep's own transfer. It takes three dispatches: the greatest value sets the unit of the sums,
// the particles add to those, and the nodes divide. The sums are integers, so results repeat.
layout(local_size_x = 64) in;

#define NODE_ACCESS
#include "numerics/wide.glsl"
#include "solvers/mpm/particle/hold.glsl"
#include "solvers/mpm/script/faults.glsl"
#include "solvers/mpm/script/gather.glsl"
#include "world/fate.glsl"

uniform float time;
uniform uint random_seed;

// Defines EACH_KERNEL(X) over ranks, functions, and whether each needs the model's response.
#include "generated/scatters.glsl"

uniform uint phase;
uniform int channel, channel_rank, channel_width;

// For each block, a plane of mass and then one for each component. They are zero between uses.
layout(std430) restrict buffer channel_sums {
    uvec2 wide_sums[];
};

uint wide_index(Node node, int plane) {
    return (node.slot * uint(DIM + 1) + uint(plane)) * BLOCK_NODES + node.place;
}

// A term has up to 40 bits. A tile sums its two halves apart, so a whole job fits without carries.
const int HALF_BITS = 20;
const float UNITS_PER_COUNT = 65536.0;
shared int tile_high[(DIM + 1) * TILE_NODES], tile_low[(DIM + 1) * TILE_NODES];

uint top_index() {
    return uint(substep) * MAX_CHANNELS + uint(channel);
}

// The power of two that brings the greatest value below 1, or below 4 at the end of a float's
// range.
int top_exponent() {
    return clamp(int(status.channel_tops[top_index()] >> 23) - 126, -100, 126);
}

float power_of_two(int exponent) {
    return intBitsToFloat(127 + exponent << 23);
}

// In stages, nothing has stored the model's correction yet, which a whole substep has by now.
vec3 scattered(Record r, Place place, GridValues grid) {
    Point point = point_of(r);
    if (!runs(COMMIT)) {
        respond(material_of(r), point);
    }
    Particle p = particle_of(r, point, get_velocity(r), grid);
#define SCATTER(rank, function, responds)                                                          \
    if (rank == channel_rank) {                                                                    \
        p.position = kernel_corner##rank + cells_in_domain(place) * dx;                            \
        return padded(function(responds ? with_response(p, r, point) : p)).xyz;                    \
    }
    EACH_KERNEL(SCATTER)
    return vec3(0.0);
}

void add_halves(Node node, int plane, int high, int low) {
    const int SHIFT = LOW_BITS - HALF_BITS;
    ivec2 parts = ivec2(high >> SHIFT, ((high & (1 << SHIFT) - 1) << HALF_BITS) + low);
    ADD_WIDE(wide_sums[wide_index(node, plane)], wide_of(parts))
}

// `terms` has the mass first. The far side of a thin wall is not in the tile.
void deposit(Support s, vec4 terms) {
    FarNodes far = find_far_nodes(s, plane_set);
    EACH_OF_SUPPORT(k) {
        SupportNode at = support_node(s, far, k);
        uint corner = flatten((s.first + ivecd(k)) >> findMSB(BLOCK), ivecd(2));
        for (int plane = 0; plane <= DIM; plane++) {
            float units = at.weight * terms[plane], high = roundEven(units / float(1 << HALF_BITS));
            int low = int(roundEven(units - high * float(1 << HALF_BITS)));
            uint n = uint(plane * TILE_NODES) + corner * BLOCK_NODES + at.node.place;
            if (plane <= channel_width && layer_start(at.node.slot) > 0u) {
                add_halves(at.node, plane, int(high), low);
            } else if (plane <= channel_width) {
                atomicAdd(tile_high[n], int(high));
                atomicAdd(tile_low[n], low);
            }
        }
    }
}

void visit_particle(uint i) {
    Record r = load_record(i);
    ivecd origin = tile_origin, offset = offset_from(origin, get_position(r));
    Support support = support_of(r, offset);
    if (is_gone(r) || leaves_tile(support) || is_outside(offset, tile_faces)) {
        return;
    }
    vec3 value = scattered(r, place_beside(origin, offset), gather_channels(support, channel));
    if (!is_finite(value.x) || !is_finite(value.y) || !is_finite(value.z)) {
        fail_kernel(FAILED_FORCE, channel_rank, FAULT_NOT_FINITE, get_id(r));
    } else if (phase == ADD_CHANNEL) {
        float mass = UNITS_PER_COUNT * mass_scale * size_of(r, material_of(r)).mass;
        deposit(support, mass * vec4(1.0, value * power_of_two(-top_exponent())));
    } else if (floatBitsToUint(largest(abs(value))) > status.channel_tops[top_index()]) {
        atomicMax(status.channel_tops[top_index()], floatBitsToUint(largest(abs(value))));
    }
}

void visit_job(uint job) {
    open_tile(job);
    uint thread = gl_LocalInvocationIndex;
    uint words = phase == ADD_CHANNEL ? uint((1 + channel_width) * TILE_NODES) : 0u;
    for (uint n = thread; n < words; n += BLOCK_NODES) {
        tile_high[n] = 0;
        tile_low[n] = 0;
    }
    barrier();
    for (uint n = thread; n < jobs[job].count; n += BLOCK_NODES) {
        visit_particle(jobs[job].first + n);
    }
    barrier();
    for (uint n = thread; n < words; n += BLOCK_NODES) {
        Node node = Node(slot_at(job, n / BLOCK_NODES % uint(CORNERS)), thread);
        add_halves(node, int(n) / TILE_NODES, tile_high[n], tile_low[n]);
    }
}

// Returns a sum and clears it. The low word counts as signed, so that a small negative sum keeps
// its digits.
float take_sum(Node node, int plane) {
    uvec2 sum = wide_sums[wide_index(node, plane)];
    wide_sums[wide_index(node, plane)] = uvec2(0u);
    return float(int(sum.y + (sum.x >> 31))) * 4294967296.0 + float(int(sum.x));
}

void divide(Node node) {
    float mass = take_sum(node, 0);
    vec3 sum = vec3(take_sum(node, 1), take_sum(node, 2), DIM == 3 ? take_sum(node, DIM) : 0.0);
    vec3 mean = mass > 0.0 ? sum / mass : vec3(0.0);
    nodes[channel_index(node, channel)] = vec4(mean * power_of_two(top_exponent()), 0.0);
}

void main() {
    OWN_GROUP(group, phase == DIVIDE_CHANNEL ? uint(1 + THIN_WALLS) * block_count : job_count)
    if (phase == DIVIDE_CHANNEL) {
        divide(Node(group, gl_LocalInvocationIndex));
    } else {
        visit_job(group);
    }
}
