/* files FOLDER: a host writes its own files through a confined runtime, which needs no GPU for
 * that. FOLDER becomes the working folder. */
#include <string.h>
#include <unistd.h>

#include "../support/scene.h"

static bool holds(const char *path, const char *bytes, size_t size) {
    char found[16];
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    size_t count = fread(found, 1, sizeof found, file);
    fclose(file);
    return count == size && memcmp(found, bytes, size) == 0;
}

int main(int argc, char **argv) {
    EXPECT(argc == 2 && chdir(argv[1]) == 0);
    mpmrt_runtime *runtime = mpmrt_runtime_create();
    EXPECT(!mpmrt_is_confined(runtime) && !mpmrt_is_confined(NULL));
    EXPECT(!mpmrt_check_readable(runtime, "a") && !mpmrt_check_writable(runtime, "a"));
    EXPECT(!mpmrt_confine(runtime, "in", "out") && mpmrt_is_confined(runtime));

    EXPECT(!mpmrt_check_readable(runtime, "in/a") && !mpmrt_check_readable(runtime, "out/a"));
    EXPECT(mpmrt_check_readable(runtime, "a") == MPMRT_ERROR_FILE);
    EXPECT(!mpmrt_check_writable(runtime, "out/a"));
    EXPECT(mpmrt_check_writable(runtime, "in/a") == MPMRT_ERROR_FILE);

    EXPECT(!mpmrt_make_folders(runtime, "out/a/b"));
    EXPECT(access("out/a", F_OK) == 0 && access("out/a/b", F_OK) != 0);
    EXPECT(!mpmrt_write_file(runtime, "out/c/d", "x\0y", 3) && holds("out/c/d", "x\0y", 3));
    EXPECT(!mpmrt_write_file(runtime, "out/c/d", "", 0) && holds("out/c/d", "", 0));
    EXPECT(mpmrt_write_file(runtime, "out/c", "x", 1) == MPMRT_ERROR_FILE);
    EXPECT(mpmrt_make_folders(runtime, "in/a") == MPMRT_ERROR_FILE);
    EXPECT(mpmrt_write_file(runtime, "in/a", "x", 1) == MPMRT_ERROR_FILE);
    EXPECT(access("in", F_OK) != 0);

    EXPECT(mpmrt_check_readable(runtime, NULL) == MPMRT_ERROR_ARGUMENT);
    EXPECT(mpmrt_check_writable(runtime, NULL) == MPMRT_ERROR_ARGUMENT);
    EXPECT(mpmrt_make_folders(runtime, NULL) == MPMRT_ERROR_ARGUMENT);
    EXPECT(mpmrt_write_file(runtime, NULL, "x", 1) == MPMRT_ERROR_ARGUMENT);
    EXPECT(mpmrt_write_file(runtime, "out/e", NULL, 1) == MPMRT_ERROR_ARGUMENT);
    mpmrt_runtime_destroy(runtime);
    return 0;
}
