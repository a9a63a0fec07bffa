// What a subsystem draws, as small balls: world/system.h.
struct Mark {
    vec4 place; // in metres from the domain's near corner; w is the spacing, or 0 for no mark
    vec4 color;
};

layout(std430) restrict buffer mark_list {
    Mark marks[];
};
