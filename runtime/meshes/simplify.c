/* Half-edge collapses, in rounds within which no two collapses touch. Each triangle records how far
 * the surface there has drifted. The remaining vertices never move, so errors grow more slowly than
 * linearly, and are summed as squares. */
#include "meshes/trimesh.h"

enum { LARGEST_FAN = 16, LARGEST_RESULT = 10 };

/* Cosines of the angle between the faces at a crease, and of the most that a collapse may tilt a
 * face. */
static const double CREASE = 0.7, TILT = 0.7;

typedef struct simplifier {
    trimesh *mesh;
    double tolerance;
    fans fans;
    double *drifts;   /* by triangle; negative once it has collapsed */
    bool *is_touched; /* by vertex, in this round */
} simplifier;

/* A vertex and its fan of triangles, whose other corners are `next` and `last`. */
typedef struct star {
    uint32_t vertex;
    vector at;
    int count, creases;
    struct fan_face {
        uint32_t index, next, last;
        vector normal; /* zero if it has no area */
    } faces[LARGEST_FAN];
    uint32_t crease_ends[2 * LARGEST_FAN];
    double drift;
} star;

static int fan_size(const simplifier *work, uint32_t vertex) {
    return (int)(work->fans.starts[vertex + 1] - work->fans.starts[vertex]);
}

/* Records the edge to `end` if it is a crease. Boundaries and non-manifold edges count as creases.
 */
static void note_crease(star *star, const struct fan_face *face, uint32_t end) {
    int others = 0;
    bool is_smooth = false;
    for (const struct fan_face *other = star->faces; other < star->faces + star->count; other++) {
        if (other != face && (other->next == end || other->last == end)) {
            others++;
            is_smooth = vector_dot(face->normal, other->normal) > CREASE;
        }
    }
    bool is_new = !(others == 1 && is_smooth);
    for (int i = 0; i < star->creases; i++) {
        is_new &= star->crease_ends[i] != end;
    }
    if (is_new) {
        star->crease_ends[star->creases++] = end;
    }
}

static void gather_star(const simplifier *work, uint32_t vertex, star *star) {
    star->vertex = vertex;
    star->at = trimesh_vertex(work->mesh, vertex);
    star->count = fan_size(work, vertex);
    star->creases = 0;
    star->drift = 0;
    for (int i = 0; i < star->count; i++) {
        uint32_t index = work->fans.triangles[work->fans.starts[vertex] + (uint32_t)i];
        const triangle *face = trimesh_triangle(work->mesh, index);
        int corner = face->corners[0] == vertex ? 0 : face->corners[1] == vertex ? 1 : 2;
        star->faces[i] = (struct fan_face){index, face->corners[(corner + 1) % 3],
                                           face->corners[(corner + 2) % 3],
                                           vector_direction(triangle_area(work->mesh, face))};
        star->drift = work->drifts[index] > star->drift ? work->drifts[index] : star->drift;
    }
    for (int i = 0; i < star->count; i++) {
        note_crease(star, &star->faces[i], star->faces[i].next);
        note_crease(star, &star->faces[i], star->faces[i].last);
    }
}

/* How far a collapse moves the creases. A vertex on one crease can slide along it. */
static double crease_shift(const simplifier *work, const star *star, uint32_t into) {
    const uint32_t *ends = star->crease_ends;
    vector step = vector_subtract(trimesh_vertex(work->mesh, into), star->at);
    if (star->creases != 2 || (ends[0] != into && ends[1] != into)) {
        return star->creases ? vector_length(step) : 0;
    }
    vector back = vector_subtract(star->at, trimesh_vertex(work->mesh, ends[ends[0] == into]));
    return vector_dot(step, back) <= 0
               ? vector_length(step)
               : vector_length(
                     vector_cross(step, vector_direction(vector_add_scaled(step, 1, back))));
}

/* The surface's drift after a collapse; infinite if the surface would fold or vanish. */
static double drift_after(const simplifier *work, const star *star, uint32_t into) {
    vector to = trimesh_vertex(work->mesh, into);
    double shift = crease_shift(work, star, into);
    int left = 0;
    for (int i = 0; i < star->count && shift <= work->tolerance; i++) {
        const struct fan_face *face = &star->faces[i];
        if (face->next == into || face->last == into) {
            continue;
        }
        vector normal = vector_direction(area_of(to, trimesh_vertex(work->mesh, face->next),
                                                 trimesh_vertex(work->mesh, face->last)));
        if (vector_dot(normal, face->normal) < TILT * vector_dot(face->normal, face->normal)) {
            return INFINITY;
        }
        double height = fabs(vector_dot(normal, vector_subtract(star->at, to)));
        shift = height > shift ? height : shift;
        left++;
    }
    return left > 0 ? sqrt(star->drift * star->drift + shift * shift) : INFINITY;
}

static void collapse(simplifier *work, const star *star, uint32_t into, double drift) {
    for (int i = 0; i < star->count; i++) {
        const struct fan_face *face = &star->faces[i];
        triangle *changed = trimesh_triangle(work->mesh, face->index);
        *changed = (triangle){{into, face->next, face->last}, changed->layer};
        work->drifts[face->index] = face->next == into || face->last == into ? -1 : drift;
        work->is_touched[face->next] = work->is_touched[face->last] = true;
    }
}

/* Collapses the vertex along the shortest edge that allows it, which avoids slivers. */
static void try_vertex(simplifier *work, uint32_t vertex) {
    star star;
    gather_star(work, vertex, &star);
    double shortest = INFINITY;
    double drift = INFINITY;
    uint32_t chosen = 0;
    for (int i = 0; i < star.count; i++) {
        uint32_t into = star.faces[i].next;
        vector step = vector_subtract(trimesh_vertex(work->mesh, into), star.at);
        if (vector_dot(step, step) >= shortest ||
            star.count + fan_size(work, into) - 4 > LARGEST_RESULT) {
            continue;
        }
        double after = drift_after(work, &star, into);
        if (after <= work->tolerance) {
            shortest = vector_dot(step, step);
            drift = after;
            chosen = into;
        }
    }
    if (isfinite(drift)) {
        collapse(work, &star, chosen, drift);
    }
}

static void run_round(simplifier *work) {
    trimesh *mesh = work->mesh;
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        work->is_touched[i] = fan_size(work, i) == 0 || fan_size(work, i) > LARGEST_FAN;
    }
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        if (!work->is_touched[i]) {
            try_vertex(work, i);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        if (work->drifts[i] >= 0) {
            work->drifts[kept] = work->drifts[i];
            *trimesh_triangle(mesh, kept++) = *trimesh_triangle(mesh, i);
        }
    }
    mesh->triangles.count = kept;
}

mpmrt_status trimesh_simplify(trimesh *mesh, double tolerance, errors *errors) {
    SCRATCH(double, drifts, mesh->triangles.count, errors);
    SCRATCH(bool, is_touched, mesh->vertices.count, errors);
    for (size_t before = SIZE_MAX; mesh->triangles.count < before - before / 25;) {
        before = mesh->triangles.count;
        SCOPED(fans_free) fans fans = {0};
        TRY(fans_create(mesh, errors, &fans));
        run_round(&(simplifier){mesh, tolerance, fans, drifts, is_touched});
    }
    return MPMRT_OK;
}
