// The grid's nodes, as a solver hands them out between stages.
#include "world/shared.h"

layout(std430) restrict buffer node_rows {
    NodeRow node_row[];
};

uniform uint node_count;
