// A solid's particle stands for a parallelepiped of material. The column `edges` holds its unloaded
// edges, divided by the particles' initial spacing, less the identity. For a particle that its
// body's surface cuts, `to_surface` holds the initial offset to that surface, in cells.
#include "constitutive/material.glsl"

// The stretch of an edge at which a particle splits, unless that edge is still shorter than
// LONGEST_EDGE cells. At a whole cell apart, particles begin to lose each other.
const float MOST_STRETCH = 4.0 / 3.0, LONGEST_EDGE = 2.0 / 3.0;

// What `edges` is set to for a particle that splits no more.
const matd NO_EDGES = matd(-1.0);

matd unloaded_edges(Record r) {
    return get_edges(r) + matd(1.0);
}

// The particles' initial spacing, in cells.
float first_spacing(Record r, uint material) {
    return pow(size_of(r, material).share / max(abs(determinant(unloaded_edges(r))), 1e-6),
               1.0 / float(DIM));
}

// The column `edges` after a return mapping has taken H from `trial` to `kept`.
matd edges_after_flow(Record r, mat3 trial, mat3 kept) {
    matd F = matd(kept) + matd(1.0);
    return determinant(F) > 1e-3
               ? get_edges(r) + inverse(F) * matd(trial - kept) * unloaded_edges(r)
               : get_edges(r);
}

// The shortest edges that span the same lattice (Lagrange's reduction). Plastic shear slides rows
// of particles past each other, and opens no gap however long it makes an edge.
matd reduced(matd edges) {
    for (int sweep = 0; sweep < 3; sweep++) {
        for (int k = 0; k < DIM * (DIM - 1); k++) {
            int own = k % DIM, other = (own + 1 + k / DIM) % DIM;
            vecd along = edges[other];
            float steps = roundEven(dot(edges[own], along) / max(dot(along, along), 1e-12));
            edges[own] -= steps * edges[other];
        }
    }
    return edges;
}

struct Edge {
    matd all;     // the reduced, unloaded edges
    int longest;  // the one that is longest when loaded
    float excess; // that edge's length divided by the length at which it splits
};

Edge longest_of(matd edges, matd F, float most) {
    Edge edge = Edge(edges, 0, 0.0);
    for (int k = 0; k < DIM; k++) {
        float excess = length(F * edges[k]) / most;
        edge.longest = excess > edge.excess ? k : edge.longest;
        edge.excess = max(excess, edge.excess);
    }
    return edge;
}

// The excess is 0 for a particle that cannot split, or is far from splitting.
Edge longest_edge(Record r, uint material, Point p) {
    matd F = matd(p.H) + matd(1.0);
    bool splits = is_solid(material) && materials[material].splits;
#if CRACKS
    splits = splits && p.damage == 0.0;
#endif
    Edge edge = longest_of(unloaded_edges(r), F, MOST_STRETCH);
    if (!splits || edge.excess <= 0.9) {
        return Edge(edge.all, 0, 0.0);
    }
    float most = max(MOST_STRETCH, LONGEST_EDGE / first_spacing(r, material));
    // A cut particle has less volume because it is thin, and not because its spacing is smaller.
    most = get_to_surface(r) != vecd(0.0) ? MOST_STRETCH : most;
    return longest_of(reduced(edge.all), F, most);
}
