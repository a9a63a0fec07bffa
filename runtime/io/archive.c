#include "io/archive.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/array.h"
#include "io/output.h"
#include "os/os.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files are little-endian");

static const char MAGIC[] = {'M', 'P', 'M', 'R', 'T', 'C', 'K', '\n'};
enum { TYPE_TEXT = 4 /* the others are the mpmrt_scalars */, ALIGNMENT = 8 };

typedef struct header {
    char magic[8];
    uint64_t version;
    uint64_t size, checksum; /* of what follows the header */
} header;

/* Comes before the name and the data of each entry. */
typedef struct entry_header {
    uint32_t name_size; /* including its terminating zero */
    uint16_t type, width;
    uint64_t count;
} entry_header;

static size_t padded(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* ---- Writing --------------------------------------------------------------------------------- */

/* The entries pass through a sink twice: first into the checksum, and then into the file. */
typedef struct sink {
    FILE *file;
    XXH3_state_t *checksum;
    uint64_t size;
} sink;

static void emit_bytes(sink *sink, const void *data, size_t size) {
    if (size > 0 && sink->file) {
        fwrite(data, 1, size, sink->file);
    } else if (size > 0) {
        XXH3_64bits_update(sink->checksum, data, size);
    }
    sink->size += size;
}

static void emit_padded(sink *sink, const void *data, size_t size) {
    emit_bytes(sink, data, size);
    emit_bytes(sink, (const char[ALIGNMENT]){0}, padded(size) - size);
}

static void emit_entries(sink *sink, const mpmrt_entry *entries) {
    for (; entries->key; entries++) {
        const mpmrt_array *array = &entries->value.array;
        bool is_text = entries->value.kind == MPMRT_KIND_TEXT;
        entry_header head = {(uint32_t)strlen(entries->key) + 1, TYPE_TEXT, 1, 0};
        head.count = is_text ? strlen(entries->value.text) + 1 : array->count;
        if (!is_text) {
            head.type = (uint16_t)array->scalar;
            head.width = (uint16_t)array->width;
        }
        emit_padded(sink, &head, sizeof head);
        emit_padded(sink, entries->key, head.name_size);
        emit_padded(sink, is_text ? entries->value.text : array->data,
                    head.count * (is_text ? 1 : array_row_size(array)));
    }
}

static mpmrt_status write_file(FILE *file, errors *errors, const void *entries) {
    sink hashed = {.checksum = XXH3_createState()};
    if (!hashed.checksum) {
        return OUT_OF_MEMORY(errors);
    }
    XXH3_64bits_reset_withSeed(hashed.checksum, ARCHIVE_VERSION);
    emit_entries(&hashed, entries);
    header header = {{0}, ARCHIVE_VERSION, hashed.size, XXH3_64bits_digest(hashed.checksum)};
    XXH3_freeState(hashed.checksum);
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    fwrite(&header, sizeof header, 1, file);
    emit_entries(&(sink){file}, entries);
    return MPMRT_OK;
}

mpmrt_status archive_write(errors *errors, const char *path, const mpmrt_entry *entries) {
    return output_write(errors, path, true, write_file, entries);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Consumes the next `count` items and their padding. Returns NULL if the bytes run out. */
static char *take(char **next, const char *end, uint64_t count, size_t item_size) {
    char *taken = *next;
    size_t left = (size_t)(end - taken);
    if (count > left / item_size || padded(count * item_size) > left) {
        return NULL;
    }
    *next += padded(count * item_size);
    return taken;
}

static char *take_text(char **next, const char *end, uint64_t size) {
    char *text = take(next, end, size, 1);
    return text && size > 0 && text[size - 1] == '\0' ? text : NULL;
}

static bool take_entry(char **next, const char *end, mpmrt_entry *entry) {
    const entry_header *head = (const entry_header *)take(next, end, 1, sizeof *head);
    if (!head || head->type > TYPE_TEXT || head->width == 0) {
        return false;
    }
    entry->key = take_text(next, end, head->name_size);
    if (head->type == TYPE_TEXT) {
        entry->value = MPMRT_TEXT(take_text(next, end, head->count));
        return entry->key && entry->value.text;
    }
    mpmrt_array *array = &entry->value.array;
    entry->value = MPMRT_ARRAY((mpmrt_scalar)head->type, head->width, head->count);
    array->data = take(next, end, head->count, array_row_size(array));
    return entry->key && array->data;
}

#define BAD(format, ...) FAIL(errors, MPMRT_ERROR_FILE, "%s " format, path, __VA_ARGS__)

static mpmrt_status read_header(errors *errors, const char *path, FILE *file, header *header) {
    os_file_info info = os_stream_info(file);
    size_t got = fread(header, 1, sizeof *header, file);
    if (ferror(file) || info.kind == OS_UNKNOWN) {
        return BAD("cannot be read: %s", strerror(errno));
    }
    if (memcmp(header->magic, MAGIC, got < sizeof MAGIC ? got : sizeof MAGIC) != 0) {
        return BAD("is corrupt, or %s", "is no checkpoint: it does not begin as one");
    }
    if (got < sizeof *header) {
        return BAD("is cut off: it has only %zu bytes", got);
    }
    if (header->version > ARCHIVE_VERSION) {
        return BAD("is of a newer version of the format, %llu, and this mpmrt reads up to %d",
                   (unsigned long long)header->version, ARCHIVE_VERSION);
    }
    unsigned long long size = info.size - sizeof *header;
    if (size != header->size) {
        return BAD("is %s: it has %llu bytes after its header, and should have %llu",
                   size < header->size ? "cut off" : "corrupt", size,
                   (unsigned long long)header->size);
    }
    return MPMRT_OK;
}

static mpmrt_status read_file(errors *errors, const char *path, FILE *file, archive *archive) {
    header header;
    TRY(read_header(errors, path, file, &header));
    archive->bytes = malloc(header.size + 1);
    if (!archive->bytes) {
        return OUT_OF_MEMORY(errors);
    }
    if (fread(archive->bytes, 1, header.size, file) != header.size) {
        return BAD("cannot be read: %s", strerror(errno));
    }
    if (XXH3_64bits_withSeed(archive->bytes, header.size, header.version) != header.checksum) {
        return BAD("is corrupt: %s", "its checksum does not match");
    }
    const char *end = archive->bytes + header.size;
    for (char *next = archive->bytes; next < end;) {
        mpmrt_entry entry;
        if (!take_entry(&next, end, &entry)) {
            return BAD("is corrupt: its entry %zu is malformed", archive->entries.count + 1);
        }
        dynarray_add(&archive->entries, &entry);
    }
    dynarray_add(&archive->entries, &(mpmrt_entry){0});
    return dynarray_check(&archive->entries, errors);
}

mpmrt_status archive_read(errors *errors, const char *path, archive *archive) {
    *archive = (struct archive){.entries = DYNARRAY_OF(mpmrt_entry)};
    if (os_path_info(path).kind == OS_PIPE) {
        return BAD("cannot be read: %s", "it is a pipe");
    }
    FILE *file = os_open(path, OS_READ);
    if (!file) {
        return BAD("cannot be read: %s", strerror(errno));
    }
    mpmrt_status status = read_file(errors, path, file, archive);
    fclose(file);
    return status;
}

void archive_free(archive *archive) {
    free(archive->bytes);
    dynarray_free(&archive->entries);
}
