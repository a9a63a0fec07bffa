// The prelude of a user's own kernel.
layout(std430) buffer;

uniform uint mpm_count;

// A macro, since the user may declare the group's size later.
#define mpm_index()                                                                                \
    ((gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.x *             \
         gl_WorkGroupSize.y * gl_WorkGroupSize.z +                                                 \
     gl_LocalInvocationIndex)

#include "user/code"
