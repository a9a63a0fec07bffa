// A barrier. llvmpipe runs LOCKSTEP threads as one vector, so a group of no more has nothing to
// wait for, and a real barrier within a loop would keep all that loop's values in memory, at twice
// the cost.
void wait_for_group() {
#if GROUP_SIZE <= LOCKSTEP
    groupMemoryBarrier();
#else
    barrier();
#endif
}
