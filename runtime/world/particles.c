#include "world/particles.h"

#include "base/limits.h"

enum { LEAST_CAPACITY = 64, SOLVER_BYTES = 24 /* per particle, roughly */ };

void particles_init(particles *particles, gpu *gpu, memory_account *account, const layout *layout) {
    *particles = (struct particles){.layout = *layout, .lanes_per_bank = MAX_LANES};
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        particles->live[bank] = particles->spare[bank] = buffer_named(gpu, account, "particles");
    }
}

static void release_banks(buffer banks[MAX_BANKS]) {
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        buffer_release(&banks[bank]);
    }
}

void particles_free(particles *particles) {
    release_banks(particles->live);
    release_banks(particles->spare);
}

size_t particles_limit(const particles *particles, const layout *layout) {
    gpu *gpu = particles->live[0].gpu;
    size_t lanes = (size_t)layout_lanes(layout);
    double room = gpu_free_bytes(gpu) + (double)particles->live[0].account->total;
    double by_memory = room / (double)(2 * lanes * LANE_BYTES + SOLVER_BYTES);
    size_t by_binding = gpu->max_block_bytes / LANE_BYTES / ((lanes + MAX_BANKS - 1) / MAX_BANKS);
    return (size_t)fmin(fmin(by_memory, (double)by_binding), MAX_PARTICLES);
}

static mpmrt_status allocate_banks(const particles *particles, buffer banks[MAX_BANKS]) {
    int left = layout_lanes(&particles->layout);
    for (int bank = 0; left > 0; bank++, left -= particles->lanes_per_bank) {
        int lanes = left < particles->lanes_per_bank ? left : particles->lanes_per_bank;
        TRY(buffer_reserve(&banks[bank], (size_t)lanes * particles->capacity * LANE_BYTES));
    }
    return MPMRT_OK;
}

static size_t lane_offset(const particles *particles, int lane) {
    return (size_t)(lane % particles->lanes_per_bank) * particles->capacity * LANE_BYTES;
}

mpmrt_status particles_copy(const particles *old, const layout *layout, size_t capacity,
                            memory_account *account, particles *copy) {
    gpu *gpu = old->live[0].gpu;
    capacity = capacity > LEAST_CAPACITY ? capacity : LEAST_CAPACITY;
    particles new;
    particles_init(&new, gpu, account, layout);
    new.count = old->count;
    new.ids_used = old->ids_used;
    new.capacity = capacity;
    new.lanes_per_bank =
        (int)fmin(MAX_LANES, (double)gpu->max_block_bytes / (double)(LANE_BYTES * capacity));
    mpmrt_status status = allocate_banks(&new, new.live);
    if (status) {
        particles_free(&new);
        return status;
    }
    for (int lane = 0; old->count > 0 && lane < layout_lanes(&old->layout); lane++) {
        buffer_copy(&new.live[lane / new.lanes_per_bank], lane_offset(&new, lane),
                    &old->live[lane / old->lanes_per_bank], lane_offset(old, lane),
                    old->count * LANE_BYTES);
    }
    *copy = new;
    return MPMRT_OK;
}

void particles_release_spare(particles *particles) {
    release_banks(particles->spare);
}

mpmrt_status particles_reserve(particles *particles, const layout *layout, size_t count) {
    TRY(layout_check(layout, particles->live[0].gpu->errors));
    if (count <= particles->capacity && layout_lanes(layout) == layout_lanes(&particles->layout)) {
        particles->layout = *layout;
        return MPMRT_OK;
    }
    size_t limit = particles_limit(particles, layout);
    if (count > limit) {
        return FAIL(particles->live[0].gpu->errors, MPMRT_ERROR_MEMORY,
                    "%zu particles do not fit in GPU memory, which has room for %zu", count, limit);
    }
    /* A little slack keeps many small additions from copying everything each time. */
    size_t capacity = count + particles->count / 32 + LEAST_CAPACITY - 1;
    capacity -= capacity % LEAST_CAPACITY;
    struct particles grown;
    particles_release_spare(particles); /* keeps the peak down */
    TRY(particles_copy(particles, layout, capacity < limit ? capacity : limit,
                       particles->live[0].account, &grown));
    particles_free(particles);
    *particles = grown;
    return MPMRT_OK;
}

mpmrt_status particles_reserve_spare(particles *particles) {
    return allocate_banks(particles, particles->spare);
}

void particles_download(const particles *particles, void *lanes) {
    size_t size = particles->count * LANE_BYTES;
    for (int lane = 0; size > 0 && lane < layout_lanes(&particles->layout); lane++) {
        buffer_read(&particles->live[lane / particles->lanes_per_bank],
                    lane_offset(particles, lane), size, (char *)lanes + (size_t)lane * size);
    }
}

void particles_upload(const particles *particles, const void *lanes) {
    size_t size = particles->count * LANE_BYTES;
    for (int lane = 0; size > 0 && lane < layout_lanes(&particles->layout); lane++) {
        buffer_write(&particles->live[lane / particles->lanes_per_bank],
                     lane_offset(particles, lane), size, (const char *)lanes + (size_t)lane * size);
    }
}

mpmrt_status particles_back_up(particles *particles) {
    TRY(particles_reserve_spare(particles));
    for (int bank = 0; bank < MAX_BANKS && particles->live[bank].id; bank++) {
        buffer_copy(&particles->spare[bank], 0, &particles->live[bank], 0,
                    particles->live[bank].size);
    }
    return MPMRT_OK;
}

void particles_swap(particles *particles) {
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        buffer_swap(&particles->live[bank], &particles->spare[bank]);
    }
}

void particles_trade_spare(particles *particles, buffer banks[MAX_BANKS]) {
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        if (banks[bank].size != particles->live[bank].size) {
            buffer_release(&banks[bank]);
        }
        buffer_swap(&banks[bank], &particles->spare[bank]);
    }
}

void particles_bind(const particles *particles, kernel *kernel) {
    static const char *const names[MAX_BANKS][2] = {{"live_bank0", "spare_bank0"},
                                                    {"live_bank1", "spare_bank1"},
                                                    {"live_bank2", "spare_bank2"},
                                                    {"live_bank3", "spare_bank3"}};
    for (int bank = 0; bank < MAX_BANKS && particles->live[bank].id; bank++) {
        kernel_offer_buffer(kernel, names[bank][0], &particles->live[bank]);
        kernel_offer_buffer(kernel, names[bank][1], &particles->spare[bank]);
    }
    kernel_offer(kernel, "particle_count", (double)particles->count);
    kernel_offer(kernel, "particle_capacity", (double)particles->capacity);
}
