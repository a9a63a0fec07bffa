#include "scene/fill/merge.h"

#include <stdlib.h>

#include "base/array.h"

/* In sites: a particle of its own must have this volume, and one that has THICK takes any part. */
static const double NEGLIGIBLE = 1e-3, THICK = 0.4;

/* Distances that differ by less than this many spacings are equal, which keeps a body symmetric. */
static const double TIE = 1e-3;

enum { MOST_NEIGHBOURS = 27 };

static site *site_at(const sites *cuts, size_t i) {
    return (site *)cuts->all.items + i;
}

static bool is_loose(const site *site) {
    return !site->is_host && site->own.volume > 0;
}

static vector step_between(const site *from, const site *to) {
    vector step = {.size = from->own.moment.size};
    for (int axis = 0; axis < 3; axis++) {
        step.at[axis] = (double)(to->index.at[axis] - from->index.at[axis]);
    }
    return step;
}

/* Brings the whole sites beside the cut ones into the set, and marks all that have a row. */
static mpmrt_status find_rows(errors *errors, sites *cuts, const mpmrt_array *positions) {
    int dimension = positions->width;
    size_t measured = cuts->all.count;
    for (size_t i = 0; i < measured; i++) {
        double volume = site_at(cuts, i)->own.volume;
        for (int n = 0; volume > 0 && volume < 1 && n < site_neighbours(dimension); n++) {
            sites_add(cuts, site_neighbour(site_at(cuts, i)->index, dimension, n));
        }
    }
    TRY(dynarray_check(&cuts->all, errors));
    for (size_t row = 0; row < positions->count; row++) {
        site *own = sites_find(cuts, site_around(cuts, array_vector(positions, row)));
        if (own) {
            own->has_row = true;
            own->is_host = own->own.volume > 0;
        }
    }
    for (size_t i = measured; i < cuts->all.count; i++) {
        site_at(cuts, i)->own.volume = site_at(cuts, i)->has_row;
    }
    return MPMRT_OK;
}

/* In a thin plate every site has a small part. Joining like to like would leave holes in it. */
static bool may_take(const site *host, const site *part) {
    return part->own.volume <= (host->own.volume < THICK ? 0.51 * host->own.volume : 0.75);
}

/* Shares a part out among the nearest hosts that may take it, if there are any. */
static void give_away(const sites *cuts, site *part) {
    int dimension = cuts->origin.size;
    vector centroid = vector_scale(part->own.moment, 1 / part->own.volume);
    site *hosts[MOST_NEIGHBOURS];
    double distances[MOST_NEIGHBOURS];
    double least = INFINITY;
    int count = 0;
    for (int n = 0; n < site_neighbours(dimension); n++) {
        site *host = sites_find(cuts, site_neighbour(part->index, dimension, n));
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
        portion moved = part->own;
        moved.moment = vector_add_scaled(moved.moment, moved.volume, step_between(hosts[i], part));
        if (distances[i] < least + TIE) {
            hosts[i]->gained = portion_add(hosts[i]->gained, 1.0 / takers, moved);
        }
    }
    part->own.volume = takers > 0 ? 0 : part->own.volume;
}

static void give_all_away(const sites *cuts) {
    for (size_t i = 0; i < cuts->all.count; i++) {
        if (is_loose(site_at(cuts, i))) {
            give_away(cuts, site_at(cuts, i));
        }
    }
}

static bool is_sliver(const sites *cuts, const site *part) {
    int dimension = cuts->origin.size;
    for (int n = 0; n < site_neighbours(dimension); n++) {
        const site *other = sites_find(cuts, site_neighbour(part->index, dimension, n));
        if (other && !other->is_crowded && other->own.volume > 4 * part->own.volume) {
            return true;
        }
    }
    return false;
}

/* Makes particles of the parts that no neighbour has taken: first of the larger ones, which then
 * take the slivers beside them. */
static void promote(const sites *cuts, bool with_slivers) {
    for (size_t i = 0; i < cuts->all.count; i++) {
        site *part = site_at(cuts, i);
        if (is_loose(part) && !part->is_crowded && part->own.volume >= NEGLIGIBLE) {
            part->is_host = with_slivers || !is_sliver(cuts, part);
        }
    }
}

/* `host` is NULL for a whole site far from the surface. */
static void list_particle(const sites *cuts, const site *host, vector middle,
                          mpmrt_array *positions, mpmrt_array *volumes, merged *outcome) {
    bool is_cut = host && (host->own.volume != 1 || host->gained.volume > 0);
    portion all = is_cut ? portion_add(host->own, 1, host->gained) : (portion){1};
    vector centroid = vector_add_scaled(middle, cuts->spacing / all.volume, all.moment);
    for (int axis = 0; axis < positions->width; axis++) {
        array_set(positions, positions->count, axis, centroid.at[axis]);
    }
    array_set(volumes, positions->count++, 0, is_cut ? all.volume : 0);
    outcome->kept += all.volume;
}

static mpmrt_status list_particles(errors *errors, const sites *cuts, mpmrt_array *positions,
                                   mpmrt_array *volumes, merged *outcome) {
    size_t rows = positions->count;
    *volumes = (mpmrt_array){MPMRT_FLOAT, 1, rows};
    for (size_t i = 0; i < cuts->all.count; i++) {
        volumes->count += site_at(cuts, i)->is_host && !site_at(cuts, i)->has_row;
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
        const site *own = sites_find(cuts, site_around(cuts, middle));
        if (!own || own->is_host) {
            list_particle(cuts, own, middle, positions, volumes, outcome);
        }
    }
    for (size_t i = 0; i < cuts->all.count; i++) {
        const site *own = site_at(cuts, i);
        if (!own->is_host) {
            *(own->is_crowded ? &outcome->crowded : &outcome->too_small) += own->own.volume;
        } else if (!own->has_row) {
            list_particle(cuts, own, site_middle(cuts, own->index), positions, volumes, outcome);
        }
    }
    volumes->count = positions->count;
    return MPMRT_OK;
}

mpmrt_status merge_cuts(errors *errors, sites *cuts, mpmrt_array *positions, mpmrt_array *volumes,
                        merged *outcome) {
    *outcome = (merged){0};
    TRY(find_rows(errors, cuts, positions));
    give_all_away(cuts);
    promote(cuts, false);
    give_all_away(cuts);
    promote(cuts, true);
    return list_particles(errors, cuts, positions, volumes, outcome);
}
