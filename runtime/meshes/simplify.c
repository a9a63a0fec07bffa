/* Merges vertices into a neighbour, in rounds within which no two merges touch. Each triangle
 * remembers how far the surface there has moved. The vertices that are left are where they were, so
 * shifts add up more slowly than in line, and are summed as squares. */
#include "meshes/simplify.h"

#include <stdlib.h>

enum { LARGEST_FAN = 16, LARGEST_RESULT = 10 };

/* Cosines: between the faces at a crease, and of how far a merge may tilt one. */
static const double CREASE = 0.7, TILT = 0.7;

typedef struct simplifier {
    soup *soup;
    double tolerance;
    fans fans;
    double *drifts;   /* by triangle; negative once it is gone */
    bool *is_touched; /* by vertex, in this round */
} simplifier;

/* A vertex and its triangles, each of which goes on through `next` and `last`. */
typedef struct star {
    uint32_t vertex;
    vector at;
    int count, creases;
    struct blade {
        uint32_t index, next, last;
        vector normal; /* zero if it has no area */
    } blades[LARGEST_FAN];
    uint32_t crease_ends[2 * LARGEST_FAN];
    double drift;
} star;

static int fan_size(const simplifier *work, uint32_t vertex) {
    return (int)(work->fans.starts[vertex + 1] - work->fans.starts[vertex]);
}

/* A rim is a crease too, and so is an edge with more than two triangles. */
static void note_crease(star *star, const struct blade *own, uint32_t end) {
    int others = 0;
    bool is_smooth = false;
    for (const struct blade *other = star->blades; other < star->blades + star->count; other++) {
        if (other != own && (other->next == end || other->last == end)) {
            others++;
            is_smooth = vector_dot(own->normal, other->normal) > CREASE;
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

static void gather(const simplifier *work, uint32_t vertex, star *star) {
    star->vertex = vertex;
    star->at = soup_vertex(work->soup, vertex);
    star->count = fan_size(work, vertex);
    star->creases = 0;
    star->drift = 0;
    for (int i = 0; i < star->count; i++) {
        uint32_t index = work->fans.triangles[work->fans.starts[vertex] + (uint32_t)i];
        const triangle *own = soup_triangle(work->soup, index);
        int corner = own->corners[0] == vertex ? 0 : own->corners[1] == vertex ? 1 : 2;
        star->blades[i] =
            (struct blade){index, own->corners[(corner + 1) % 3], own->corners[(corner + 2) % 3],
                           vector_direction(soup_area(work->soup, own))};
        star->drift = work->drifts[index] > star->drift ? work->drifts[index] : star->drift;
    }
    for (int i = 0; i < star->count; i++) {
        note_crease(star, &star->blades[i], star->blades[i].next);
        note_crease(star, &star->blades[i], star->blades[i].last);
    }
}

/* How far a merge moves the creases: a vertex on one can slide along it. */
static double crease_shift(const simplifier *work, const star *star, uint32_t into) {
    const uint32_t *ends = star->crease_ends;
    vector step = vector_subtract(soup_vertex(work->soup, into), star->at);
    if (star->creases != 2 || (ends[0] != into && ends[1] != into)) {
        return star->creases ? vector_length(step) : 0;
    }
    vector back = vector_subtract(star->at, soup_vertex(work->soup, ends[ends[0] == into]));
    return vector_dot(step, back) <= 0
               ? vector_length(step)
               : vector_length(
                     vector_cross(step, vector_direction(vector_add_scaled(step, 1, back))));
}

/* How far the surface has moved after the merge; infinite if it would fold or vanish. */
static double drift_after(const simplifier *work, const star *star, uint32_t into) {
    vector to = soup_vertex(work->soup, into);
    double shift = crease_shift(work, star, into);
    int left = 0;
    for (int i = 0; i < star->count && shift <= work->tolerance; i++) {
        const struct blade *own = &star->blades[i];
        if (own->next == into || own->last == into) {
            continue;
        }
        vector normal = vector_direction(
            area_of(to, soup_vertex(work->soup, own->next), soup_vertex(work->soup, own->last)));
        if (vector_dot(normal, own->normal) < TILT * vector_dot(own->normal, own->normal)) {
            return INFINITY;
        }
        double height = fabs(vector_dot(normal, vector_subtract(star->at, to)));
        shift = height > shift ? height : shift;
        left++;
    }
    return left > 0 ? sqrt(star->drift * star->drift + shift * shift) : INFINITY;
}

static void merge(simplifier *work, const star *star, uint32_t into, double drift) {
    for (int i = 0; i < star->count; i++) {
        const struct blade *own = &star->blades[i];
        triangle *changed = soup_triangle(work->soup, own->index);
        *changed = (triangle){{into, own->next, own->last}, changed->layer};
        work->drifts[own->index] = own->next == into || own->last == into ? -1 : drift;
        work->is_touched[own->next] = work->is_touched[own->last] = true;
    }
}

/* Along its shortest edge that allows it, which keeps the triangles plump. */
static void try_vertex(simplifier *work, uint32_t vertex) {
    star star;
    gather(work, vertex, &star);
    double shortest = INFINITY;
    double drift = INFINITY;
    uint32_t chosen = 0;
    for (int i = 0; i < star.count; i++) {
        uint32_t into = star.blades[i].next;
        vector step = vector_subtract(soup_vertex(work->soup, into), star.at);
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
        merge(work, &star, chosen, drift);
    }
}

static void run_round(simplifier *work) {
    soup *soup = work->soup;
    for (uint32_t i = 0; i < soup->vertices.count; i++) {
        work->is_touched[i] = fan_size(work, i) == 0 || fan_size(work, i) > LARGEST_FAN;
    }
    for (uint32_t i = 0; i < soup->vertices.count; i++) {
        if (!work->is_touched[i]) {
            try_vertex(work, i);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < soup->triangles.count; i++) {
        if (work->drifts[i] >= 0) {
            work->drifts[kept] = work->drifts[i];
            *soup_triangle(soup, kept++) = *soup_triangle(soup, i);
        }
    }
    soup->triangles.count = kept;
}

mpmrt_status soup_simplify(soup *soup, double tolerance, errors *errors) {
    simplifier work = {soup, tolerance};
    work.drifts = calloc(soup->triangles.count, sizeof *work.drifts);
    work.is_touched = calloc(soup->vertices.count, sizeof *work.is_touched);
    mpmrt_status status = work.drifts && work.is_touched ? MPMRT_OK : OUT_OF_MEMORY(errors);
    for (size_t before = SIZE_MAX; !status && soup->triangles.count < before - before / 25;) {
        before = soup->triangles.count;
        status = fans_create(soup, errors, &work.fans);
        if (!status) {
            run_round(&work);
        }
        fans_free(&work.fans);
    }
    free(work.drifts);
    free(work.is_touched);
    return status;
}
