// Chooses the layer of each link beside a collider. In each layer, a node has a port, which is the
// place of one of its particles. A link joins the first layer whose port its particle can see. So
// no path of heat through a node crosses a collider, and each side of a wall conducts as it would
// alone. Round n tries the ports of layer n - 1, and the links left over compete for layer n's.
layout(local_size_x = 256) in;

#define LINK_ACCESS
#include "physics/heat/grid.glsl"
#include "physics/heat/shade.glsl"

// A port's top byte is its rank, which is never 0, and the rest is its offset from the node. The
// greatest word wins, whatever the order of the threads.
layout(std430) restrict buffer heat_ports {
    uint ports[];
};

uniform uint round_number;

const float PORT_RANGE = 2.0, PORT_STEPS = 255.0 / (2.0 * PORT_RANGE); // in cells, and per cell

// In cells: no port is further than this from a particle of its node.
const float SIGHT_RANGE = (PORT_RANGE + 1.5) * sqrt(float(DIM));

// A port ranks higher if it is near its node, and clear of colliders.
uint port_at(vecd offset, float weight, float clearance) {
    uvec3 bytes = uvec3(clamp((widen(offset) + PORT_RANGE) * PORT_STEPS + 0.5, 0.0, 255.0));
    uint rank = 1u + uint(254.0 * sqrt(weight) * clamp(4.0 * clearance, 0.0, 1.0));
    return rank << 24 | bytes.x << 16 | bytes.y << 8 | bytes.z;
}

vecd offset_of(uint port) {
    return vecd(uvec3(port >> 16, port >> 8, port) & 255u) / PORT_STEPS - PORT_RANGE;
}

// A link whose two bits are both set has no layer yet.
uvec2 choose_layers(Record r, uvec2 layers) {
    vecd x = cells_in_domain(place_of(r));
    vec4 nearest = nearest_collider(x, SIGHT_RANGE, LETS_HEAT_PASS);
    float clear_range =
        min(nearest.w, min(distance_to_seam(x, vecd(1.0)), distance_to_seam(x, vecd(-1.0))));
    if (clear_range >= SIGHT_RANGE) {
        return uvec2(0u);
    }
    Stencil s = find_stencil(r);
    uint pending = nearest.w > -BURIED ? layers.x & layers.y : 0u, tried = round_number - 1u;
    EACH_NODE(k) {
        uint node = node_at(s, k), bit = 1u << link_number(k);
        vecd at = vecd(s.first + ivecd(k) - BLOCK);
        if ((pending & bit) != 0u && round_number > 0u) {
            vecd port = at + offset_of(ports[tried * layer_size + node]);
            if (distance(x, port) < clear_range || is_in_sight(x, port, LETS_HEAT_PASS)) {
                layers &= ~(bit * (~uvec2(tried, tried >> 1) & 1u));
                pending &= ~bit;
            }
        }
        if ((pending & bit) != 0u && round_number < LAYERS) {
            atomicMax(ports[round_number * layer_size + node],
                      port_at(standing_off(x, nearest) - at, weight_at(s, k), nearest.w));
        }
    }
    return layers;
}

void main() {
    OWN_ITEM(i, particle_count)
    uvec2 layers = round_number > 0u ? link_layers[i] : uvec2((1u << (DIM == 3 ? 27 : 9)) - 1u);
    if ((layers.x & layers.y) != 0u) {
        link_layers[i] = choose_layers(load_record(i), layers);
    }
}
