// A barrier. llvmpipe runs LOCKSTEP threads as one vector, so a group that small need not wait. A
// real barrier in a loop would keep all the loop's values in memory, which halves its speed.
void wait_for_group() {
#if GROUP_SIZE <= LOCKSTEP
    groupMemoryBarrier();
#else
    barrier();
#endif
}
