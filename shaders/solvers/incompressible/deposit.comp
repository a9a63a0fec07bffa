// Particles to grid, as if there were no solids. It sums in a fixed order, and so needs no atomics.
// A work group takes a line of cells along the last axis. Each cell's team goes through the
// particles that lie level with it, and sums what they bring to the nodes of the line that they
// reach, on all lattices at once. The nodes then collect those sums. A team's loads coalesce.
#include "lib/bspline.glsl"
#include "solvers/incompressible/grid.glsl"
#include "solvers/incompressible/shared.h"
#include "world/status.glsl"

#if SOFTWARE
#define TEAM 1
#define THREADS DEPOSIT_CELLS
#else
#define TEAM 4
#define THREADS 128
#endif
layout(local_size_x = THREADS) in;

uniform int point_bits; // in the fraction of a cell
uniform float one_mass; // that all particles have, which saves a load; or else 0

const int LAST = DIM - 1, BELOW = CELLS_BELOW(SUPPORT), REACH = BELOW + 1 + CELLS_ABOVE(SUPPORT);
const int NODES_PER_GROUP = DEPOSIT_CELLS + 1 - REACH, MOST_REACH = 5;

// For each lattice, and each node of the line from the highest that the team's particles reach. A
// face sums momentum and mass, and a centre volume, mass, and volume times viscosity.
vec3 sums[4][MOST_REACH];

const int TURNS = DIM / TEAM + 1;
vec3 found[TURNS]; // at the team's node, for the lattices that this member takes

shared float shared_sums[2 * DIM + 3]
                        [THREADS + 1]; // the spare word spreads the rows over the banks

#define RESIDENT_GROUPS 7
#define OWN_SHARED_WORDS ((2 * DIM + 3) * (THREADS + 1))
#include "gpu/registers.glsl"

int support_of(int lattice) {
    return lattice < DIM ? SUPPORT : 3;
}

// Whether a lattice's line can be reached from the line of cells that is `across` from it.
bool reaches(int lattice, ivecd across) {
    vecd apart = abs(vecd(across) + 0.5 - node_offset(lattice));
    return max(apart.x, apart[LAST - 1]) < 0.5 * float(support_of(lattice) + 1);
}

// `offset` is from the node in the team's cell to the particle. Along the line, the momentum falls
// by `per_cell` from one node to the next.
void deposit_at(int lattice, int k, float offset, vec3 amounts, float per_cell) {
    float cells = float(k - BELOW), reach = 0.5 * float(support_of(lattice) + 1);
    if (k < REACH && abs(cells + 0.5 - node_offset(lattice)[LAST]) < reach) {
        float weight = bspline_at(vec3(offset + cells), support_of(lattice)).x;
        sums[lattice][k] += weight * vec3(amounts.x - cells * per_cell, amounts.yz);
    }
}

// Spelt out, since a loop that stays rolled would put the sums in memory.
#define EACH_IN_REACH(X) X(0) X(1) X(2) X(3) X(4)

// `place` is the particle's, from the low corner of the team's cell.
void deposit(int lattice, uint i, vecd place, float mass, float volume) {
    vecd offset = place - node_offset(lattice);
    vec3 weights = bspline_at(widen(offset), support_of(lattice)), amounts;
    float per_cell = 0.0;
    if (lattice < DIM) {
        vec4 row = READ(ROWS + lattice, i);
        amounts = mass * vec3(row.w - (bool(AFFINE) ? dot(vecd(row), offset) : 0.0), 1.0, 0.0);
        per_cell = bool(AFFINE) ? mass * row[LAST] : 0.0;
    } else {
        amounts = vec3(volume, volume > 0.0 ? mass : 0.0, volume * READ(PROPERTIES, i).x);
    }
    float across = weights.x * (DIM == 3 ? weights.y : 1.0);
#define DEPOSIT_AT(k) deposit_at(lattice, k, offset[LAST], across *amounts, across *per_cell);
    EACH_IN_REACH(DEPOSIT_AT)
}

#define EACH_LATTICE(X)                                                                            \
    X(0) X(1) X(2) if (DIM == 3) {                                                                 \
        X(3)                                                                                       \
    }

// Whether any line of cells that reaches this one has a particle. Most of a splash's box is empty.
bool is_near_particles(ivecd cell) {
    uint particles = 0u;
    cell[LAST] = 0;
    for (int k = 0; k < REACH; k++) {
        ivecd first = cell + ivecd(ivec3(k - BELOW, DIM == 3 ? -BELOW : 0, 0));
        ivecd last = first + ivecd(ivec3(0, DIM == 3 ? REACH - 1 : 0, 0));
        uint from = index_of(first), to = index_of(last) + uint(grid_size[LAST]);
        bool wraps = DIM == 3 && (first.y < 0 || last.y >= grid_size.y);
        particles |= wraps ? 1u : START(to) - START(from);
    }
    return particles != 0u;
}

void sum_level_with(ivecd cell, uint member) {
    const uint MOST_VISITS = 30000u; // below llvmpipe's limit on a thread's loops
    uint visits = 0u;
    for (int row = 0; row < (DIM == 3 ? REACH * REACH : REACH); row++) {
        ivecd across = ivecd(DIM == 3 ? ivec3(row / REACH - BELOW, row % REACH - BELOW, 0)
                                      : ivec3(row - BELOW, 0, 0));
        bvec4 is_reached = bvec4(reaches(0, across), reaches(1, across), reaches(2, across),
                                 DIM == 3 && reaches(3, across));
        uint bin = index_of(cell + across), end = any(is_reached) ? START(bin + 1u) : 0u;
        for (uint i = START(bin) + member; i < end; i += uint(TEAM), visits++) {
            ivec4 point = POINT(i);
            vecd place = vecd(across) + point_unit * vecd(ivecd(point) & (1 << point_bits) - 1);
            float mass = one_mass;
            if (one_mass == 0.0) {
                mass = READ(MOTION, i).w;
            }
#define DEPOSIT(lattice)                                                                           \
    if (is_reached[lattice]) {                                                                     \
        deposit(lattice, i, place, mass, volume_of(point));                                        \
    }
            EACH_LATTICE(DEPOSIT)
        }
    }
    if (bool(SOFTWARE) && visits >= MOST_VISITS) {
        fail(0, FAILED_CROWDED, 0u);
    }
}

// A team's node is BELOW cells above its cell, so the last teams of the group get nothing of use.
// The sums move down one by one, since an index that varies would put them in memory.
void collect(uint team, uint member) {
    for (int k = 0; k < REACH; k++) {
        for (int lattice = 0; lattice <= DIM; lattice++) {
            shared_sums[2 * lattice][gl_LocalInvocationIndex] = sums[lattice][0].x;
            shared_sums[2 * lattice + 1][gl_LocalInvocationIndex] = sums[lattice][0].y;
        }
        shared_sums[2 * DIM + 2][gl_LocalInvocationIndex] = sums[DIM][0].z;
        for (int lattice = 0; lattice <= DIM; lattice++) {
            for (int n = 1; n < REACH; n++) {
                sums[lattice][n - 1] = sums[lattice][n];
            }
        }
        barrier();
        uint first = min(team + uint(k), uint(DEPOSIT_CELLS - 1)) * uint(TEAM);
        for (int turn = 0; turn < TURNS; turn++) {
            uint row = 2u * min(uint(turn * TEAM) + member, uint(DIM));
            for (uint other = first; other < first + uint(TEAM); other++) {
                found[turn] += vec3(shared_sums[row][other], shared_sums[row + 1u][other],
                                    row == uint(2 * DIM) ? shared_sums[row + 2u][other] : 0.0);
            }
        }
        barrier();
    }
}

void main() {
    reserve_registers();
    uint team = gl_LocalInvocationIndex / uint(TEAM);
    uint member = gl_LocalInvocationIndex % uint(TEAM);
    ivecd groups = grid_size;
    groups[LAST] = (groups[LAST] + NODES_PER_GROUP - 1) / NODES_PER_GROUP;
    ivecd node = unflatten(group_index(), groups);
    node[LAST] = node[LAST] * NODES_PER_GROUP + int(team);
    for (int k = 0; k < REACH; k++) {
        for (int lattice = 0; lattice < 4; lattice++) {
            sums[lattice][k] = vec3(0.0);
        }
    }
    for (int turn = 0; turn < TURNS; turn++) {
        found[turn] = vec3(0.0);
    }
    if (node.x < grid_size.x && is_near_particles(node)) { // the same for the whole group
        if (node[LAST] < grid_size[LAST] + REACH - 1) {
            sum_level_with(node - BELOW * unit_along(LAST), member);
        }
        collect(team, member);
    }
    bool has_node = all(lessThan(node, grid_size)) && team < uint(NODES_PER_GROUP);
    for (int turn = 0; turn < TURNS; turn++) {
        int lattice = turn * TEAM + int(member);
        if (has_node && lattice <= DIM) {
            NEW_GRID(lattice < DIM ? lattice : 2 * DIM, index_of(node)) = vec4(found[turn], 0.0);
        }
    }
}
