/* Reads positions back from VTU and NPZ files, only in the forms that io/writers/ gives them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "io/base64.h"
#include "io/geometry.h"

/* The bytes need not be aligned. */
static void add_point(const char *bytes, int width, bool is_double, geometry *geometry) {
    vector point = {.size = width};
    float narrow[3] = {0};
    if (is_double) {
        memcpy(point.at, bytes, (size_t)width * sizeof(double));
    } else {
        memcpy(narrow, bytes, (size_t)width * sizeof(float));
        point = (vector){{narrow[0], narrow[1], narrow[2]}, width};
    }
    dynarray_add(&geometry->vertices, &point);
}

mpmrt_status read_vtu(input *input, geometry *geometry) {
    static const char START[] = "<Points>\n<DataArray Name=\"position\" type=\"Float";
    static const char FORM[] = "\" format=\"binary\" NumberOfComponents=\"3\">";
    char *bits = strstr(input->bytes, START);
    bits = bits ? bits + strlen(START) : NULL;
    if (!bits || strspn(bits, "2346") != 2 || strncmp(bits + 2, FORM, strlen(FORM)) != 0 ||
        !strstr(input->bytes, "\"LittleEndian\" header_type=\"UInt64\">") || strstr(bits, START)) {
        return BAD_FILE(input, "only the VTU files that mpmrt exports are read; save its points as "
                               "CSV or PLY");
    }
    char *data = bits + 2 + strlen(FORM);
    geometry->is_2d = strstr(data, "<!-- dimension 2 -->");
    size_t size = base64_decode(data);
    uint64_t declared = 0;
    memcpy(&declared, data, size < sizeof declared ? 0 : sizeof declared);
    size_t row_size = 3 * (*bits == '6' ? sizeof(double) : sizeof(float));
    if (size < sizeof declared || size - sizeof declared != declared || declared % row_size) {
        return BAD_FILE(input, "the file is cut off or damaged in its points");
    }
    for (size_t at = sizeof declared; at + row_size <= size; at += row_size) {
        add_point(data + at, 3, *bits == '6', geometry);
    }
    return MPMRT_OK;
}

/* An NPY 1.0 header has 8 bytes of magic and version, a 16-bit length and a Python dictionary. */
static mpmrt_status read_npy(input *input, zip_file_t *file, geometry *geometry) {
    unsigned char start[10] = {0};
    char text[256] = "";
    zip_fread(file, start, sizeof start);
    zip_fread(file, text, start[9] ? 0 : start[8]);
    const char *shape = strstr(text, "'shape': (");
    char *rest = text;
    double count = shape ? strtod(strchr(shape, '(') + 1, &rest) : 0;
    int width = strncmp(rest, ", 2)", 4) == 0 ? 2 : strncmp(rest, ", 3)", 4) == 0 ? 3 : 0;
    bool is_double = strstr(text, "'<f8'");
    if (!width || !(is_double || strstr(text, "'<f4'")) || !strstr(text, "False")) {
        return BAD_FILE(input, "its position is not rows of 2 or 3 floats in C's order");
    }
    TRY(input_check_count(input, count, "points", MAX_POINTS));
    size_t row_size = (size_t)width * (is_double ? sizeof(double) : sizeof(float));
    char row[3 * sizeof(double)];
    for (size_t i = 0; (double)i < count; i++) {
        if (zip_fread(file, row, row_size) != (zip_int64_t)row_size) {
            return BAD_FILE(input, "the file is cut off or damaged at point %zu", i + 1);
        }
        add_point(row, width, is_double, geometry);
    }
    /* libzip compares the checksum at the end. */
    return zip_fread(file, row, 1) == 0 ? MPMRT_OK : BAD_FILE(input, "its position is damaged");
}

mpmrt_status read_npz(input *input, geometry *geometry) {
    zip_source_t *source = zip_source_buffer_create(input->bytes, input->size, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        return BAD_FILE(input, "the file is cut off, or is not NPZ");
    }
    zip_file_t *file = zip_fopen(zip, "position.npy", 0);
    mpmrt_status status =
        file ? read_npy(input, file, geometry) : BAD_FILE(input, "it has no array named position");
    if (file) {
        zip_fclose(file);
    }
    zip_discard(zip);
    return status;
}
