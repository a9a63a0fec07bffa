// The main function of a kernel that runs in phases, as numerics/relay.h describes. The kernel
// defines run_job, and declares as RELAYED whatever one phase writes and a later one reads.
#include "numerics/shared.h"

struct Job {
    int stage, argument;
    uint index, count; // among its phase's jobs
};

void run_job(Job job);

// Deals items out to the threads of a phase.
#define EACH_ITEM(job, i, items)                                                                   \
    for (uint i = job.index * gl_WorkGroupSize.x + gl_LocalInvocationIndex; i < (items);           \
         i += job.count * gl_WorkGroupSize.x)

#if STAGE != ANY_STAGE
#define RELAYED

uniform int phase_argument;

void stop_relay() {
}

void main() {
    run_job(Job(STAGE, phase_argument, gl_WorkGroupID.x, gl_NumWorkGroups.x));
}
#else
#define RELAYED coherent

// Each dispatch uses one set, and zeroes the other for the next.
layout(std430) restrict coherent volatile buffer relay_counts {
    RelayCounters counters[2];
};

const uint STOPPED = 1u << 31; // a bit of `finished`

uniform ivec3 relay_phases[RELAY_PHASES]; // the stage, the argument and the number of jobs
uniform ivec2 relay_loop;                 // the first phase that repeats, and the end
uniform uint relay_jobs, relay_turn;

shared ivec2 next_job; // its phase, or -1 at the end, and its index

// No later phase will run.
void stop_relay() {
    atomicOr(counters[relay_turn].finished, STOPPED);
}

// Takes a job, and waits until the phases before it have finished. `start` counts their jobs.
ivec2 take_job(inout int phase, inout uint start) {
    uint ticket = atomicAdd(counters[relay_turn].taken, 1u);
    if (ticket >= relay_jobs) {
        return ivec2(-1);
    }
    while (ticket - start >= uint(relay_phases[phase].z)) {
        start += uint(relay_phases[phase].z);
        phase = phase + 1 < relay_loop.y ? phase + 1 : relay_loop.x;
    }
    uint finished = counters[relay_turn].finished;
    while (finished < start) {
        finished = counters[relay_turn].finished;
    }
    return finished < STOPPED ? ivec2(phase, ticket - start) : ivec2(-1);
}

void main() {
    bool leads = gl_LocalInvocationIndex == 0u;
    int phase = 0;
    uint start = 0u;
    if (gl_GlobalInvocationID.x == 0u) {
        counters[1u - relay_turn].taken = 0u;
        counters[1u - relay_turn].finished = 0u;
    }
    if (leads) {
        next_job = take_job(phase, start);
    }
    barrier();
    for (ivec2 job = next_job; job.x >= 0; job = next_job) {
        ivec3 row = relay_phases[job.x];
        run_job(Job(row.x, row.y, uint(job.y), uint(row.z)));
        memoryBarrierBuffer();
        barrier();
        if (leads) {
            atomicAdd(counters[relay_turn].finished, 1u);
            next_job = take_job(phase, start);
        }
        barrier();
    }
}
#endif
