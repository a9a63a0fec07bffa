/* A world's materials by name, so that finding one takes no longer among thousands. */
#pragma once

#include "base/list.h"

typedef struct namesakes {
    struct material *newest; /* NULL in a free slot */
    size_t unclaimed;        /* how many of them are */
} namesakes;

typedef struct roster {
    namesakes *slots; /* a hash table */
    size_t size;
} roster;

/* Makes room for the name of one more than these materials. */
mpmrt_status roster_reserve(roster *roster, const list *materials, errors *errors);
void roster_free(roster *roster);

void roster_enter(roster *roster, struct material *material);

/* After some have been removed, moved or claimed. */
void roster_rebuild(roster *roster, const list *materials);

/* All zero if no material has that name. */
namesakes roster_find(const roster *roster, const char *name);
