# make [all] | run | test | validate | bench | gallery | reference | lint | format | deps | clean
# make/install.mk has install, uninstall, dist and package; make/harden.mk has sanitize, fuzz and soak;
# make/windows.mk has windows and portability.

ifeq ($(shell uname -s),Darwin)
$(error macOS stops at OpenGL 4.1, and mpmrt needs 4.3: build and run it in a Linux virtual machine or container)
endif

BUILD := build
VERSION := $(shell sed -n 's/^\#define MPMRT_VERSION "\(.*\)"/\1/p' runtime/mpmrt.h)
# In the libraries' sonames. It goes up only if a program that was linked earlier would break.
ABI := 0
CFLAGS ?= -O2 -g
LUA := lua5.4
PYTHON := python3
MPI = $(shell pkg-config --exists ompi-c 2>/dev/null && echo ompi-c)
LIBRARIES := glfw3 egl libpng jansson draco libxxhash libzip imgui
ARGPARSE := /usr/share/lua/5.4/argparse.lua
FONT := /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf

# Enumerators serve as named integers here, also in arithmetic with doubles.
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers \
	$(if $(findstring clang,$(CC)),-Wno-enum-float-conversion)
# No fused multiply-add, so that the host's arithmetic is the same on every machine. GCC 12's SLP
# vectoriser drops the rounding of a double that passes through a float.
COMMON_OPTIONS = -std=c11 -D_DEFAULT_SOURCE -DGLFW_INCLUDE_NONE -Iruntime -Ishaders -isystem $(BUILD)/glad/include \
	-ffp-contract=off -fno-tree-slp-vectorize $(WARNINGS)
C_OPTIONS = $(COMMON_OPTIONS) $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) cglm $(LUA) libedit $(MPI)))
COMPILE = $(CC) $(C_OPTIONS) -fPIC -fvisibility=hidden -MMD -MP $(CPPFLAGS) $(CFLAGS)
CORE_LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lstdc++ -lm
# Graphics drivers do not survive being unloaded, hence nodelete.
LINK_SHARED = $(CC) $(LDFLAGS) -shared -Wl,--version-script,packaging/exports.map,-z,nodelete -o $@ $^

find = $(sort $(shell find $(1) -name '$(2)'))
WINDOWS_ONLY := $(call find,runtime/os/windows,*.c) runtime/gpu/wgl.c
SOURCES := $(filter-out $(WINDOWS_ONLY),$(call find,runtime,*.c))
SHADERS := $(call find,shaders,*.glsl) $(call find,shaders,*.comp) $(call find,shaders,*.h)
MODULES := $(call find,lua/mpmrt,*.lua)
SCENES := $(call find,scenes,*.lua)
C_FILES := $(call find,runtime tests examples packaging tools,*.[ch]) $(call find,runtime,*.cpp)

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
PROGRAM := $(call objects,runtime/main.c runtime/os/posix/editor.c $(addprefix runtime/bind/,interpreter.c editor.c process.c))
RANKS := $(call objects,runtime/bind/ranks.c)
BINDING := $(filter-out $(PROGRAM) $(RANKS),$(call objects,$(filter runtime/bind/%,$(SOURCES)))) $(BUILD)/scripts.o
CORE := $(filter-out $(PROGRAM) $(RANKS) $(BINDING),$(call objects,$(SOURCES))) $(BUILD)/shaders.o $(BUILD)/glad.o \
	$(BUILD)/font.o $(BUILD)/runtime/view/ui.o $(BUILD)/runtime/io/meshes/draco.o
HOSTS := $(patsubst tests/c/%.c,$(BUILD)/hosts/%,$(wildcard tests/c/*.c))
SPEC_FOLDERS := $(sort $(foreach spec,$(call find,tests,*_spec.lua),tests/$(word 2,$(subst /, ,$(spec)))))
# These start first, so that the cores end together.
LONG_SPECS := $(addprefix tests/,cli shapes contact liquids mechanics heat fields solvers hardening files materials sim)
SPECS := $(LONG_SPECS) $(filter-out $(LONG_SPECS),$(SPEC_FOLDERS))
LIQUID_CASES := $(patsubst %,scenes/validation/%.lua,martin_moyce still_tank slosh archimedes \
	hydrostatic collider_tank shaken_shell drop square_drop heated_bar taylor_green liquid_layers)
CASES := $(wildcard scenes/validation/*.lua) \
	$(foreach solver,sph pbf incompressible,$(addsuffix :$(solver),$(LIQUID_CASES)))

.PHONY: all run test validate bench gallery reference lint format deps clean packages
.DELETE_ON_ERROR:
.SECONDARY: $(call objects,$(call find,tests,*.c))
MAKEFLAGS += -j$(shell nproc)

all: $(addprefix $(BUILD)/,mpmrt mpmrt.so libmpmrt.so libmpmrt-lua.so $(if $(MPI),mpmrt-mpi.so))

run: all
	@if $(BUILD)/mpmrt info | grep -q '^display *true'; \
	then $(BUILD)/mpmrt dam_break; else $(BUILD)/mpmrt dam_break --export png --out out; fi

test: all $(HOSTS) $(addprefix $(BUILD)/,probe.so tables.so mpmrt-mpi.so libmpmrt.a libmpmrt-lua.a)
	@OPTIONS=--exclude-tags=slow tools/test $(SPECS)

validate: all
	@tools/validate $(CASES)
	@$(if $(filter file,$(origin CASES)),OPTIONS=--tags=slow tools/test tests/cli)

# Taichi is timed beside the small cases if $(PYTHON) has it.
TAICHI = $(shell $(PYTHON) -c 'import taichi' >/dev/null 2>&1 && \
	echo "taichi='$(PYTHON) tools/taichi_block.py'")
bench: all
	$(BUILD)/mpmrt bench/block $(TAICHI)
	@bash -c 'TIMEFORMAT="from the command to the first substep: %R s"; \
		time $(BUILD)/mpmrt bench/block cases=start'
	$(BUILD)/mpmrt bench/models
	$(BUILD)/mpmrt bench/liquids
	$(BUILD)/mpmrt bench/script
	$(BUILD)/mpmrt bench/traced
	$(BUILD)/mpmrt bench/measure
	$(BUILD)/mpmrt bench/mesh
	$(BUILD)/mpmrt bench/output --out $(BUILD)
	for demo in $(basename $(notdir $(wildcard scenes/*.lua))); do \
		$(BUILD)/mpmrt tools/time_demo.lua --out $(BUILD) -- $$demo || exit; done

# Without a GPU this takes days.
gallery: all
	$(BUILD)/mpmrt tools/gallery.lua | \
		xargs -L 1 $(BUILD)/mpmrt tools/gallery.lua quality=high --headless --out $(BUILD)/gallery
	mogrify -path docs/gallery -format jpg -quality 86 -strip $(BUILD)/gallery/*.png

reference: $(BUILD)/tables.so
	$(LUA) tools/reference.lua > docs/reference.md

lint: all
	@tools/lint $(C_OPTIONS)

format:
	@clang-format -i $(C_FILES) $(SHADERS)

deps:
	@tools/deps build test

clean:
	rm -rf $(BUILD)

# Installs what is missing before anything is built.
packages:
	@tools/deps build $(MAKECMDGOALS)

$(BUILD)/mpmrt: $(PROGRAM) $(BINDING) $(CORE)
	@echo LINK $@
	@$(CC) $(LDFLAGS) -o $@ $^ $(CORE_LIBS) $(shell pkg-config --libs $(LUA) libedit)

$(BUILD)/libmpmrt.so $(BUILD)/libmpmrt.a: $(CORE)
$(BUILD)/libmpmrt.so: private LINK_SHARED += -Wl,--no-undefined
$(BUILD)/libmpmrt-lua.so $(BUILD)/libmpmrt-lua.a: $(BINDING) $(CORE)

# Lua's own functions are left for the host to bring, as a module's must be.
$(BUILD)/lib%.so:
	@echo LINK $@
	@$(LINK_SHARED) -Wl,-soname,$(@F).$(ABI) $(CORE_LIBS)
	@ln -sf $(@F) $@.$(ABI)

$(BUILD)/mpmrt.so: $(BUILD)/libmpmrt-lua.so
	@install $< $@

# One object, so that only the API's names can clash with a host's.
$(BUILD)/lib%.a:
	@echo LINK $@
	@$(LD) -r --force-group-allocation -o $(@:.a=.o) $^
	@objcopy -w -G 'mpmrt_*' -G 'luaopen_*' $(@:.a=.o)
	@$(AR) rcs $@ $(@:.a=.o)

# Only a sweep under mpirun loads it, so nothing else needs MPI.
$(BUILD)/mpmrt-mpi.so: $(RANKS)
	@echo LINK $@
	@$(LINK_SHARED) $(shell pkg-config --libs ompi-c)

# A Lua module through which specs see inside the core.
$(BUILD)/probe.so: $(BUILD)/tests/support/probe.o $(BINDING) $(CORE)
	@$(LINK_SHARED) $(CORE_LIBS)

$(BUILD)/tables.so: $(BUILD)/tests/support/tables.o $(BINDING) $(CORE)
	@$(LINK_SHARED) $(CORE_LIBS) -Wl,--wrap=params_create,--wrap=params_pick

$(BUILD)/hosts/%: $(BUILD)/tests/c/%.o $(BUILD)/tests/support/scene.o $(BUILD)/libmpmrt.a
	@mkdir -p $(@D)
	@$(CC) $(LDFLAGS) -o $@ $^ $(CORE_LIBS) -lOpenGL $(WRAPS)

$(BUILD)/hosts/failures: WRAPS := $(foreach name,malloc calloc realloc strdup,-Wl,--wrap=$(name))

$(BUILD)/%.o: %.c $(BUILD)/glad/src/gl.c
	@mkdir -p $(@D)
	@echo CC $<
	@$(COMPILE) -c -o $@ $<

# The C compiler's driver builds the C++ files too.
EXCEPTIONS := -fno-exceptions
$(BUILD)/runtime/io/meshes/draco.o: EXCEPTIONS :=
$(BUILD)/%.o: %.cpp | packages
	@mkdir -p $(@D)
	@echo CC $<
	@$(filter-out -std=c11,$(COMPILE)) $(EXCEPTIONS) -c -o $@ $<

$(BUILD)/shaders.o $(BUILD)/scripts.o $(BUILD)/font.o: %.o: %.c
	@$(COMPILE) -c -o $@ $<

$(BUILD)/glad.o: $(BUILD)/glad/src/gl.c
	@$(COMPILE) -w -c -o $@ $<

GL_EXTENSIONS = GL_ATI_meminfo,GL_NVX_gpu_memory_info,GL_NV_gpu_shader5,GL_NV_shader_buffer_load,GL_NV_shader_buffer_store
$(BUILD)/glad/src/gl.c: Makefile | packages
	/usr/bin/python3 -m glad --quiet --reproducible --api gl:core=4.3 \
		--extensions $(GL_EXTENSIONS) --out-path $(BUILD)/glad c --mx

# The folders are prerequisites too, so that a file that is deleted leaves the program.
$(BUILD)/shaders.c: tools/embed.lua $(SHADERS) $(sort $(dir $(SHADERS))) | packages
	@mkdir -p $(@D)
	@$(LUA) $< embedded_shaders shaders/ $(SHADERS) > $@

$(BUILD)/scripts.c: tools/embed.lua $(MODULES) $(SCENES) $(sort $(dir $(MODULES) $(SCENES))) | packages
	@mkdir -p $(@D)
	@$(LUA) $< embedded_scripts $(SCENES) lua/ $(MODULES) $(dir $(ARGPARSE)) $(ARGPARSE) > $@

$(BUILD)/font.c: | packages
	@mkdir -p $(@D)
	@{ echo 'const unsigned char font_bytes[] = {' && od -An -v -tu1 $(FONT) | sed 's/[0-9]\+/&,/g' && \
		echo '}; const int font_size = sizeof font_bytes;'; } > $@

include make/install.mk make/harden.mk make/windows.mk
-include $(patsubst %,$(BUILD)/%.d,$(basename $(filter-out %.h,$(C_FILES))))
