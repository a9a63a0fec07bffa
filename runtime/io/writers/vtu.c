/* VTK's XML format for unstructured grids. The arrays are in base64, so the file is well-formed. */
#include <string.h>

#include "base/array.h"
#include "io/base64.h"
#include "io/dataset.h"

enum { VTK_VERTEX = 1, VTK_TRIANGLE = 5, CHUNK = 3 * 4096 };

static const char *const type_names[] = {"Float32", "Float64", "Int32", "UInt32"};

/* Writes base64 a chunk at a time. CHUNK is a multiple of 3, so only the last chunk is padded. */
typedef struct encoder {
    FILE *file;
    size_t used;
    unsigned char bytes[CHUNK + 2];
} encoder;

static void flush(encoder *encoder) {
    char text[CHUNK / 3 * 4];
    size_t length = 0;
    memset(encoder->bytes + encoder->used, 0, 2);
    for (const unsigned char *b = encoder->bytes; b < encoder->bytes + encoder->used; b += 3) {
        int bits = b[0] << 16 | b[1] << 8 | b[2];
        for (int shift = 18; shift >= 0; shift -= 6) {
            text[length++] = BASE64_DIGITS[bits >> shift & 63];
        }
    }
    size_t padding = (3 - encoder->used % 3) % 3;
    memset(text + length - padding, '=', padding);
    fwrite(text, 1, length, encoder->file);
    encoder->used = 0;
}

static void put(encoder *encoder, const void *data, size_t size) {
    for (size_t done = 0, part = 0; done < size; done += part) {
        part = size - done < CHUNK - encoder->used ? size - done : CHUNK - encoder->used;
        memcpy(encoder->bytes + encoder->used, (const char *)data + done, part);
        encoder->used += part;
        if (encoder->used == CHUNK) {
            flush(encoder);
        }
    }
}

static void open_array(encoder *encoder, const char *name, const char *type, int width,
                       uint64_t size) {
    fprintf(encoder->file, "<DataArray Name=\"%s\" type=\"%s\" format=\"binary\"", name, type);
    fprintf(encoder->file, width > 1 ? " NumberOfComponents=\"%d\">" : ">", width);
    put(encoder, &size, sizeof size);
}

static void close_array(encoder *encoder) {
    flush(encoder);
    fputs("</DataArray>\n", encoder->file);
}

/* A vector in VTK has three components, so one in 2D is padded with a zero. */
static void write_field(encoder *encoder, const dataset_field *field) {
    static const double zero = 0;
    const mpmrt_array *rows = &field->rows;
    int width = field->is_vector ? 3 : rows->width;
    size_t row_size = array_row_size(rows);
    size_t size = rows->count * scalar_size(rows->scalar) * (size_t)width;
    open_array(encoder, field->name, type_names[rows->scalar], width, size);
    put(encoder, rows->data, width == rows->width ? size : 0);
    for (size_t row = 0; width > rows->width && row < rows->count; row++) {
        put(encoder, (const char *)rows->data + row * row_size, row_size);
        put(encoder, &zero, scalar_size(rows->scalar));
    }
    close_array(encoder);
}

static void write_cells(encoder *encoder, const mpmrt_array *triangles, size_t count) {
    uint32_t corners = triangles->width ? 3 : 1;
    open_array(encoder, "connectivity", "Int32", 1, count * corners * sizeof(int32_t));
    for (uint32_t i = 0; i < count * corners; i++) {
        put(encoder, triangles->width ? (const uint32_t *)triangles->data + i : &i, sizeof i);
    }
    close_array(encoder);
    open_array(encoder, "offsets", "Int32", 1, count * sizeof(int32_t));
    for (uint32_t end = corners; end <= count * corners; end += corners) {
        put(encoder, &end, sizeof end);
    }
    close_array(encoder);
    open_array(encoder, "types", "UInt8", 1, count);
    for (size_t i = 0; i < count; i++) {
        put(encoder, &(uint8_t){triangles->width ? VTK_TRIANGLE : VTK_VERTEX}, 1);
    }
    close_array(encoder);
}

mpmrt_status write_vtu(FILE *file, errors *errors, const void *contents) {
    (void)errors;
    const dataset *dataset = contents;
    const dataset_field *position = dataset_find(dataset, "position");
    size_t cells = dataset->triangles.width ? dataset->triangles.count : position->rows.count;
    encoder encoder = {file};
    fprintf(file,
            "<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" version=\"1.0\" "
            "byte_order=\"LittleEndian\" header_type=\"UInt64\">\n<UnstructuredGrid>\n"
            "<FieldData><DataArray Name=\"TimeValue\" type=\"Float64\" NumberOfTuples=\"1\" "
            "format=\"ascii\">%.17g</DataArray></FieldData>\n"
            "<Piece NumberOfPoints=\"%zu\" NumberOfCells=\"%zu\">\n<Points>\n",
            dataset->time, position->rows.count, cells);
    write_field(&encoder, position);
    fputs(position->rows.width == 2 ? "<!-- dimension 2 -->\n" : "", file);
    fputs("</Points>\n<Cells>\n", file);
    write_cells(&encoder, &dataset->triangles, cells);
    fprintf(file, "</Cells>\n<PointData%s>\n",
            dataset_find(dataset, "normal") ? " Normals=\"normal\"" : "");
    for (const dataset_field *field = dataset->fields; field < dataset->fields + dataset->count;
         field++) {
        if (field != position) {
            write_field(&encoder, field);
        }
    }
    fputs("</PointData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n", file);
    return MPMRT_OK;
}
