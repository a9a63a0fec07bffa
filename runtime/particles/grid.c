#include "particles/grid.h"

#include <stdlib.h>

#include "base/spelling.h"
#include "constitutive/material.h"
#include "particles/motion.h"

typedef enum node_field { NODE_POSITION, NODE_MASS, NODE_VELOCITY, NODE_AXIS } node_field;

static const char *const field_names[] = {"position", "mass", "velocity", "axis"};

/* A copy of the solver's nodes on the host, for access to one of their fields. */
typedef struct nodes {
    world *world;
    buffer buffer;
    node_field field;
    node_row *rows;
    node_row **active; /* the rows with mass, in the users' order */
    size_t row_count, count;
} nodes;

mpmrt_status grid_check_solver(const world *world) {
    const material *coupled = first_coupled_sph(world);
    if (coupled) {
        return REFUSE(world->errors,
                      "the grid and its stages cannot be used beside %s, whose solver is 'sph'",
                      coupled->name);
    }
    return require_solver(world->errors, world->settings.solver, BY_GRIDS, "a grid");
}

mpmrt_status grid_check_exists(const world *world) {
    TRY(grid_check_solver(world));
    if (world->stage == STAGE_NONE) {
        return REFUSE(world->errors, "there is no grid: it lasts from p2g until g2p, a step, or a "
                                     "change of the particles' positions");
    }
    return MPMRT_OK;
}

static int compare_cells(const void *a, const void *b) {
    const int32_t *first = (*(node_row *const *)a)->cell;
    const int32_t *second = (*(node_row *const *)b)->cell;
    int axis = 0;
    while (axis < 3 && first[axis] == second[axis]) {
        axis++;
    }
    return (first[axis] > second[axis]) - (first[axis] < second[axis]);
}

/* Free the nodes whatever this returns. */
static mpmrt_status fetch_nodes(world *world, const char *field, nodes *nodes) {
    int index = FIND_NAMED(world->errors, "grid field", field, field_names);
    *nodes = (struct nodes){world, world_buffer(world, "scratch"), (node_field)index};
    TRY(index < 0 ? MPMRT_ERROR_ARGUMENT : MPMRT_OK);
    TRY(grid_check_exists(world));
    TRY(world->solver_class->export_nodes(world->solver, &nodes->buffer, &nodes->row_count));
    nodes->rows = calloc(nodes->row_count + 1, sizeof(node_row));
    nodes->active = calloc(nodes->row_count + 1, sizeof(node_row *));
    if (!nodes->rows || !nodes->active) {
        return OUT_OF_MEMORY(world->errors);
    }
    buffer_read(&nodes->buffer, 0, nodes->row_count * sizeof(node_row), nodes->rows);
    for (size_t i = 0; i < nodes->row_count; i++) {
        if (nodes->rows[i].mass > 0) {
            nodes->active[nodes->count++] = &nodes->rows[i];
        }
    }
    qsort(nodes->active, nodes->count, sizeof(node_row *), compare_cells);
    return MPMRT_OK;
}

static mpmrt_status free_nodes(nodes *nodes, mpmrt_status status) {
    buffer_release(&nodes->buffer);
    free(nodes->rows);
    free(nodes->active);
    return status;
}

static int width_of(const nodes *nodes, node_field field) {
    return field == NODE_MASS || field == NODE_AXIS ? 1 : nodes->world->settings.dimension;
}

/* A staggered node lies on a face of its cell, and cell[3] is the axis of that face. */
static vector value_at(const nodes *nodes, size_t row, node_field field) {
    const settings *settings = &nodes->world->settings;
    const node_row *node = nodes->active[row];
    int own_axis = is_staggered(nodes->world) ? node->cell[3] + 1 : 0;
    vector value = {{field == NODE_AXIS ? (float)own_axis : node->mass}, width_of(nodes, field)};
    for (int axis = 0; value.size > 1 && axis < value.size; axis++) {
        double cells = node->cell[axis] + (own_axis && own_axis != axis + 1 ? 0.5 : 0);
        value.at[axis] = field == NODE_VELOCITY
                             ? node->velocity[axis]
                             : settings->domain.min.at[axis] + cells * settings->dx;
    }
    return value;
}

static mpmrt_array shape_of(const nodes *nodes) {
    return (mpmrt_array){nodes->field == NODE_POSITION ? MPMRT_DOUBLE : MPMRT_FLOAT,
                         width_of(nodes, nodes->field), nodes->count};
}

/* ---- Reading --------------------------------------------------------------------------------- */

static mpmrt_status fill_rows(const nodes *nodes, mpmrt_array *rows) {
    *rows = shape_of(nodes);
    TRY(array_allocate(rows, nodes->world->errors));
    for (size_t row = 0; row < rows->count; row++) {
        vector value = value_at(nodes, row, nodes->field);
        for (int column = 0; column < rows->width; column++) {
            array_set(rows, row, column, value.at[column]);
        }
    }
    return MPMRT_OK;
}

mpmrt_status grid_read(world *world, const char *field, mpmrt_array *rows) {
    nodes nodes;
    mpmrt_status status = fetch_nodes(world, field, &nodes);
    return free_nodes(&nodes, status ? status : fill_rows(&nodes, rows));
}

mpmrt_status grid_copy(world *world, const char *field, user_buffer **copy) {
    mpmrt_array rows;
    TRY(grid_read(world, field, &rows));
    return user_buffer_take(world->gpu, &rows, copy);
}

mpmrt_status grid_report_totals(world *world, report *report) {
    nodes nodes;
    motion sum = motion_none(world->settings.dimension);
    mpmrt_status status = fetch_nodes(world, "mass", &nodes);
    for (size_t row = 0; row < nodes.count; row++) {
        motion_add(&sum, nodes.active[row]->mass, value_at(&nodes, row, NODE_POSITION),
                   value_at(&nodes, row, NODE_VELOCITY));
    }
    if (is_staggered(world)) { /* each component's lattice has all the mass */
        sum.mass /= world->settings.dimension;
        sum.moment = vector_scale(sum.moment, 1.0 / world->settings.dimension);
    }
    motion_report(&sum, report);
    return free_nodes(&nodes, status);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static mpmrt_status store_rows(nodes *nodes, const mpmrt_array *given) {
    world *world = nodes->world;
    node_field field = nodes->field;
    mpmrt_array expected = shape_of(nodes);
    mpmrt_array rows = array_shaped_like(given, &expected);
    TRY(array_check(&rows, &expected, world->errors, field_names[field]));
    for (size_t row = 0; row < rows.count; row++) {
        for (int column = 0; column < rows.width; column++) {
            float value = (float)array_get(&rows, row, column);
            if (field == NODE_VELOCITY) {
                nodes->active[row]->velocity[column] = value;
            } else if (value != (float)value_at(nodes, row, field).at[column]) {
                return REFUSE(world->errors,
                              "%s differs in row %zu, but only a node's velocity can be changed",
                              field_names[field], row + 1);
            }
        }
    }
    if (rows.count == 0) {
        return MPMRT_OK;
    }
    buffer_write(&nodes->buffer, 0, nodes->row_count * sizeof(node_row), nodes->rows);
    return world->solver_class->import_nodes(world->solver, &nodes->buffer);
}

mpmrt_status grid_write(world *world, const char *field, const mpmrt_array *given) {
    nodes nodes;
    mpmrt_status status = fetch_nodes(world, field, &nodes);
    return free_nodes(&nodes, status ? status : store_rows(&nodes, given));
}
