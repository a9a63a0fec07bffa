#include "bind/core/budget.h"

static const char BUDGET[] = "mpmrt.budget";
enum { INSTRUCTIONS_BETWEEN_COUNTS = 1000, MEGABYTE = 1000000 };

typedef struct budget {
    lua_Alloc allocate; /* the state's own allocator, and its user data */
    void *allocator;
    size_t bytes, most_bytes;
    double instructions, most_instructions;
} budget;

/* ---- Memory ---------------------------------------------------------------------------------- */

static bool has_room(const budget *budget, size_t more) {
    return budget->bytes <= budget->most_bytes && more <= budget->most_bytes - budget->bytes;
}

static void *allocate_within(void *user, void *block, size_t old_size, size_t size) {
    budget *budget = user;
    size_t held = block ? old_size : 0; /* for a new block, old_size is its Lua type */
    if (size > held && !has_room(budget, size - held)) {
        return NULL;
    }
    void *moved = budget->allocate(budget->allocator, block, old_size, size);
    budget->bytes += moved || size == 0 ? size - held : 0;
    return moved;
}

static budget *budget_of(lua_State *L) {
    void *user = NULL;
    return lua_getallocf(L, &user) == allocate_within ? user : NULL;
}

size_t budget_charge(lua_State *L, size_t bytes) {
    budget *budget = budget_of(L);
    if (!budget) {
        return 0;
    }
    if (!has_room(budget, bytes)) {
        lua_gc(L, LUA_GCCOLLECT);
    }
    if (!has_room(budget, bytes)) {
        raise_error(L, "the arrays would exceed the sandbox's %I MB of memory",
                    (lua_Integer)(budget->most_bytes / MEGABYTE));
    }
    budget->bytes += bytes;
    return bytes;
}

void budget_refund(lua_State *L, size_t bytes) {
    budget *budget = budget_of(L);
    if (budget) {
        budget->bytes -= bytes;
    }
}

void count_memory(lua_State *L, size_t bytes) {
    size_t kilobytes = bytes / 1024;
    if (kilobytes > 0 && lua_gc(L, LUA_GCISRUNNING) == 1) {
        lua_gc(L, LUA_GCSTEP, (int)(kilobytes < INT32_MAX ? kilobytes : INT32_MAX));
    }
}

/* ---- Instructions ---------------------------------------------------------------------------- */

static _Noreturn void raise_exhausted(lua_State *L, const budget *budget) {
    raise_error(L, "the script has run more than the sandbox's %I instructions",
                (lua_Integer)budget->most_instructions);
}

/* Past the limit each of the script's instructions fails, so that catching the error gains
 * nothing, while the runtime's own code can still clean up. */
static void count_instructions(lua_State *L, lua_Debug *frame) {
    budget *budget = budget_of(L);
    if (!budget) {
        return;
    }
    budget->instructions += lua_gethookcount(L);
    if (budget->instructions > budget->most_instructions) {
        lua_sethook(L, count_instructions, LUA_MASKCOUNT, 1);
        if (is_script_frame(L, frame)) {
            raise_exhausted(L, budget);
        }
    }
}

int count_coroutine(lua_State *L) {
    budget *budget = budget_of(L);
    budget->instructions += INSTRUCTIONS_BETWEEN_COUNTS;
    if (budget->instructions > budget->most_instructions) {
        raise_exhausted(L, budget);
    }
    return 0;
}

int is_exhausted(lua_State *L) {
    const budget *budget = budget_of(L);
    lua_pushboolean(L, budget && budget->instructions > budget->most_instructions);
    return 1;
}

/* ---- Setting the limits ---------------------------------------------------------------------- */

/* The budget lives in Lua's heap, so the allocator must stop using it before lua_close ends. */
static int restore_allocator(lua_State *L) {
    const budget *budget = lua_touserdata(L, 1);
    lua_setallocf(L, budget->allocate, budget->allocator);
    return 0;
}

void budget_set(lua_State *L, double megabytes, double instructions) {
    budget *budget = budget_of(L);
    if (!budget) {
        budget = lua_newuserdatauv(L, sizeof *budget, 0);
        budget->allocate = lua_getallocf(L, &budget->allocator);
        set_finalizer(L, restore_allocator);
        lua_setfield(L, LUA_REGISTRYINDEX, BUDGET);
        budget->bytes = 1024 * (size_t)lua_gc(L, LUA_GCCOUNT) + (size_t)lua_gc(L, LUA_GCCOUNTB);
        lua_setallocf(L, allocate_within, budget);
    }
    budget->most_bytes = (size_t)(megabytes * MEGABYTE);
    budget->most_instructions = instructions;
    budget->instructions = 0;
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_COUNTS);
}
