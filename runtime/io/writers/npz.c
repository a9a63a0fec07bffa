/* NumPy's archive: a zip file with an .npy file for each field, and one for the time. */
#include <string.h>
#include <zip.h>

#include "base/array.h"
#include "io/dataset.h"

/* NPY 1.0: the magic, the length of the rest, and a Python dictionary padded with spaces. */
typedef struct npy_header {
    char bytes[128];
} npy_header;

static void make_header(const mpmrt_array *rows, bool is_scalar, npy_header *header) {
    static const char *const types[] = {"f4", "f8", "i4", "u4"};
    static const char start[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, 0x76, 0};
    char shape[48] = "";
    char dictionary[sizeof header->bytes];
    if (!is_scalar) {
        snprintf(shape, sizeof shape, rows->width > 1 ? "%zu, %d" : "%zu,", rows->count,
                 rows->width);
    }
    int length = snprintf(dictionary, sizeof dictionary,
                          "{'descr': '<%s', 'fortran_order': False, 'shape': (%s)}",
                          types[rows->scalar], shape);
    memset(header->bytes, ' ', sizeof header->bytes);
    memcpy(header->bytes, start, sizeof start);
    memcpy(header->bytes + sizeof start, dictionary, (size_t)length);
    header->bytes[sizeof header->bytes - 1] = '\n';
}

static bool add_array(zip_t *zip, const char *name, const mpmrt_array *rows, npy_header *header) {
    static const time_t IN_2000 = 946728000; /* a fixed date keeps the output repeatable */
    char path[80];
    snprintf(path, sizeof path, "%s.npy", name);
    zip_buffer_fragment_t parts[] = {{(zip_uint8_t *)header->bytes, sizeof header->bytes},
                                     {rows->data, rows->count * array_row_size(rows)}};
    zip_source_t *source = zip_source_buffer_fragment(zip, parts, rows->count ? 2 : 1, 0);
    zip_int64_t index = source ? zip_file_add(zip, path, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_mtime(zip, (zip_uint64_t)index, IN_2000, 0) == 0;
}

static bool build_archive(zip_source_t *memory, const dataset *dataset) {
    npy_header headers[MAX_DATASET_FIELDS + 1];
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    if (!zip) {
        return false;
    }
    zip_source_keep(memory);
    bool is_good = true;
    for (int i = 0; i < dataset->count; i++) {
        make_header(&dataset->fields[i].rows, false, &headers[i]);
        is_good = is_good &&
                  add_array(zip, dataset->fields[i].name, &dataset->fields[i].rows, &headers[i]);
    }
    const mpmrt_array time = {MPMRT_DOUBLE, 1, 1, (void *)&dataset->time};
    make_header(&time, true, &headers[dataset->count]);
    is_good = is_good && (dataset_find(dataset, "time") ||
                          add_array(zip, "time", &time, &headers[dataset->count]));
    if (!is_good || zip_close(zip) != 0) {
        zip_discard(zip);
        return false;
    }
    return true;
}

mpmrt_status write_npz(FILE *file, errors *errors, const void *contents) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    bool is_good = memory && build_archive(memory, contents) && zip_source_open(memory) == 0;
    char chunk[1 << 16];
    for (zip_int64_t size = 0;
         is_good && (size = zip_source_read(memory, chunk, sizeof chunk)) > 0;) {
        fwrite(chunk, 1, (size_t)size, file);
    }
    zip_source_free(memory);
    return is_good ? MPMRT_OK : OUT_OF_MEMORY(errors);
}
