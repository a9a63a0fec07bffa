#include "bind/core/class.h"

#include "bind/core/array.h"
#include "bind/core/object.h"
#include "bind/core/results.h"
#include "bind/core/settings.h"

/* The signatures whose second argument is a path or the name of a field. */
static int call_with_name(lua_State *L, const method *method, mpmrt_handle self) {
    const char *name = luaL_checkstring(L, 2);
    if (method->read) {
        mpmrt_array *rows = push_array(L);
        return return_array(L, method->read(runtime_of(L), self, name, rows), rows);
    }
    if (method->copy) {
        return return_gpu_object(
            L, method->copy(runtime_of(L), self, name, push_object(L, "buffer", 0)));
    }
    if (method->save) {
        return return_nothing(L,
                              method->save(runtime_of(L), self, name, push_settings(L, 3, NULL)));
    }
    mpmrt_value rows = push_converted_value(L, 3, name);
    return return_nothing(L, method->write(runtime_of(L), self, name, rows));
}

/* The upvalues are the method's row and the name of its class. */
static int call_method(lua_State *L) {
    const method *method = lua_touserdata(L, lua_upvalueindex(1));
    mpmrt_handle self = check_self(L, lua_touserdata(L, lua_upvalueindex(2)));
    if (method->custom) {
        return method->custom(L, self);
    }
    if (method->report) {
        const mpmrt_entry *results = NULL;
        return return_results(L, method->report(runtime_of(L), self, &results), &results);
    }
    if (method->create) {
        const mpmrt_entry *settings = push_settings(L, 2, method->first);
        mpmrt_handle *made = push_object(L, method->makes, 1);
        check_status(L, method->create(runtime_of(L), self, settings, made));
        return 1;
    }
    if (method->act) {
        check_status(L, method->act(runtime_of(L), self));
    } else if (method->advance) {
        check_status(L, method->advance(runtime_of(L), self, luaL_checknumber(L, 2)));
    } else if (method->apply) {
        check_status(L, method->apply(runtime_of(L), self, push_settings(L, 2, NULL)));
    } else if (method->take) {
        mpmrt_value value = push_converted_value(L, 2, method->noun);
        check_status(L, method->take(runtime_of(L), self, value));
    } else {
        return call_with_name(L, method, self);
    }
    return 0;
}

void add_class(lua_State *L, const char *class, const method *methods) {
    push_methods(L, class);
    for (const method *method = methods; method->name; method++) {
        lua_pushlightuserdata(L, (void *)method);
        lua_pushlightuserdata(L, (void *)class);
        lua_pushcclosure(L, method->plain ? method->plain : call_method, 2);
        lua_setfield(L, method->in_core ? -3 : -2, method->name);
    }
    lua_pop(L, 1);
}
