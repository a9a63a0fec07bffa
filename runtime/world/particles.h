/* The particles' storage. It has two copies: a sort moves the particles from one to the other, and
 * so leaves behind the state that a retry goes back to. */
#pragma once

#include "gpu/kernel.h"
#include "world/layout.h"

enum { MAX_BANKS = 4 };

/* How lanes are spread over banks. A bank is one buffer. */
typedef struct banking {
    int lanes_per_bank;
    wide_access access; /* NOT_WIDE if each bank is a storage block */
} banking;

typedef struct particles {
    layout layout;
    size_t count, capacity;
    uint32_t ids_used;
    banking banking;
    buffer live[MAX_BANKS];
    buffer spare[MAX_BANKS]; /* between calls, any code may use the first as scratch */
} particles;

/* Whether the banks are wide buffers. Shaders then have WIDE_BLOCK, and any other buffer with a
 * lane or more for each particle should be wide too. */
static inline bool particles_are_wide(const particles *particles) {
    return particles->banking.access != NOT_WIDE;
}

void particles_init(particles *particles, gpu *gpu, memory_account *account, const layout *layout);
void particles_free(particles *particles);

/* The most particles with this layout that the GPU has room for, beside a solver's own buffers. */
size_t particles_limit(const particles *particles, const layout *layout);

/* Makes room for `count` particles, with a layout that extends the present one. */
mpmrt_status particles_reserve(particles *particles, const layout *layout, size_t count);
mpmrt_status particles_reserve_spare(particles *particles);

/* How much of the first spare bank a storage block can reach: at least a word for each particle. */
size_t particles_scratch_bytes(const particles *particles);
void particles_release_spare(particles *particles);

/* Copies the live storage of `old` into new storage, whose layout extends that of `old`. */
mpmrt_status particles_copy(const particles *old, const layout *layout, size_t capacity,
                            memory_account *account, particles *copy);

/* Copy to and from the host, lane by lane, with `count` particles in each lane. */
void particles_download(const particles *particles, void *lanes);
void particles_upload(const particles *particles, const void *lanes);

void particles_swap(particles *particles);

/* Swaps the spare storage with `banks`. A bank of the wrong size is released first. */
void particles_trade_spare(particles *particles, buffer banks[MAX_BANKS]);

void particles_bind(const particles *particles, kernel *kernel);
