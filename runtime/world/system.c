#include "world/system.h"

#include <string.h>

size_t system_index(system_list systems, const char *name) {
    size_t index = 0;
    while (strcmp(systems[index]->name, name) != 0) {
        index++;
    }
    return index;
}

static size_t words_in(const extension *extension) {
    return extension ? (extension->size + sizeof(double) - 1) / sizeof(double) : 0;
}

mpmrt_status systems_check(system_list systems, errors *errors) {
    size_t words[EXTENSION_KINDS] = {0};
    size_t params[EXTENSION_KINDS] = {0};
    for (; *systems; systems++) {
        for (int kind = 0; kind < EXTENSION_KINDS; kind++) {
            const extension *extension = (*systems)->extensions[kind];
            words[kind] += words_in(extension);
            params[kind] += extension ? extension->params.count : 0;
            if (words[kind] * sizeof(double) > sizeof(extension_block) ||
                params[kind] > MAX_EXTENSION_PARAMS) {
                return FAIL(errors, MPMRT_ERROR_MEMORY,
                            "the system '%s' needs a larger extension_block", (*systems)->name);
            }
        }
    }
    return MPMRT_OK;
}

void *extension_in(const extension_block *block, system_list systems, const extension *wanted) {
    const double *words = block->words;
    for (; (*systems)->extensions[wanted->kind] != wanted; systems++) {
        words += words_in((*systems)->extensions[wanted->kind]);
    }
    return (void *)words;
}

size_t extensions_list_params(system_list systems, extension_kind kind, size_t block_offset,
                              param *all) {
    size_t count = 0;
    for (; *systems; systems++) {
        const extension *extension = (*systems)->extensions[kind];
        for (size_t i = 0; extension && i < extension->params.count; i++) {
            all[count] = extension->params.params[i];
            all[count++].offset += block_offset;
        }
        block_offset += words_in(extension) * sizeof(double);
    }
    return count;
}

void system_add_part(system_state *system, void *added) {
    ((struct part *)added)->serial = system->parts_made++;
    list_append(&system->parts, added);
}

int64_t parts_made_in(codec *codec, const char *plural) {
    codec_enter(codec, "made.");
    return codec_has(codec, plural) ? codec_size(codec, plural, 0, UINT32_MAX) : 0;
}

mpmrt_status refuse_lacking(const codec *codec, const char *noun) {
    return REFUSE(codec->mismatch,
                  "this simulation lacks one of its %ss. One that was made during the run must be "
                  "made again first, as in on_resume",
                  noun);
}
