#include "shapes/shape.h"

#include <stdlib.h>

#include "base/limits.h"

static bounds bounds_of_leaf(const shape *leaf) {
    const frame *frame = &leaf->frame;
    bounds box = {frame->origin, frame->origin};
    for (int axis = 0; axis < shape_dimension(leaf); axis++) {
        vector direction = {.size = shape_dimension(leaf)};
        direction.at[axis] = 1;
        direction = frame_unrotate(frame, direction);
        box.max.at[axis] += frame->scale * leaf->support(leaf, direction);
        box.min.at[axis] -= frame->scale * leaf->support(leaf, vector_scale(direction, -1));
    }
    return box;
}

static void derive_from_parts(shape *made) {
    const shape *a = made->parts[0];
    const shape *b = made->parts[1] ? made->parts[1] : a;
    made->frame = frame_at(a->frame.origin);
    made->leaves = a->leaves + (made->kind == SHAPE_SHELL ? 1 : b->leaves);
    made->trust = fmin(a->trust, b->trust);
    made->is_open =
        made->kind != SHAPE_SHELL && (a->is_open || (b->is_open && made->kind != SHAPE_DIFFERENCE));
    made->bounds = made->kind == SHAPE_UNION          ? bounds_union(a->bounds, b->bounds)
                   : made->kind == SHAPE_INTERSECTION ? bounds_overlap(a->bounds, b->bounds)
                                                      : bounds_grown(a->bounds, made->size[0]);
}

mpmrt_status shape_finish(const shape *draft, errors *errors, shape **created) {
    shape made = *draft;
    made.users = made.leaves = 1;
    if (shape_is_leaf(&made)) {
        made.bounds = made.settings.box.min.size ? made.settings.box : bounds_of_leaf(&made);
    } else {
        derive_from_parts(&made);
    }
    if (made.leaves > MAX_SHAPE_PARTS) {
        return REFUSE(errors, "a shape may have %d parts; for more, use a mesh or points",
                      MAX_SHAPE_PARTS);
    }
    if (bounds_are_empty(made.bounds)) {
        return REFUSE(errors, "the intersection is empty: the shapes' bounds do not overlap");
    }
    *created = malloc(sizeof made);
    if (!*created) {
        return OUT_OF_MEMORY(errors);
    }
    **created = made;
    shape_keep(made.parts[0]);
    shape_keep(made.parts[1]);
    if (made.data) {
        made.data->users++;
    }
    return MPMRT_OK;
}

const shape *shape_keep(const shape *kept) {
    if (kept) {
        ((shape *)kept)->users++;
    }
    return kept;
}

mpmrt_status shape_add_data(shape *draft, size_t size, void (*destroy)(void *data),
                            errors *errors) {
    draft->data = calloc(1, size);
    if (!draft->data) {
        return OUT_OF_MEMORY(errors);
    }
    *draft->data = (shape_data){1, destroy};
    return MPMRT_OK;
}

void shape_drop_data(shape *draft) {
    if (draft->data && --draft->data->users == 0) {
        draft->data->destroy(draft->data);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_SHAPE_PARTS bounds it
void shape_release(const shape *released) {
    shape *own = (shape *)released;
    if (own && --own->users == 0) {
        shape_release(own->parts[0]);
        shape_release(own->parts[1]);
        shape_drop_data(own);
        free(own);
    }
}

mpmrt_status shape_find(const registry *registry, mpmrt_handle handle, int dimension,
                        const shape **found) {
    TRY(registry_find(registry, handle, &shape_class, NULL, (void **)found));
    if (shape_dimension(*found) != dimension) {
        return REFUSE(registry->errors, "the shape is %dD, and the simulation is %dD",
                      shape_dimension(*found), dimension);
    }
    return MPMRT_OK;
}

vector shape_middle(const shape *shape) {
    while (!bounds_are_finite(shape->bounds) && !shape_is_leaf(shape)) {
        bool second = shape->kind == SHAPE_UNION && bounds_are_finite(shape->parts[0]->bounds);
        shape = shape->parts[second];
    }
    return bounds_are_finite(shape->bounds) ? bounds_middle(shape->bounds) : shape->frame.origin;
}

static mpmrt_status shape_report(void *object, const char *key, report *report) {
    (void)key;
    const shape *shape = object;
    params_report(shape->table, &shape->settings, report);
    report_vector(report, "bounds.min", shape->bounds.min);
    report_vector(report, "bounds.max", shape->bounds.max);
    report_add(report, "open", MPMRT_BOOLEAN(shape->is_open));
    return MPMRT_OK;
}

static void shape_free(void *object) {
    shape_release(object);
}

const object_class shape_class = {"shape", shape_report, NULL, shape_free};
