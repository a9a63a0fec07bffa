#include "bind/core/array.h"

#include "base/array.h"
#include "base/spelling.h"
#include "bind/core/budget.h"
#include "bind/core/vector.h"

static const char ARRAY[] = "mpmrt.array";

/* ---- Construction ---------------------------------------------------------------------------- */

typedef struct held_array {
    mpmrt_array array;
    size_t charged; /* the bytes counted against a sandbox's budget */
} held_array;

mpmrt_array *push_array(lua_State *L) {
    held_array *held = lua_newuserdatauv(L, sizeof *held, 0);
    *held = (held_array){{.width = 1}};
    luaL_setmetatable(L, ARRAY);
    return &held->array;
}

static void count_array_memory(lua_State *L, mpmrt_array *array) {
    ((held_array *)array)->charged = budget_charge(L, array->count * array_row_size(array));
    count_memory(L, array->count * array_row_size(array));
}

int return_array(lua_State *L, mpmrt_status status, mpmrt_array *array) {
    check_status(L, status);
    count_array_memory(L, array);
    return 1;
}

static mpmrt_array *push_zeros(lua_State *L, mpmrt_scalar scalar, int width, size_t count) {
    mpmrt_array *array = push_array(L);
    mpmrt_array made = {scalar, width, count, NULL};
    errors errors;
    check_errors(L, array_allocate(&made, &errors), &errors);
    *array = made;
    count_array_memory(L, array);
    return array;
}

mpmrt_array *to_array(lua_State *L, int index) {
    return luaL_testudata(L, index, ARRAY);
}

static double pop_element(lua_State *L, const char *name, lua_Integer row) {
    if (lua_type(L, -1) != LUA_TNUMBER) {
        raise_error(L, "%s must hold numbers, or flat lists of them, but has a %s value at %I",
                    name, luaL_typename(L, -1), row);
    }
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static void pop_row(lua_State *L, mpmrt_array *array, lua_Integer row, const char *name) {
    lua_Integer length = lua_istable(L, -1) ? luaL_len(L, -1) : 1;
    if (length != array->width) {
        raise_error(L, "%s has %d numbers in its first row, and %I in row %I", name, array->width,
                    length, row);
    }
    if (!lua_istable(L, -1)) {
        array_set(array, (size_t)row - 1, 0, pop_element(L, name, row));
        return;
    }
    for (int column = 0; column < array->width; column++) {
        lua_geti(L, -1, column + 1);
        array_set(array, (size_t)row - 1, column, pop_element(L, name, row));
    }
    lua_pop(L, 1);
}

mpmrt_array *push_array_from_list(lua_State *L, int index, const char *name) {
    index = lua_absindex(L, index);
    lua_Integer count = luaL_len(L, index);
    lua_Integer width = count > 0 && lua_geti(L, index, 1) == LUA_TTABLE ? luaL_len(L, -1) : 1;
    lua_pop(L, count > 0);
    if (width < 1 || width > INT32_MAX) {
        raise_error(L, "%s must hold numbers, or flat lists of them, but its first row has none",
                    name);
    }
    mpmrt_array *array = push_zeros(L, MPMRT_DOUBLE, (int)width, (size_t)count);
    for (lua_Integer row = 1; row <= count; row++) {
        lua_geti(L, index, row);
        pop_row(L, array, row, name);
    }
    return array;
}

int new_array(lua_State *L) {
    errors errors;
    const array_type *type = NULL;
    check_errors(L, array_type_find(&errors, luaL_checkstring(L, 1), &type), &errors);
    const mpmrt_array *given =
        lua_istable(L, 2) ? push_array_from_list(L, 2, "the list") : to_array(L, 2);
    int is_whole = 0;
    lua_Integer count = lua_tointegerx(L, 2, &is_whole);
    if (given) {
        mpmrt_array *array = push_array(L);
        *array = (mpmrt_array){type->scalar, type->width};
        check_errors(L, array_convert(given, &errors, array), &errors);
        count_array_memory(L, array);
    } else if (is_whole && count >= 0) {
        push_zeros(L, type->scalar, type->width, (size_t)count);
    } else {
        raise_error(L, "an array is made from a list, or a whole number of rows of at least 0");
    }
    return 1;
}

/* ---- Methods --------------------------------------------------------------------------------- */

static mpmrt_array *check_array(lua_State *L) {
    return luaL_checkudata(L, 1, ARRAY);
}

static size_t check_row(lua_State *L, const mpmrt_array *array) {
    lua_Integer row = luaL_checkinteger(L, 2);
    if (row < 1 || (lua_Unsigned)row > array->count) {
        raise_error(L, "row %I is out of range: the array has rows 1 to %I", row,
                    (lua_Integer)array->count);
    }
    return (size_t)row - 1;
}

void push_scalar(lua_State *L, mpmrt_scalar scalar, double value) {
    if (scalar == MPMRT_INT || scalar == MPMRT_UINT) {
        lua_pushinteger(L, (lua_Integer)value);
    } else {
        lua_pushnumber(L, value);
    }
}

static int get(lua_State *L) {
    const mpmrt_array *array = check_array(L);
    size_t row = check_row(L, array);
    for (int column = 0; column < array->width; column++) {
        push_scalar(L, array->scalar, array_get(array, row, column));
    }
    return array->width;
}

static int set(lua_State *L) {
    mpmrt_array *array = check_array(L);
    size_t row = check_row(L, array);
    if (lua_gettop(L) == 3 && lua_istable(L, 3) && luaL_len(L, 3) == array->width) {
        for (int column = 0; column < array->width; column++) {
            lua_geti(L, 3, column + 1);
        }
        lua_remove(L, 3);
    }
    if (lua_gettop(L) - 2 != array->width) {
        raise_error(L, "a row of this array takes %d number%s", array->width,
                    array->width == 1 ? "" : "s");
    }
    for (int column = 0; column < array->width; column++) {
        double value = luaL_checknumber(L, 3 + column);
        if (!scalar_holds(array->scalar, value)) {
            raise_error(L, "an array of %s cannot hold %f",
                        array->scalar == MPMRT_INT ? "int" : "uint", value);
        }
    }
    for (int column = 0; column < array->width; column++) {
        array_set(array, row, column, lua_tonumber(L, 3 + column));
    }
    return 0;
}

static double add(double a, double b) {
    return a + b;
}

/* Combines the rows of each column. A NaN in a column makes its result NaN. */
static int reduce(lua_State *L, double (*combine)(double, double)) {
    const mpmrt_array *array = check_array(L);
    if (array->count == 0) {
        raise_error(L, "the array is empty");
    }
    for (int column = 0; column < array->width; column++) {
        double result = array_get(array, 0, column);
        for (size_t row = 1; row < array->count && !isnan(result); row++) {
            double value = array_get(array, row, column);
            result = isnan(value) ? value : combine(result, value);
        }
        if (combine == add) {
            lua_pushnumber(L, result / (double)array->count);
        } else {
            push_scalar(L, array->scalar, result);
        }
    }
    return array->width;
}

static int min(lua_State *L) {
    return reduce(L, fmin);
}

static int max(lua_State *L) {
    return reduce(L, fmax);
}

static int mean(lua_State *L) {
    return reduce(L, add);
}

static void push_row(lua_State *L, const mpmrt_array *array, size_t row) {
    lua_createtable(L, array->width, 0);
    for (int column = 0; column < array->width; column++) {
        push_scalar(L, array->scalar, array_get(array, row, column));
        lua_rawseti(L, -2, column + 1);
    }
    if (array->width <= 3) {
        make_vector(L);
    }
}

static int totable(lua_State *L) {
    const mpmrt_array *array = check_array(L);
    lua_newtable(L);
    for (size_t row = 0; row < array->count; row++) {
        if (array->width == 1) {
            push_scalar(L, array->scalar, array_get(array, row, 0));
        } else {
            push_row(L, array, row);
        }
        lua_rawseti(L, -2, (lua_Integer)row + 1);
    }
    return 1;
}

static int bytes(lua_State *L) {
    const mpmrt_array *array = check_array(L);
    lua_pushlstring(L, array->data, array->count * array_row_size(array));
    return 1;
}

static int length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_array(L)->count);
    return 1;
}

static int describe(lua_State *L) {
    const mpmrt_array *array = check_array(L);
    lua_pushfstring(L, "array of %I rows of %d", (lua_Integer)array->count, array->width);
    return 1;
}

static const luaL_Reg methods[] = {{"get", get},    {"set", set},   {"min", min},
                                   {"max", max},    {"mean", mean}, {"totable", totable},
                                   {"bytes", bytes}};

static int find_method(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING) {
        raise_error(L, "an array is packed: read a row with :get(i), or all with :totable()");
    }
    errors errors;
    int found = FIND_NAMED(&errors, "array method", lua_tostring(L, 2), methods);
    if (found < 0) {
        raise_error(L, "%s", errors.message);
    }
    lua_pushcfunction(L, methods[found].func);
    return 1;
}

static int refuse_assignment(lua_State *L) {
    raise_error(L, "an array is packed: write a row with :set(i, ...)");
}

static int collect(lua_State *L) {
    held_array *held = (held_array *)check_array(L);
    mpmrt_array_free(&held->array);
    budget_refund(L, held->charged);
    held->charged = 0;
    return 0;
}

void open_arrays(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", find_method}, {"__newindex", refuse_assignment},
        {"__len", length},        {"__tostring", describe},
        {"__gc", collect},        {NULL, NULL}};
    luaL_newmetatable(L, ARRAY);
    luaL_setfuncs(L, metamethods, 0);
    lua_pop(L, 1);
}
