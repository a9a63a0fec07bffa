// A thread's index in a dispatch. A large dispatch is laid out in rows of work groups, and the last
// row may run past the work, so compare the index with the count.

uint group_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// A macro, because the group size is known only after the layout declaration.
#define thread_index() (group_index() * gl_WorkGroupSize.x + gl_LocalInvocationIndex)
