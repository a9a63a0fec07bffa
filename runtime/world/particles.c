#include "world/particles.h"

#include "base/limits.h"

enum { LEAST_CAPACITY = 64, SOLVER_BYTES = 24 /* per particle, roughly */ };

void particles_init(particles *particles, gpu *gpu, memory_account *account, const layout *layout) {
    *particles = (struct particles){.layout = *layout, .banking = {MAX_LANES}};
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

/* The most particles whose lanes fit in banks of that size. */
static size_t most_in_banks(const layout *layout, size_t bank_bytes) {
    return bank_bytes / LANE_BYTES / (size_t)((layout_lanes(layout) + MAX_BANKS - 1) / MAX_BANKS);
}

/* Banks are wide only where they have to be, since storage blocks need nothing of the driver. */
static banking banking_for(const gpu *gpu, const layout *layout, size_t capacity) {
    bool is_wide = capacity > most_in_banks(layout, gpu->max_block_bytes);
    size_t lanes = (is_wide ? gpu->max_wide_bytes : gpu->max_block_bytes) / LANE_BYTES / capacity;
    return (banking){lanes < MAX_LANES ? (int)lanes : MAX_LANES,
                     is_wide ? wide_access_of(gpu) : NOT_WIDE};
}

/* Sorts and measurements keep a word for each particle in a storage block. */
size_t particles_limit(const particles *particles, const layout *layout) {
    gpu *gpu = particles->live[0].gpu;
    size_t lanes = (size_t)layout_lanes(layout);
    const memory_account *account = particles->live[0].account; /* a snapshot has none */
    double room = gpu_free_bytes(gpu) + (account ? (double)account->total : 0);
    double by_memory = room / (double)(2 * lanes * LANE_BYTES + SOLVER_BYTES);
    double by_banks = (double)most_in_banks(layout, gpu->max_wide_bytes > gpu->max_block_bytes
                                                        ? gpu->max_wide_bytes
                                                        : gpu->max_block_bytes);
    double by_words = (double)gpu->max_block_bytes / sizeof(uint32_t) - LEAST_CAPACITY;
    return (size_t)fmin(fmin(by_memory, by_banks), fmin(by_words, MAX_PARTICLES));
}

static mpmrt_status allocate_banks(const particles *particles, buffer banks[MAX_BANKS]) {
    int left = layout_lanes(&particles->layout);
    int most = particles->banking.lanes_per_bank;
    for (int bank = 0; left > 0; bank++, left -= most) {
        int lanes = left < most ? left : most;
        banks[bank].is_wide = particles_are_wide(particles);
        TRY(buffer_reserve(&banks[bank], (size_t)lanes * particles->capacity * LANE_BYTES));
    }
    return MPMRT_OK;
}

static const buffer *bank_of(const particles *particles, int lane) {
    return &particles->live[lane / particles->banking.lanes_per_bank];
}

static size_t lane_offset(const particles *particles, int lane) {
    return (size_t)(lane % particles->banking.lanes_per_bank) * particles->capacity * LANE_BYTES;
}

static mpmrt_status fail_to_fit(const particles *particles, const layout *layout, size_t count) {
    return FAIL(particles->live[0].gpu->errors, MPMRT_ERROR_MEMORY,
                "%zu particles do not fit in GPU memory, which has room for %zu", count,
                particles_limit(particles, layout));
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
    new.banking = banking_for(gpu, layout, capacity);
    if (new.banking.lanes_per_bank * MAX_BANKS < layout_lanes(layout)) {
        return fail_to_fit(old, layout, capacity);
    }
    mpmrt_status status = allocate_banks(&new, new.live);
    if (status) {
        particles_free(&new);
        return status;
    }
    for (int lane = 0; old->count > 0 && lane < layout_lanes(&old->layout); lane++) {
        buffer_copy(bank_of(&new, lane), lane_offset(&new, lane), bank_of(old, lane),
                    lane_offset(old, lane), old->count * LANE_BYTES);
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
        return fail_to_fit(particles, layout, count);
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

size_t particles_scratch_bytes(const particles *particles) {
    size_t most = particles->spare[0].gpu->max_block_bytes / LANE_BYTES * LANE_BYTES;
    return particles->spare[0].size < most ? particles->spare[0].size : most;
}

void particles_download(const particles *particles, void *lanes) {
    size_t size = particles->count * LANE_BYTES;
    for (int lane = 0; size > 0 && lane < layout_lanes(&particles->layout); lane++) {
        buffer_read(bank_of(particles, lane), lane_offset(particles, lane), size,
                    (char *)lanes + (size_t)lane * size);
    }
}

void particles_upload(const particles *particles, const void *lanes) {
    size_t size = particles->count * LANE_BYTES;
    for (int lane = 0; size > 0 && lane < layout_lanes(&particles->layout); lane++) {
        buffer_write(bank_of(particles, lane), lane_offset(particles, lane), size,
                     (const char *)lanes + (size_t)lane * size);
    }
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
