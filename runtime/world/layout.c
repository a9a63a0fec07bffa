#include "world/layout.h"

#include <stdio.h>
#include <string.h>

static const char STATE[] = "state_", VARIED[] = "vary", OWN[] = "own_";

static const char *after_prefix(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static const column_def core_columns[] = {
    {"position", "uvecd", PER_AXIS},
    {"anchor", "uint", 1, NOT_SAVED},
    {"velocity", "vecd", PER_AXIS},
    {"affine", "matd", PER_ENTRY},
    {"id", "uint", 1},
    {"material", "uint", 1, FROM_ONE},
    {"body", "uint", 1, FROM_ONE},
    {"field", "uint", 1},
    {"temperature", "float", 1},

    {"strain_zz", "float", 1},
    {"strain_x", "vecd", PER_AXIS, STARTS_LANE},
    {"strain_y", "vecd", PER_AXIS},
    {"strain_z", "vec2", 2},
    {"mean_shift", "float", 1},
    {"dilation", "float", 1},
    {"edges", "matd", PER_ENTRY},

    {"given_mass", "float", 1},
    {"given_share", "float", 1},
    {"given_depth", "float", 1},
    {"to_surface", "vecd", PER_AXIS},

    {"held_at", "uint", 1, NOT_HASHED},
    {"light_nodes", "uint", 1},
    {"capped", "float", 1},
    {"pull", "vecd", PER_AXIS},
    {"slack", "float", 1},
    {"solved_pressure", "float", 1},
    {"guest_push", "vecd", PER_AXIS, ACCELERATION | STIFF | NOT_HASHED},
    {0},
};

static const column_def *find_def(const layout *layout, const char *name) {
    const column_def *def = core_columns;
    for (system_list next = layout->systems;; def = (*next++)->columns) {
        for (; def && def->name; def++) {
            if (strcmp(def->name, name) == 0) {
                return def;
            }
        }
        if (!*next) {
            return NULL;
        }
    }
}

static column column_from(const char *prefix, column_def def, int d) {
    int words = def.words == PER_AXIS ? d : def.words == PER_ENTRY ? d * d : def.words;
    column made = {.type = def.type, 0, words, def.flags};
    snprintf(made.name, sizeof made.name, "%s%s", prefix, def.name);
    return made;
}

column own_column(const char *field, column_def type, int dimension) {
    type.name = field;
    return column_from(OWN, type, dimension);
}

const char *own_field_in(const char *column) {
    return after_prefix(column, OWN);
}

/* The name of a script's own field that is also a state or a varied parameter, or NULL. */
static const char *find_clash(const layout *layout) {
    for (int i = 0; i < layout->column_count; i++) {
        const char *own = layout_own(layout, i);
        for (int k = 0; own && k < layout->column_count; k++) {
            const char *state = layout_state(layout, k);
            const char *other = state ? state : layout_varied(layout, k);
            if (other && strcmp(own, other) == 0) {
                return own;
            }
        }
    }
    return NULL;
}

void layout_add_column(layout *layout, const column *added) {
    layout->words = added->flags & STARTS_LANE ? 4 * layout_lanes(layout) : layout->words;
    if (layout->words + added->words > 4 * MAX_LANES) {
        layout->is_full = true;
        return;
    }
    column *column = &layout->columns[layout->column_count++];
    *column = *added;
    column->first_word = layout->words;
    layout->words += added->words;
    layout->is_full |= find_clash(layout) != NULL;
}

mpmrt_status layout_check(const layout *layout, errors *errors) {
    if (!layout->is_full) {
        return MPMRT_OK;
    }
    const char *clash = find_clash(layout);
    if (clash) {
        return REFUSE(
            errors,
            "'%s' is a field of the script's own, and cannot also be a model's state or a "
            "parameter that varies; give the field another name",
            clash);
    }
    return REFUSE(errors,
                  "the script's own fields, the models' states and the parameters that vary do not "
                  "fit in the %d numbers that a particle can hold",
                  4 * MAX_LANES);
}

layout layout_basic(system_list systems, int dimension) {
    /* In 2D the material fills the position's lane. */
    const char *const names[] = {"position", "strain_zz", dimension == 2 ? "material" : "affine",
                                 "affine",   "velocity",  "id",
                                 "anchor",   "held_at",   "material"};
    layout layout = {systems, dimension};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        layout_add(&layout, names[i]);
    }
    return layout;
}

bool layout_has_flag(const layout *layout, unsigned flags) {
    unsigned found = 0;
    for (int i = 0; i < layout->column_count; i++) {
        found |= layout->columns[i].flags;
    }
    return found & flags;
}

const column *layout_column(const layout *layout, const char *name) {
    for (int i = 0; i < layout->column_count; i++) {
        if (strcmp(layout->columns[i].name, name) == 0) {
            return &layout->columns[i];
        }
    }
    return NULL;
}

static bool is_identifier(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return name[length] == '\0' && length < COLUMN_NAME_SIZE;
}

bool layout_add(layout *layout, const char *name) {
    if (layout_has(layout, name)) {
        return true;
    }
    const column_def *def = find_def(layout, name);
    bool is_state = after_prefix(name, STATE);
    if (!def && !(is_identifier(name) && (is_state || after_prefix(name, VARIED)))) {
        return false;
    }
    column_def plain = {name, is_state ? "float" : "uint", 1};
    column made = column_from("", def ? *def : plain, layout->dimension);
    layout_add_column(layout, &made);
    return true;
}

void layout_add_sizes(layout *layout) {
    layout_add(layout, "given_mass");
    layout_add(layout, "given_share");
    layout_add(layout, "given_depth");
}

bool column_varies(const column *column) {
    return after_prefix(column->name, VARIED);
}

void layout_add_state(layout *layout, const char *name) {
    char column[COLUMN_NAME_SIZE];
    snprintf(column, sizeof column, "%s%s", STATE, name);
    layout_add(layout, column);
}

const char *layout_state(const layout *layout, int column) {
    return after_prefix(layout->columns[column].name, STATE);
}

column_name varied_column(const char *parameter, int component) {
    column_name name;
    snprintf(name.chars, sizeof name.chars, "%s%d_%s", VARIED, component, parameter);
    return name;
}

const char *layout_varied(const layout *layout, int column) {
    return after_prefix(layout->columns[column].name, varied_column("", 0).chars);
}

static void write_default(const column *column, int k, text *glsl) {
    if (column->default_words[k]) {
        text_add(glsl, " ^ 0x%xu", column->default_words[k]);
    }
}

static void write_accessors(const column *column, text *glsl) {
    bool is_float = column->type[0] != 'u';
    unsigned lanes = 0;
    text_add(glsl, "%s get_%s(Record r) { return %s(", column->type, column->name, column->type);
    for (int k = 0; k < column->words; k++) {
        int word = column->first_word + k;
        text_add(glsl, "%s%s(r.lane%d[%d]", k ? ", " : "", is_float ? "uintBitsToFloat" : "",
                 word / 4, word % 4);
        write_default(column, k, glsl);
        text_add(glsl, ")");
        lanes |= 1U << (word / 4);
    }
    text_add(glsl, "); }\nvoid set_%s(inout Record r, %s x) {", column->name, column->type);
    for (int k = 0; k < column->words; k++) {
        int word = column->first_word + k;
        text_add(glsl, " r.lane%d[%d] = %s(x", word / 4, word % 4,
                 is_float ? "floatBitsToUint" : "");
        if (column->type[0] == 'm') {
            int side = column->words == 9 ? 3 : 2;
            text_add(glsl, "[%d][%d]", k / side, k % side);
        } else if (column->words > 1) {
            text_add(glsl, "[%d]", k);
        }
        text_add(glsl, ")");
        write_default(column, k, glsl);
        text_add(glsl, ";");
    }
    text_add(glsl, " }\n#define HAS_%s 1\n#define LANES_%s %uu\n", column->name, column->name,
             lanes);
    text_add(glsl, "#define STORE_WORD_%s(i, word) store_live_word%d(i, %d, word)\n", column->name,
             column->first_word / 4, column->first_word % 4);
}

/* A column that the particles lack reads as zero, and a write to it does nothing. */
static void write_absent(const layout *layout, const column_def *def, text *glsl) {
    for (; def && def->name; def++) {
        if (!layout_has(layout, def->name)) {
            bool is_float = strcmp(def->type, "float") == 0;
            text_add(glsl, "#define HAS_%s 0\n#define LANES_%s 0u\n", def->name, def->name);
            text_add(glsl, "#define set_%s(r, x)\n#define get_%s(r) ", def->name, def->name);
            text_add(glsl, def->words != 1 ? "%s(0.0)\n" : is_float ? "0.0\n" : "0u\n", def->type);
        }
    }
}

/* Declares the banks of one copy, and macros for each lane: fetch_<copy>_lane<n>(i),
 * store_<copy>_lane<n>(i, words) and store_<copy>_word<n>(i, k, word). world/bank.glsl has what
 * they expand to. */
static void write_banks(const char *copy, int lanes, int lanes_per_bank, text *glsl) {
    for (int lane = 0; lane < lanes; lane++) {
        int bank = lane / lanes_per_bank;
        int within = lane % lanes_per_bank;
        if (within == 0) {
            text_add(glsl, "BANK(%s_bank%d, %s%d)\n", copy, bank, copy, bank);
        }
        char place[64];
        snprintf(place, sizeof place, "%s_bank%d, %s%d, %du, i", copy, bank, copy, bank, within);
        text_add(glsl, "#define fetch_%s_lane%d(i) BANK_FETCH(%s)\n", copy, lane, place);
        text_add(glsl, "#define store_%s_lane%d(i, words) BANK_STORE(%s, words)\n", copy, lane,
                 place);
        text_add(glsl, "#define store_%s_word%d(i, k, word) BANK_STORE_WORD(%s, k, word)\n", copy,
                 lane, place);
    }
}

/* Defines a macro over the columns that have a flag, with the name, type and stiffness of each. */
static void write_flagged(const layout *layout, const char *macro, unsigned flag, text *glsl) {
    text_add(glsl, "\n#define %s(X)", macro);
    for (const column *c = layout->columns; c < layout->columns + layout->column_count; c++) {
        if (c->flags & flag) {
            text_add(glsl, " X(%s, %s, %s)", c->name, c->type, c->flags & STIFF ? "true" : "false");
        }
    }
}

static void write_own(const layout *layout, text *glsl) {
    text_add(glsl, "\n#define EACH_OWN(X)");
    for (int i = 0; i < layout->column_count; i++) {
        if (layout_own(layout, i)) {
            text_add(glsl, " X(%s, %s)", layout->columns[i].type, layout_own(layout, i));
        }
    }
    text_add(glsl, "\n#define LANES_own (0u");
    for (int i = 0; i < layout->column_count; i++) {
        if (layout_own(layout, i)) {
            text_add(glsl, " | LANES_%s", layout->columns[i].name);
        }
    }
    text_add(glsl, ")");
}

void layout_write_glsl(const layout *layout, int lanes_per_bank, text *glsl) {
    int lanes = layout_lanes(layout);
    text_add(glsl,
             "#include \"lib/dimension.glsl\"\n#include \"world/bank.glsl\"\n#define EACH_LANE(X)");
    for (int lane = 0; lane < lanes; lane++) {
        text_add(glsl, " X(lane%d, %du)", lane, 1U << lane);
    }
    text_add(glsl, "\n#define EACH_STATE(X)");
    for (int i = 0; i < layout->column_count; i++) {
        if (layout_state(layout, i)) {
            text_add(glsl, " X(%s)", layout_state(layout, i));
        }
    }
    text_add(glsl, "\n#define EACH_VARIED(X)");
    for (int i = 0; i < layout->column_count; i++) {
        if (column_varies(&layout->columns[i])) {
            text_add(glsl, " X(%s)", layout->columns[i].name);
        }
    }
    write_own(layout, glsl);
    write_flagged(layout, "EACH_ACCELERATION", ACCELERATION, glsl);
    write_flagged(layout, "EACH_UNHASHED", NOT_HASHED, glsl);
    text_add(glsl, "\n");
    write_banks("live", lanes, lanes_per_bank, glsl);
    text_add(glsl, "#ifdef USES_SPARE\n");
    write_banks("spare", lanes, lanes_per_bank, glsl);
    text_add(glsl, "#endif\n#include \"world/record.glsl\"\n");
    for (int i = 0; i < layout->column_count; i++) {
        write_accessors(&layout->columns[i], glsl);
    }
    write_absent(layout, core_columns, glsl);
    for (system_list next = layout->systems; *next; next++) {
        write_absent(layout, (*next)->columns, glsl);
    }
}
