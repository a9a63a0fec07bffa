// Where a thread is in a dispatch, which is laid out in rows when one row cannot hold it.
// The last row may run past the work, so compare with the count.

uint group_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// Macro, because the group size is known only after the layout declaration.
#define thread_index() (group_index() * gl_WorkGroupSize.x + gl_LocalInvocationIndex)
