/* The fragment of a voxel whose middle is outside joins its nearest neighbours inside, so that no
 * particle is a sliver unless the body is. */
#include "scene/fill/cut_voxels.h"

#include <stdlib.h>

#include "base/array.h"

/* In voxels: the least volume of a particle, and the volume from which one takes any small
 * fragment. */
static const double NEGLIGIBLE = 1e-3, THICK = 0.4;

/* Distances that differ by less than this many spacings are equal, which keeps a body symmetric. */
static const double TIE = 1e-3;

enum { MOST_NEIGHBOURS = 27 };

/* Whether the voxel has a fragment that belongs to no particle yet. */
static bool is_unassigned(const voxel *voxel) {
    return !voxel->is_host && voxel->own.volume > 0;
}

static vector step_between(const voxel *from, const voxel *to) {
    vector step = {.size = from->own.moment.size};
    for (int axis = 0; axis < 3; axis++) {
        step.at[axis] = (double)(to->index.at[axis] - from->index.at[axis]);
    }
    return step;
}

/* Adds the full voxels beside the cut ones to the set, and marks all that have a row in
 * `positions`. */
static mpmrt_status find_rows(errors *errors, voxel_set *voxels, const mpmrt_array *positions) {
    int dimension = positions->width;
    size_t measured = voxels->all.count;
    for (size_t i = 0; i < measured; i++) {
        double volume = voxel_at(voxels, i)->own.volume;
        for (int n = 0; volume > 0 && volume < 1 && n < voxel_neighbours(dimension); n++) {
            voxel_set_add(voxels, voxel_neighbour(voxel_at(voxels, i)->index, dimension, n));
        }
    }
    TRY(dynarray_check(&voxels->all, errors));
    for (size_t row = 0; row < positions->count; row++) {
        voxel *own = voxel_set_find(voxels, voxel_around(voxels, array_vector(positions, row)));
        if (own) {
            own->has_row = true;
            own->is_host = own->own.volume > 0;
        }
    }
    for (size_t i = measured; i < voxels->all.count; i++) {
        voxel_at(voxels, i)->own.volume = voxel_at(voxels, i)->has_row;
    }
    return MPMRT_OK;
}

/* In a thin plate every voxel has a small fragment, and joining equal ones would leave holes. */
static bool may_take(const voxel *host, const voxel *part) {
    return part->own.volume <= (host->own.volume < THICK ? 0.51 * host->own.volume : 0.75);
}

/* Shares a fragment out among the nearest particles that may take it, if there are any. */
static void merge_fragment(const voxel_set *voxels, voxel *part) {
    int dimension = voxels->origin.size;
    vector centroid = vector_scale(part->own.moment, 1 / part->own.volume);
    voxel *hosts[MOST_NEIGHBOURS];
    double distances[MOST_NEIGHBOURS];
    double least = INFINITY;
    int count = 0;
    for (int n = 0; n < voxel_neighbours(dimension); n++) {
        voxel *host = voxel_set_find(voxels, voxel_neighbour(part->index, dimension, n));
        if (host && host->is_host && may_take(host, part)) {
            hosts[count] = host;
            distances[count] = vector_length(vector_subtract(step_between(part, host), centroid));
            least = fmin(least, distances[count++]);
        }
    }
    int takers = 0;
    for (int i = 0; i < count; i++) {
        takers += distances[i] < least + TIE;
    }
    for (int i = 0; takers > 0 && i < count; i++) {
        fragment moved = part->own;
        moved.moment = vector_add_scaled(moved.moment, moved.volume, step_between(hosts[i], part));
        if (distances[i] < least + TIE) {
            hosts[i]->gained = fragment_add(hosts[i]->gained, 1.0 / takers, moved);
        }
    }
    part->own.volume = takers > 0 ? 0 : part->own.volume;
}

static void merge_fragments(const voxel_set *voxels) {
    for (size_t i = 0; i < voxels->all.count; i++) {
        if (is_unassigned(voxel_at(voxels, i))) {
            merge_fragment(voxels, voxel_at(voxels, i));
        }
    }
}

static bool is_sliver(const voxel_set *voxels, const voxel *part) {
    int dimension = voxels->origin.size;
    for (int n = 0; n < voxel_neighbours(dimension); n++) {
        const voxel *other = voxel_set_find(voxels, voxel_neighbour(part->index, dimension, n));
        if (other && !other->is_crowded && other->own.volume > 4 * part->own.volume) {
            return true;
        }
    }
    return false;
}

/* Makes particles of the fragments that no neighbour has taken. The larger ones go first, so that
 * they can take the slivers beside them. */
static void promote(const voxel_set *voxels, bool with_slivers) {
    for (size_t i = 0; i < voxels->all.count; i++) {
        voxel *part = voxel_at(voxels, i);
        if (is_unassigned(part) && !part->is_crowded && part->own.volume >= NEGLIGIBLE) {
            part->is_host = with_slivers || !is_sliver(voxels, part);
        }
    }
}

/* `host` is NULL for a full voxel far from the surface. */
static void list_particle(const voxel_set *voxels, const voxel *host, vector middle,
                          mpmrt_array *positions, mpmrt_array *volumes, merged *outcome) {
    bool is_cut = host && (host->own.volume != 1 || host->gained.volume > 0);
    fragment all = is_cut ? fragment_add(host->own, 1, host->gained) : (fragment){1};
    vector centroid = vector_add_scaled(middle, voxels->spacing / all.volume, all.moment);
    for (int axis = 0; axis < positions->width; axis++) {
        array_set(positions, positions->count, axis, centroid.at[axis]);
    }
    array_set(volumes, positions->count++, 0, is_cut ? all.volume : 0);
    outcome->kept += all.volume;
}

static mpmrt_status list_particles(errors *errors, const voxel_set *voxels, mpmrt_array *positions,
                                   mpmrt_array *volumes, merged *outcome) {
    size_t rows = positions->count;
    *volumes = (mpmrt_array){MPMRT_FLOAT, 1, rows};
    for (size_t i = 0; i < voxels->all.count; i++) {
        volumes->count += voxel_at(voxels, i)->is_host && !voxel_at(voxels, i)->has_row;
    }
    TRY(array_allocate(volumes, errors));
    void *grown = realloc(positions->data, (volumes->count + 1) * array_row_size(positions));
    if (!grown) {
        return OUT_OF_MEMORY(errors);
    }
    positions->data = grown;
    positions->count = 0;
    for (size_t row = 0; row < rows; row++) {
        vector middle = array_vector(positions, row);
        const voxel *own = voxel_set_find(voxels, voxel_around(voxels, middle));
        if (!own || own->is_host) {
            list_particle(voxels, own, middle, positions, volumes, outcome);
        }
    }
    for (size_t i = 0; i < voxels->all.count; i++) {
        const voxel *own = voxel_at(voxels, i);
        if (!own->is_host) {
            *(own->is_crowded ? &outcome->crowded : &outcome->too_small) += own->own.volume;
        } else if (!own->has_row) {
            list_particle(voxels, own, voxel_middle(voxels, own->index), positions, volumes,
                          outcome);
        }
    }
    volumes->count = positions->count;
    return MPMRT_OK;
}

mpmrt_status merge_cut_voxels(errors *errors, voxel_set *voxels, mpmrt_array *positions,
                              mpmrt_array *volumes, merged *outcome) {
    *outcome = (merged){0};
    TRY(find_rows(errors, voxels, positions));
    merge_fragments(voxels);
    promote(voxels, false);
    merge_fragments(voxels);
    promote(voxels, true);
    return list_particles(errors, voxels, positions, volumes, outcome);
}
