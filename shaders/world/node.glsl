// The grid's nodes, as a solver hands them out between stages.

// As in world/solver.h.
struct NodeRow {
    ivec4 cell;
    vec3 velocity;
    float mass;
};

layout(std430) restrict buffer node_rows {
    NodeRow node_row[];
};

uniform uint node_count;
