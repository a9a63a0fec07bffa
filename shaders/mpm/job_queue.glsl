// Which job a work group does. It may be none: one past the last.
#include "numerics/lockstep.glsl"
#include "sim/status.glsl"

#if SOFTWARE
// llvmpipe gives each core an equal number of groups, however long they take. So there are more
// groups than jobs, and each takes the next job that is left.
shared uint ticket;
uint job_taken;

void take_job() {
    if (gl_LocalInvocationIndex == 0u) {
        ticket = atomicAdd(status.tickets, 1u);
    }
    wait_for_group();
    job_taken = ticket % (gl_NumWorkGroups.x * gl_NumWorkGroups.y);
}

uint own_job() {
    return job_taken;
}
#else
void take_job() {
}

uint own_job() {
    return group_index();
}
#endif
