// A thread's index in a dispatch. A large dispatch is laid out in rows of work groups, and the last
// row may run past the work, so compare the index with the count.

#if SOFTWARE
const uint groups_before = 0u;
#else
uniform uint groups_before; // in the earlier parts of a long run; see runtime/gpu/dispatch.c
#endif

uint group_index() {
    return groups_before + gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// A macro, because the group size is known only after the layout declaration.
#define thread_index() (group_index() * gl_WorkGroupSize.x + gl_LocalInvocationIndex)

// Each begins a pass: it declares an index as `name`, and returns unless that is below `count`.
#define OWN_INDEX(name, index, count)                                                              \
    uint name = index;                                                                             \
    if (name >= (count)) {                                                                         \
        return;                                                                                    \
    }
#define OWN_ITEM(name, count) OWN_INDEX(name, thread_index(), count)
#define OWN_GROUP(name, count) OWN_INDEX(name, group_index(), count)
