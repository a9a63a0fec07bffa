#include "rigid/moving_walls.h"

#include "rigid/collider_list.h"
#include "shapes/kinds.h"

static double coordinate_of(bounds box, int face) {
    return (face % 2 ? box.max : box.min).at[face / 2];
}

static mpmrt_status make_wall(world *world, int face, collider **made) {
    const settings *settings = &world->settings;
    size_t dimension = (size_t)settings->dimension;
    vector point = bounds_middle(settings->domain);
    vector normal = {0};
    point.at[face / 2] = coordinate_of(settings->domain, face);
    normal.at[face / 2] = face % 2 ? -1 : 1;
    shape *plane = NULL;
    TRY(shape_create((shape_args){world->errors}, "plane",
                     MPMRT_ENTRIES({"point", MPMRT_ARRAY(MPMRT_DOUBLE, 1, dimension, point.at)},
                                   {"normal", MPMRT_ARRAY(MPMRT_DOUBLE, 1, dimension, normal.at)}),
                     &plane));
    mpmrt_status status = collider_make(world, ROLE_WALL, plane, made);
    shape_release(plane);
    TRY(status);
    properties *properties = &(*made)->state.properties;
    (*made)->id = (uint32_t)face;
    properties->friction = settings->walls[face].friction;
    properties->sticky = settings->walls[face].kind == WALL_STICKY;
    properties->holds_on = settings->walls[face].kind == WALL_ROLLER;
    properties->color = (vector){{0.55, 0.57, 0.6}, 3};
    properties->opacity = 0.3;
    return collider_enter(*made);
}

static collider *find_wall(const world *world, int face) {
    FOR_EACH(collider, wall, &world->colliders) {
        if (wall->role == ROLE_WALL && wall->id == (uint32_t)face) {
            return wall;
        }
    }
    return NULL;
}

wall standing_wall(const world *world, int face) {
    return find_wall(world, face) ? (wall){WALL_SLIP, 0} : world->settings.walls[face];
}

double wall_place(const world *world, int face) {
    const collider *moved = find_wall(world, face);
    const bounds *domain = &world->settings.domain;
    return moved ? moved->state.kinematics.position.at[face / 2]
                 : coordinate_of(*domain, face) - domain->min.at[face / 2];
}

mpmrt_status moving_wall_of(world *world, int face, collider **wall) {
    *wall = find_wall(world, face);
    return *wall ? MPMRT_OK : make_wall(world, face, wall);
}

/* A wall's journey takes the time since it was last sent, so that a script which moves it every
 * frame gets a smooth motion. That time is at most a fall across the domain, but the wall never
 * goes faster than half the speed of such a fall. */
static void send(collider *wall, double coordinate) {
    const world *world = wall->world;
    const settings *settings = &world->settings;
    kinematics *kinematics = &wall->state.kinematics;
    int axis = (int)wall->id / 2;
    double height = bounds_size(settings->domain).at[1];
    double fall_speed = sqrt(squared_fall_speed(settings));
    fall_speed = fall_speed > 0 ? fall_speed : sqrt(2 * 9.81 * height);
    double distance = coordinate - settings->domain.min.at[axis] - kinematics->position.at[axis];
    double seconds = fmin(world->time - wall->state.sent_at, 2 * height / fall_speed);
    seconds = fmax(seconds, 2 * fabs(distance) / fall_speed);
    kinematics->velocity.at[axis] = distance == 0 ? 0 : distance / seconds;
    kinematics->moving_left = seconds;
    wall->state.sent_at = world->time;
}

mpmrt_status walls_glide(world *world, bounds wanted) {
    collider *walls[MAX_FACES] = {0};
    for (int face = 0; face < MAX_FACES; face++) {
        if (coordinate_of(wanted, face) != coordinate_of(world->settings.wall_box, face)) {
            TRY(moving_wall_of(world, face, &walls[face]));
        }
    }
    for (int face = 0; face < MAX_FACES; face++) {
        if (walls[face]) {
            send(walls[face], coordinate_of(wanted, face));
        }
    }
    return MPMRT_OK;
}
