# make sanitize | fuzz | soak. The first two build in folders of their own.

SANITIZERS := -fsanitize=address,undefined
PARSERS := obj stl ply gltf vtu npz columns xyz esri checkpoint glsl csv plain
SECONDS := 600
CALLS := 100000
# make sanitize fails every Nth allocation in turn: N on the host, and N on the GPU.
STRIDES := 7 1

.PHONY: sanitize fuzz soak

sanitize: | packages
	@$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)' LDFLAGS='$(SANITIZERS)' \
		$(addprefix $(BUILD)/sanitize/,mpmrt probe.so hosts/random_calls hosts/failures)
	@tools/sanitize $(BUILD)/sanitize $(CALLS) $(STRIDES) $(SPECS)

fuzz: | packages
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' \
		$(BUILD)/fuzz/fuzzer
	@tools/fuzz $(BUILD)/fuzz $(SECONDS) $(PARSERS)

# Left to adjust these itself, glibc keeps some 8 MB that has been freed.
soak: all
	MALLOC_MMAP_THRESHOLD_=131072 MALLOC_TRIM_THRESHOLD_=131072 \
		$(BUILD)/mpmrt --headless tools/soak.lua

$(BUILD)/fuzzer: $(call objects,tests/fuzz/parsers.c tests/support/scene.c) $(BINDING) $(CORE)
	@$(CC) $(SANITIZERS) -fsanitize=fuzzer -o $@ $^ $(CORE_LIBS) $(shell pkg-config --libs $(LUA))
