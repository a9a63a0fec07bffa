// Assigns jobs to threads. take_job returns false if the work group has none.
#include "numerics/lockstep.glsl"
#include "solvers/mpm/grid/pool.glsl"
#include "world/status.glsl"

uint own_job;
uint own_thread; // the thread's number within its job, which may be past the last particle

#if BUNDLES
// Few tiles fit in a multiprocessor's shared memory, and spray would hold one for each drop. So a
// group may take a bundle of small jobs, with SMALL_JOB threads each, which add straight to the
// grid. Bundles mostly wait for memory, so they are spread among the single jobs.
uniform uint single_count, bundle_count, bundle_spacing; // the spacing is a logarithm to base 2
bool is_bundle;

bool take_job() {
    uint group = group_index(), thread = gl_LocalInvocationIndex, bundle = group >> bundle_spacing;
    is_bundle = bundle << bundle_spacing == group && bundle < bundle_count;
    uint job = is_bundle ? single_count + (bundle * uint(GROUP_SIZE) + thread) / SMALL_JOB
                         : group - min(bundle + 1u, bundle_count);
    own_job = min(job, job_count - 1u);
    own_thread = job >= job_count ? SMALL_JOB : is_bundle ? thread % SMALL_JOB : thread;
    return group < single_count + bundle_count;
}
#else
const bool is_bundle = false;
shared uint ticket;

// llvmpipe gives each core an equal number of groups, however long they take. So there it has more
// groups than jobs, and each takes the next job that is left.
bool take_job() {
#if SOFTWARE
    if (gl_LocalInvocationIndex == 0u) {
        ticket = atomicAdd(status.tickets, 1u);
    }
    wait_for_group();
    own_job = ticket % (gl_NumWorkGroups.x * gl_NumWorkGroups.y);
#else
    own_job = group_index();
#endif
    own_thread = gl_LocalInvocationIndex;
    return own_job < job_count;
}
#endif
