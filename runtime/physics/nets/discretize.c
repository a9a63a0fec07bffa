#include "physics/nets/discretize.h"

#include <stdlib.h>

#include "base/array.h"

weave weave_begin(errors *errors, fabric fabric) {
    return (weave){errors,
                   fabric,
                   DYNARRAY_OF(vector),
                   DYNARRAY_OF(double),
                   DYNARRAY_OF(element),
                   .spans = DYNARRAY_OF(element)};
}

void weave_free(weave *weave) {
    dynarray *all[] = {&weave->places, &weave->masses, &weave->elements, &weave->spans};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        dynarray_free(all[i]);
    }
}

mpmrt_status weave_check_size(const weave *weave, double knots) {
    return knots <= MAX_KNOTS
               ? MPMRT_OK
               : REFUSE(weave->errors, "spacing = %g m gives it %.3g knots, and it may have %d",
                        weave->fabric.spacing, knots, MAX_KNOTS);
}

void weave_add_knot(weave *weave, vector place) {
    dynarray_add(&weave->places, &place);
    dynarray_add(&weave->masses, &(double){0});
    weave->places.failed |= weave->masses.failed;
}

void weave_add_mass(weave *weave, const element *element, double size) {
    for (uint32_t k = 0; k < element->count; k++) {
        ((double *)weave->masses.items)[element->knots[k]] +=
            weave->fabric.density * size / element->count;
    }
}

/* It is as stiff as the length, area or volume beside it (Van Gelder 1998). */
void weave_add_span(weave *weave, uint32_t a, uint32_t b, double size) {
    double length = vector_length(weave_between(weave, a, b));
    dynarray_add(&weave->spans,
                 &(element){.rest = (float)length,
                            .stiffness = (float)(weave->fabric.stretch * size / (length * length)),
                            .kind = SPAN,
                            .count = 2,
                            .knots = {a < b ? a : b, a < b ? b : a},
                            .weights = {-1, 1}});
}

/* A triangle or a tetrahedron whose size is negative if it is wound the other way. Its weights
 * bound its gradients. */
void weave_add_volume(weave *weave, element simplex, double size) {
    double longest = 0;
    for (uint32_t b = 1; b < simplex.count; b++) {
        for (uint32_t a = 0; a < b; a++) {
            weave_add_span(weave, simplex.knots[a], simplex.knots[b], fabs(size));
            longest = fmax(longest,
                           vector_length(weave_between(weave, simplex.knots[a], simplex.knots[b])));
        }
    }
    for (uint32_t k = 0; k < simplex.count; k++) {
        simplex.weights[k] = (float)(simplex.count == 3 ? longest / 2 : longest * longest / 12);
    }
    simplex.rest = (float)size;
    simplex.stiffness = (float)(simplex.kind == VOLUME ? weave->fabric.volume / fabs(size) : 0);
    weave_add_mass(weave, &simplex, fabs(size));
    dynarray_add(&weave->elements, &simplex);
}

/* ---- Ropes ----------------------------------------------------------------------------------- */

static mpmrt_status lay_rope(weave *weave, const mpmrt_array *points) {
    weave_add_knot(weave, array_vector(points, 0));
    for (size_t i = 1; i < points->count; i++) {
        vector from = array_vector(points, i - 1);
        vector leg = vector_subtract(array_vector(points, i), from);
        double count = ceil(vector_length(leg) / weave->fabric.spacing * (1 - 1e-9));
        if (count == 0) {
            return REFUSE(weave->errors, "the rope's points %zu and %zu are the same", i, i + 1);
        }
        TRY(weave_check_size(weave, (double)weave->places.count + count));
        for (int k = 1; k <= (int)count; k++) {
            weave_add_knot(weave, vector_add_scaled(from, k / count, leg));
        }
    }
    return dynarray_check(&weave->places, weave->errors);
}

/* It is straight at rest, however it is laid. */
mpmrt_status weave_rope(weave *weave, const mpmrt_array *points) {
    TRY(lay_rope(weave, points));
    uint32_t last = (uint32_t)weave->places.count - 1;
    for (uint32_t i = 0; i < last; i++) {
        element segment = {
            .kind = points->width == 2 ? FACE : STRAND, .count = 2, .knots = {i, i + 1}};
        double length = vector_length(weave_between(weave, i, i + 1));
        dynarray_add(&weave->elements, &segment);
        weave_add_mass(weave, &segment, length);
        weave_add_span(weave, i, i + 1, length);
    }
    weave->drawn = last;
    for (uint32_t i = 1; i < last; i++) {
        double before = vector_length(weave_between(weave, i - 1, i));
        double after = vector_length(weave_between(weave, i, i + 1));
        dynarray_add(&weave->elements,
                     &(element){.stiffness = (float)(2 * weave->fabric.bend / (before + after)),
                                .kind = BEND,
                                .count = 3,
                                .knots = {i, i - 1, i + 1},
                                .weights = {(float)(-1 / before - 1 / after), (float)(1 / before),
                                            (float)(1 / after)}});
    }
    return MPMRT_OK;
}

/* ---- Finishing ------------------------------------------------------------------------------- */

static int compare_spans(const void *a, const void *b) {
    const element *first = a;
    const element *second = b;
    for (int k = 0; k < 2; k++) {
        if (first->knots[k] != second->knots[k]) {
            return first->knots[k] < second->knots[k] ? -1 : 1;
        }
    }
    return 0;
}

static void merge_spans(weave *weave) {
    element *spans = weave->spans.items;
    qsort(spans, weave->spans.count, sizeof *spans, compare_spans);
    for (size_t i = 0; i < weave->spans.count;) {
        element merged = spans[i];
        double stiffness = 0;
        while (i < weave->spans.count && compare_spans(&merged, &spans[i]) == 0) {
            stiffness += spans[i++].stiffness;
        }
        merged.stiffness = (float)stiffness;
        dynarray_add(&weave->elements, &merged);
    }
}

/* By Gershgorin's bound. */
static void add_paces(const weave *weave, const element *element, double *paces) {
    double sum = 0;
    for (uint32_t k = 0; k < element->count; k++) {
        sum += fabsf(element->weights[k]);
    }
    for (uint32_t k = 0; k < element->count; k++) {
        uint32_t knot = element->knots[k];
        paces[knot] += sum * element->stiffness * fabsf(element->weights[k]) /
                       ((const double *)weave->masses.items)[knot];
    }
}

mpmrt_status weave_finish(weave *weave, double *frequency) {
    TRY(dynarray_check(&weave->spans, weave->errors));
    merge_spans(weave);
    TRY(dynarray_check(&weave->elements, weave->errors));
    element *elements = weave->elements.items;
    double *paces = calloc(weave->places.count, sizeof *paces);
    if (!paces) {
        return OUT_OF_MEMORY(weave->errors);
    }
    for (size_t i = 0; i < weave->elements.count; i++) {
        add_paces(weave, &elements[i], paces);
    }
    *frequency = 0;
    for (element *each = elements; each < elements + weave->elements.count; each++) {
        for (uint32_t k = 0; k < each->count; k++) {
            each->pace = fmaxf(each->pace, (float)paces[each->knots[k]]);
            *frequency = fmax(*frequency, sqrt(paces[each->knots[k]]));
        }
    }
    free(paces);
    return MPMRT_OK;
}
