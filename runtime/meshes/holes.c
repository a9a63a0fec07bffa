#include "meshes/holes.h"

#include <stdlib.h>

/* For each vertex. Those on one rim lead to one of them, which has the rim's sums. */
typedef struct rim {
    uint32_t leader;
    uint32_t edges, middle; /* the second is the fan's own vertex, or 0 until there is one */
    vector sum, area;
} rim;

static rim *rim_of(rim *rims, uint32_t vertex) {
    while (rims[vertex].leader != vertex) {
        vertex = rims[vertex].leader = rims[rims[vertex].leader].leader;
    }
    return &rims[vertex];
}

/* An edge is loose once for each triangle that no other runs back against. */
static void find_loose_edges(const soup *soup, const fans *fans, dynarray *loose) {
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            edge edge = edge_of(soup, fans, i, corner);
            bool is_last = edge.others == 0 || edge.other < i;
            if (edge.balance < 0) {
                edge = (struct edge){edge.to, edge.from, .balance = -edge.balance};
            }
            for (int j = 0; is_last && j < edge.balance; j++) {
                dynarray_add(loose, &edge);
            }
        }
    }
}

static double add_caps(soup *soup, const edge *loose, size_t count, rim *rims) {
    for (size_t i = 0; i < count; i++) {
        uint32_t leader = rim_of(rims, loose[i].to)->leader;
        rim_of(rims, loose[i].from)->leader = leader;
    }
    for (size_t i = 0; i < count; i++) {
        rim *own = rim_of(rims, loose[i].from);
        vector from = soup_vertex(soup, loose[i].from);
        own->edges++;
        own->sum = vector_add_scaled(from, 1, own->sum);
        own->area =
            vector_add_scaled(own->area, 0.5, vector_cross(from, soup_vertex(soup, loose[i].to)));
    }
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        rim *own = rim_of(rims, loose[i].from);
        if (!own->middle) {
            vector middle = vector_scale(own->sum, 1.0 / own->edges);
            own->middle = (uint32_t)soup->vertices.count;
            dynarray_add(&soup->vertices, &middle);
            area += vector_length(own->area);
        }
        dynarray_add(&soup->triangles, &(triangle){{loose[i].to, loose[i].from, own->middle}});
    }
    return area;
}

mpmrt_status soup_cap(soup *soup, errors *errors, double *area) {
    fans fans;
    dynarray loose = DYNARRAY_OF(edge);
    rim *rims = calloc(soup->vertices.count, sizeof *rims);
    mpmrt_status status = fans_create(soup, errors, &fans);
    status = rims ? status : OUT_OF_MEMORY(errors);
    if (!status) {
        find_loose_edges(soup, &fans, &loose);
        for (uint32_t i = 0; loose.count > 0 && i < soup->vertices.count; i++) {
            rims[i].leader = i;
        }
        *area = add_caps(soup, loose.items, loose.count, rims);
        status = dynarray_check(&loose, errors);
    }
    fans_free(&fans);
    dynarray_free(&loose);
    free(rims);
    return status ? status : soup_check(soup, errors);
}
