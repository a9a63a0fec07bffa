/* random_calls FOLDER COUNT [SEED]: calls the API at random, rightly and wrongly. Each call must
 * return, with a message if it fails. FOLDER becomes the working folder. */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "../support/scene.h"
#include "base/error.h"
#include "base/random.h"
#include "mpmrt_ui.h"

enum { HANDLES = 48, CALLS_PER_SCENE = 400, MOST_ENTRIES = 5, MOST_PARTICLES = 4000 };

static mpmrt_runtime *runtime;
static scene built;
static mpmrt_handle handles[HANDLES];
static uint64_t seed, draws;

static size_t below(size_t count) {
    return random_mix(seed, draws++) % count;
}

static bool rarely(void) {
    return below(12) == 0;
}

#define PICK(list) ((list)[below(COUNT_OF(list))])

/* A random one of the words between spaces. The result lasts for the next 64 calls. */
static const char *word_of(const char *words) {
    static char kept[64][64];
    static size_t next;
    size_t count = 1;
    for (const char *c = words; *c; c++) {
        count += *c == ' ';
    }
    for (size_t skipped = below(count); skipped > 0; skipped--) {
        words += strcspn(words, " ") + 1;
    }
    char *word = kept[next++ % COUNT_OF(kept)];
    snprintf(word, sizeof kept[0], "%.*s", (int)strcspn(words, " "), words);
    return word;
}

/* ---- Arguments ------------------------------------------------------------------------------- */

static const char FIELDS[] = "id position velocity mass material pressure stress affine density "
                             "temperature displacement acceleration smoke pinned";
static const char PATHS[] =
    "a.mpm b.mpm c.vtu d.npz e.ply f.csv g.obj h.png no/such/i.csv . ../outside.csv";

static const char *text_of(const char *words) {
    return !rarely() ? word_of(words) : below(2) ? NULL : word_of("%s%n  \xff\xfe . a.b.c.d.e.f");
}

static double number(void) {
    static const double odd[] = {0, -1, 1e-320, 1e-30, 1e30, 1e300, -1e300, INFINITY, NAN};
    static const double plain[] = {0.1, 0.2, 0.25, 0.4, 0.5, 0.75, 1, 2, 300};
    return rarely() ? PICK(odd) : PICK(plain);
}

static mpmrt_handle any_handle(void) {
    return rarely() ? (mpmrt_handle){(uint32_t)below(99), (uint32_t)below(9)} : PICK(handles);
}

static mpmrt_handle mostly(mpmrt_handle handle) {
    return rarely() ? any_handle() : handle;
}

static mpmrt_value rows_of(int width, size_t count) {
    static double numbers[16][4 * MOST_PARTICLES];
    double *own = numbers[draws % COUNT_OF(numbers)];
    double all = number();
    for (size_t i = 0; i < count * (size_t)width && i < COUNT_OF(numbers[0]); i++) {
        own[i] = i < 8 ? number() : all;
    }
    return MPMRT_ARRAY(MPMRT_DOUBLE, width, count, own);
}

/* A function of position that uses the runtime from inside a call. */
static bool meddle(void *user, int dimension, const double *position, int width, double *result) {
    (void)user;
    for (int i = 0; i < width; i++) {
        result[i] = position[i % dimension];
    }
    switch (below(24)) {
    case 0:
        return !mpmrt_release(runtime, mostly(built.sim)) || true;
    case 1:
        return !mpmrt_remove(runtime, any_handle()) || true;
    case 2:
        return !mpmrt_release(runtime, any_handle());
    case 3:
        mpmrt_runtime_destroy(runtime);
        return true;
    default:
        return true;
    }
}

static mpmrt_value any_value(void) {
    switch (below(9)) {
    case 0:
        return MPMRT_BOOLEAN(below(2));
    case 1:
        return MPMRT_INTEGER(rarely() ? INT64_MAX : (int64_t)below(9) - 1);
    case 2:
        return MPMRT_NUMBER(number());
    case 3:
        return MPMRT_TEXT(text_of(FIELDS));
    case 4:
        return MPMRT_HANDLE(any_handle());
    case 5:
        return rows_of(1 + (int)below(3), below(5));
    case 6:
        return MPMRT_ARRAY((mpmrt_scalar)below(6), (int)below(3) - 1, below(3), NULL);
    case 7:
        return (mpmrt_value){MPMRT_KIND_FUNCTION, .function = {rarely() ? NULL : meddle}};
    default:
        return (mpmrt_value){(mpmrt_kind)(below(2) * 15)};
    }
}

static bool is_among(const char *key, const char *words) {
    char spaced[80];
    snprintf(spaced, sizeof spaced, " %s ", key);
    return strstr(words, spaced);
}

static mpmrt_value value_for(const char *key) {
    static const struct {
        const char *key, *words;
    } texts[] = {{"preset", "water jelly oil"},
                 {"kind", "wind uniform vortex load"},
                 {"file", PATHS},
                 {"fields", FIELDS},
                 {"field", FIELDS},
                 {"name", "dye mass grid"},
                 {"type", "float uint vector matrix"},
                 {"lock", "x rz"},
                 {"style", "spheres liquid"},
                 {"glsl", "void}"},
                 {"source", "void}"},
                 {"walls", "slip open periodic"}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcmp(key, texts[i].key) == 0) {
            return MPMRT_TEXT(text_of(texts[i].words));
        }
    }
    if (is_among(key, " at ") && below(2)) {
        return rows_of(1, 2);
    }
    if (is_among(key, " shape other at ")) {
        return MPMRT_HANDLE(mostly(below(2) ? built.box : built.ball));
    }
    if (is_among(key, " material ")) {
        return MPMRT_HANDLE(mostly(built.water));
    }
    if (is_among(key, " velocity ") && below(3) == 0) {
        return (mpmrt_value){MPMRT_KIND_FUNCTION, .function = {meddle}};
    }
    return is_among(key, " collider body ")      ? MPMRT_HANDLE(any_handle())
           : is_among(key, " positions points ") ? rows_of(2, 3)
           : is_among(key, " width height ")     ? MPMRT_INTEGER(16)
           : is_among(key, " min max center from to velocity gravity position offset magnetisation "
                           "domain.min domain.max direction relative_to ")
               ? rows_of(1, 2)
               : MPMRT_NUMBER(number());
}

/* Mostly the `needed` keys and one of the `optional` ones, with values of the right kind. */
static const mpmrt_entry *settings(const char *needed, const char *optional) {
    static mpmrt_entry made[MOST_ENTRIES + 2];
    static char keys[128];
    size_t count = 0;
    char *rest = NULL;
    snprintf(keys, sizeof keys, "%s %s", needed, below(2) ? word_of(optional) : "");
    for (char *key = strtok_r(keys, " ", &rest); key; key = strtok_r(NULL, " ", &rest)) {
        made[count] = (mpmrt_entry){key, below(24) ? value_for(key) : any_value()};
        count += below(32) > 0;
    }
    made[count] = (mpmrt_entry){rarely() ? text_of(FIELDS) : NULL, any_value()};
    made[count + 1] = (mpmrt_entry){0};
    return made;
}

#define OUT(pointer) (below(48) ? (pointer) : NULL)

/* ---- Calls ----------------------------------------------------------------------------------- */

static mpmrt_status make_part(mpmrt_handle sim, mpmrt_handle *made) {
    static const struct {
        mpmrt_status (*create)(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry *, mpmrt_handle *);
        const char *needed, *optional;
    } parts[] = {{mpmrt_material_create, "preset", "density viscosity bulk_modulus"},
                 {mpmrt_body_create, "shape material", "velocity jitter temperature"},
                 {mpmrt_body_create, "positions material", "velocity masses"},
                 {mpmrt_force_create, "kind", "shape material velocity strength glsl"},
                 {mpmrt_collider_create, "shape", "density velocity friction lock"},
                 {mpmrt_emitter_create, "shape material velocity", "rate"},
                 {mpmrt_sink_create, "shape", "rate"},
                 {mpmrt_heater_create, "shape", "power temperature"},
                 {mpmrt_magnet_create, "shape magnetisation", "collider"},
                 {mpmrt_air_create, "", "dx density"},
                 {mpmrt_rope_create, "from to", "compliance radius spacing"},
                 {mpmrt_cloth_create, "shape", "spacing"},
                 {mpmrt_soft_body_create, "shape", "spacing density"},
                 {mpmrt_surface_create, "", "spacing material"},
                 {mpmrt_particle_kernel_create, "glsl", "when"},
                 {mpmrt_grid_kernel_create, "glsl", "when"},
                 {mpmrt_grid_channel_create, "name glsl", "type relative_to"},
                 {mpmrt_probe_create, "at", "fields every particle"},
                 {mpmrt_probe_create, "particle", "fields every"},
                 {mpmrt_window_create, "", "width"}};
    size_t part = below(COUNT_OF(parts));
    return parts[part].create(runtime, sim, settings(parts[part].needed, parts[part].optional),
                              made);
}

static mpmrt_status make(mpmrt_handle sim, mpmrt_handle *made) {
    static const char *const shapes[][2] = {{"box", "min max"},
                                            {"sphere", "center radius"},
                                            {"capsule", "from to radius"},
                                            {"polygon", "points"},
                                            {"points", "file radius"},
                                            {"mesh", "file"},
                                            {"union", "shape other"},
                                            {"difference", "shape other"},
                                            {"shell", "shape thickness"},
                                            {"translate", "shape offset"},
                                            {NULL, ""}};
    const char *const *shape = PICK(shapes);
    switch (below(12)) {
    case 0:
        return mpmrt_simulation_create(runtime, settings("domain.min domain.max", "dx walls dt"),
                                       made);
    case 1:
    case 2:
        return mpmrt_shape_create(runtime, shape[0], settings(shape[1], "radius"), made);
    case 3:
        return below(2) ? mpmrt_snapshot_create(runtime, sim, made)
                        : mpmrt_copy(runtime, sim, text_of(FIELDS), made);
    case 4:
        return mpmrt_buffer_create(runtime, text_of("float uint vec2"), any_value(), made);
    case 5:
        return below(2) ? mpmrt_kernel_create(runtime, settings("source", "defines.a"), made)
                        : mpmrt_specimen_create(runtime, settings("preset", "density"), made);
    default:
        return make_part(sim, made);
    }
}

static mpmrt_status ask(mpmrt_handle sim, const mpmrt_entry **results) {
    static mpmrt_status (*const plain[])(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry **) = {
        mpmrt_ledger,      mpmrt_health,     mpmrt_diagnostics, mpmrt_memory,      mpmrt_profile,
        mpmrt_grid_totals, mpmrt_air_totals, mpmrt_net_totals,  mpmrt_magnet_load, mpmrt_fields};
    switch (below(8)) {
    case 0:
    case 1:
        return mpmrt_get(runtime, any_handle(), text_of("time dt velocity count bounds"), results);
    case 2:
        return mpmrt_totals(runtime, sim, settings("", "shape material body"), results);
    case 3:
        return mpmrt_inspect(runtime, sim, (int64_t)below(30) - 1, settings("", "fields"), results);
    case 4:
        return below(2) ? mpmrt_checkpoint_info(runtime, text_of(PATHS), results)
                        : mpmrt_pick(runtime, sim, number(), number(),
                                     settings("width height", "zoom"), results);
    case 5:
        return mpmrt_raycast(runtime, sim, settings("from direction", ""), results);
    default:
        return PICK(plain)(runtime, below(2) ? sim : any_handle(), results);
    }
}

static mpmrt_status read_rows(mpmrt_handle sim, mpmrt_array *rows) {
    static mpmrt_status (*const named[])(mpmrt_runtime *, mpmrt_handle, const char *,
                                         mpmrt_array *) = {
        mpmrt_grid_read, mpmrt_air_read, mpmrt_net_read, mpmrt_surface_read, mpmrt_buffer_reduce};
    switch (below(9)) {
    case 0:
        return mpmrt_read(runtime, sim, text_of(FIELDS), rows);
    case 1:
        return below(2) ? mpmrt_buffer_read(runtime, any_handle(), rows)
                        : mpmrt_magnetic_field_at(runtime, sim, any_value(), rows);
    case 2:
        return mpmrt_specimen_drive(runtime, any_handle(), settings("strain.xx", "duration"), rows);
    case 3:
        return mpmrt_reduce(
            runtime, sim, text_of("sum min max"),
            settings(below(4) ? "field" : "glsl", "shape material body relative_to"), rows);
    case 4:
        return mpmrt_sample(runtime, sim, text_of(FIELDS),
                            rarely() ? any_value() : rows_of(2, below(9)), rows);
    case 5:
        return mpmrt_probe_read(runtime, any_handle(), (int64_t)below(3) - rarely(), rows);
    default:
        return PICK(named)(runtime, any_handle(), text_of("position velocity mass sum vertices"),
                           rows);
    }
}

static size_t count_of(mpmrt_handle object) {
    const mpmrt_entry *count = NULL;
    return mpmrt_get(runtime, object, "count", &count) ? 1 : (size_t)count->value.integer;
}

static mpmrt_status change(mpmrt_handle sim) {
    static mpmrt_status (*const writes[])(mpmrt_runtime *, mpmrt_handle, const char *,
                                          mpmrt_value) = {mpmrt_write, mpmrt_grid_write,
                                                          mpmrt_air_write, mpmrt_net_write};
    static mpmrt_status (*const plain[])(mpmrt_runtime *, mpmrt_handle) = {
        mpmrt_release,    mpmrt_remove,      mpmrt_remove,
        mpmrt_kernel_run, mpmrt_buffer_scan, mpmrt_window_draw};
    mpmrt_handle object = below(4) ? any_handle() : sim;
    switch (below(11)) {
    case 0:
        return PICK(writes)(
            runtime, object, text_of(FIELDS),
            rarely() ? any_value() : rows_of(1 + (int)below(2), count_of(object) % MOST_PARTICLES));
    case 1:
        return PICK(plain)(runtime, any_handle());
    case 2:
        return (below(2) ? mpmrt_net_pin : mpmrt_net_unpin)(runtime, object,
                                                            settings("at", "collider"));
    case 3:
        return below(2)
                   ? mpmrt_collider_move_to(runtime, object, settings("position over", "rotation"))
                   : mpmrt_magnet_mount(runtime, object, any_handle());
    case 4:
        return (below(2) ? mpmrt_buffer_fill : mpmrt_buffer_write)(runtime, object, any_value());
    case 5:
        return below(2) ? mpmrt_buffer_sort(runtime, object, OUT(&PICK(handles)))
                        : mpmrt_kernel_dispatch(runtime, object, 1, NULL);
    case 6:
        return below(2) ? mpmrt_model_define(runtime, settings("glsl", "name"))
                        : mpmrt_transition_declare(runtime, sim, settings("from to", "above"));
    case 7:
        return mpmrt_field_declare(runtime, sim, settings("name", "type default"));
    default:
        return mpmrt_set(
            runtime, object,
            settings(word_of("velocity position density gravity damping rate power friction time"),
                     ""));
    }
}

static mpmrt_status step_or_store(mpmrt_handle sim) {
    char hash[MPMRT_HASH_SIZE];
    switch (below(11)) {
    case 0:
        return mpmrt_step(runtime, sim, (int64_t)below(3) - rarely());
    case 1:
        return below(8) == 0 ? mpmrt_compile(runtime, sim, NULL)
                             : mpmrt_approach(runtime, sim, number(), (int64_t)below(3) - rarely());
    case 2:
        return (below(2) ? mpmrt_advance : mpmrt_advance_heat)(runtime, sim,
                                                               below(2) ? 0 : -fabs(number()));
    case 3:
        return below(2) ? mpmrt_p2g(runtime, sim) : mpmrt_update_grid(runtime, sim);
    case 4:
        return mpmrt_g2p(runtime, sim, NULL);
    case 5:
        return mpmrt_save(runtime, sim, text_of("a.mpm b.mpm ."), NULL);
    case 6:
        return mpmrt_restore(runtime, sim,
                             below(2) ? MPMRT_TEXT(text_of(PATHS)) : MPMRT_HANDLE(any_handle()));
    case 7:
        return mpmrt_export(runtime, below(2) ? sim : any_handle(), text_of(PATHS),
                            settings("", "fields"));
    case 8:
        return mpmrt_render(runtime, sim, text_of(PATHS), settings("width height", "zoom azimuth"));
    case 9:
        (below(4) ? mpmrt_interrupt : mpmrt_clear_interrupt)(runtime);
        return mpmrt_flush(runtime);
    default:
        return mpmrt_hash(runtime, sim, OUT(hash));
    }
}

static mpmrt_status use_own_file(void) {
    static mpmrt_status (*const of_path[])(mpmrt_runtime *, const char *) = {
        mpmrt_check_readable, mpmrt_check_writable, mpmrt_make_folders};
    EXPECT(mpmrt_is_confined(runtime));
    return below(2) ? PICK(of_path)(runtime, text_of(PATHS))
                    : mpmrt_write_file(runtime, text_of(PATHS), OUT("1,2\n"), below(5));
}

/* There is no window here, so its calls must refuse every handle. window.c gives them one. */
static mpmrt_status use_window(const mpmrt_entry **results) {
    switch (below(6)) {
    case 0:
        return (below(2) ? mpmrt_window_poll : mpmrt_window_pick)(runtime, any_handle(), results);
    case 1:
        return mpmrt_window_widget(runtime, any_handle(), text_of("ring text"),
                                   settings("x y radius", ""), results);
    case 2:
        return below(2) ? mpmrt_window_present(runtime, any_handle(), settings("", "inset"))
                        : mpmrt_window_claim_mouse(runtime, any_handle());
    case 3:
        return (below(2) ? mpmrt_window_project : mpmrt_window_unproject)(
            runtime, any_handle(), settings("", "position x"), results);
    default:
        return mpmrt_view_check(runtime, settings("", "width zoom style target range color"));
    }
}

static mpmrt_status call_one(void) {
    mpmrt_handle sim = mostly(built.sim);
    const mpmrt_entry *results = NULL;
    mpmrt_array rows = {0};
    mpmrt_handle made = {0};
    mpmrt_status status = MPMRT_OK;
    if (rarely()) {
        return below(2) ? use_own_file() : use_window(OUT(&results));
    }
    switch (below(5)) {
    case 0:
        status = make(sim, OUT(&made));
        handles[below(HANDLES)] = status ? any_handle() : made;
        return status;
    case 1:
        return ask(sim, OUT(&results));
    case 2:
        status = read_rows(sim, OUT(&rows));
        mpmrt_array_free(status ? NULL : &rows);
        return status;
    case 3:
        return change(sim);
    default:
        return step_or_store(sim);
    }
}

/* Each scene has a seed of its own, so one that fails can be run alone. */
static long run_scene(long calls) {
    static const char *const solvers[] = {"mpm", "mpm", "mpm", "sph", "pbf", "incompressible"};
    long succeeded = 0;
    draws = 0;
    built = (scene){runtime, PICK(solvers)};
    memset(handles, 0, sizeof handles);
    for (int act = 0; act < SCENE_ACTS; act++) {
        EXPECT(scene_act(&built, act) == MPMRT_OK);
        for (int i = act; i < HANDLES; i += SCENE_ACTS) {
            handles[i] = built.made;
        }
    }
    for (long call = 0; call < calls; call++) {
        mpmrt_status status = call_one();
        EXPECT(!status || *mpmrt_message(runtime));
        succeeded += !status;
    }
    return succeeded;
}

int main(int argc, char **argv) {
    EXPECT(argc > 2 && chdir(argv[1]) == 0);
    long count = strtol(argv[2], NULL, 10);
    long succeeded = 0;
    seed = argc > 3 ? strtoull(argv[3], NULL, 10) : 1;
    for (long done = 0; done < count; done += CALLS_PER_SCENE, seed++) {
        runtime = mpmrt_runtime_create();
        EXPECT(!mpmrt_configure(runtime, MPMRT_ENTRIES({"headless", MPMRT_BOOLEAN(true)})));
        EXPECT(!mpmrt_confine(runtime, ".", "."));
        fprintf(stderr, "seed %llu\n", (unsigned long long)seed);
        alarm(600); /* a hang is a failure */
        succeeded += run_scene(count - done < CALLS_PER_SCENE ? count - done : CALLS_PER_SCENE);
        mpmrt_runtime_destroy(runtime);
    }
    printf("%ld calls, of which %ld succeeded\n", count, succeeded);
    return 0;
}
