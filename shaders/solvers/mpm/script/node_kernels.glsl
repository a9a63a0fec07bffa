// Runs a script's kernels within the grid pass, once the walls have acted on a node.
#include "lib/strain.glsl"
#include "solvers/mpm/script/channels.glsl"
#include "solvers/mpm/script/faults.glsl"

uniform float time, dt, cell_volume;
uniform uint random_seed;

// The script's Node is not the grid's. This defines EACH_KERNEL(X) over ranks and functions.
#define Node ScriptNode
#include "scene/update_node.glsl"

#include "generated/node_kernels.glsl"
#undef Node

vecd from_kernels = vecd(0.0); // this thread's impulses

// `mass` is in counts.
void run_kernels(Node node, ivecd point, float mass, vecd velocity) {
    if (!runs(UPDATE_NODES) || mass <= 0.0) {
        return;
    }
#define LOAD_CHANNEL(type, name, number) , type(nodes[channel_index(node, number)])
    ScriptNode first =
        ScriptNode(vecd(0.0), mass / mass_scale * cell_volume, velocity EACH_CHANNEL(LOAD_CHANNEL));
    ScriptNode before, after = first;
    int fault;
#define RUN_KERNEL(rank, function, responds)                                                       \
    after.position = kernel_corner##rank + vecd(wrap_cell(point) - MARGIN) * dx;                   \
    before = after;                                                                                \
    function(after);                                                                               \
    fault = fault_of(before, after);                                                               \
    if (fault != NO_FAULT) {                                                                       \
        fail_kernel(FAILED_FORCE, rank, fault, 0u);                                                \
        return;                                                                                    \
    }
    EACH_KERNEL(RUN_KERNEL)

    if (is_changed(velocity, after.velocity)) {
        nodes[node_index(node)].xyz = widen(after.velocity);
        from_kernels += mass / KERNEL_TALLY_UNIT * (after.velocity - velocity);
    }
#define STORE_CHANNEL(type, name, number)                                                          \
    if (is_changed(first.name, after.name)) {                                                      \
        nodes[channel_index(node, number)] = padded(after.name);                                   \
    }
    EACH_CHANNEL(STORE_CHANNEL)
}
