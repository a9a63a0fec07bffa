# make [all] | run | test | validate | bench | gallery | lint | format | deps | clean

CFLAGS ?= -O2 -g
LUA := lua5.4
LIBRARIES := glfw3 egl libpng assimp libxxhash libzip imgui
ARGPARSE := /usr/share/lua/5.4/argparse.lua
FONT := /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers
# No fused multiply-add, so that the host's arithmetic is the same on every machine.
C_OPTIONS = -std=c11 -D_DEFAULT_SOURCE -DGLFW_INCLUDE_NONE -Iruntime -isystem build/glad/include \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) cglm $(LUA) libedit)) \
	-ffp-contract=off -DFONT_FILE='"$(FONT)"' $(WARNINGS)
COMPILE = $(CC) $(C_OPTIONS) -fPIC -fvisibility=hidden -MMD -MP $(CPPFLAGS) $(CFLAGS)
CORE_LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lstdc++ -lm

find = $(sort $(shell find $(1) -name '$(2)'))
SOURCES := $(call find,runtime,*.c)
SHADERS := $(call find,shaders,*.glsl) $(call find,shaders,*.comp)
MODULES := $(call find,lua/mpmrt,*.lua)
SCENES := $(call find,scenes,*.lua)
C_FILES := $(call find,runtime tests,*.[ch]) runtime/view/ui.cpp

objects = $(patsubst %.c,build/%.o,$(1))
PROGRAM := $(call objects,runtime/main.c $(addprefix runtime/bind/,interpreter.c editor.c process.c))
BINDING := $(filter-out $(PROGRAM),$(call objects,$(filter runtime/bind/%,$(SOURCES)))) build/scripts.o
CORE := $(filter-out $(PROGRAM) $(BINDING),$(call objects,$(SOURCES))) build/shaders.o build/glad.o \
	build/runtime/view/ui.o
HOSTS := $(patsubst tests/c/%.c,build/hosts/%,$(wildcard tests/c/*.c))
SPEC_FOLDERS := $(sort $(foreach spec,$(call find,tests,*_spec.lua),tests/$(word 2,$(subst /, ,$(spec)))))
# These start first, so that the cores end together.
LONG_SPECS := $(addprefix tests/,contact cli liquids heat fields solvers shapes files materials sim)
SPECS := $(LONG_SPECS) $(filter-out $(LONG_SPECS),$(SPEC_FOLDERS))
LIQUID_CASES := $(patsubst %,scenes/validation/%.lua,martin_moyce still_tank slosh archimedes \
	hydrostatic collider_tank shaken_shell drop heated_bar)
CASES := $(wildcard scenes/validation/*.lua) \
	$(foreach solver,sph pbf incompressible,$(addsuffix :$(solver),$(LIQUID_CASES)))

.PHONY: all run test validate bench gallery lint format deps clean packages
.DELETE_ON_ERROR:
MAKEFLAGS += -j$(shell nproc)

all: build/mpmrt build/libmpmrt.so build/mpmrt.so

run: all
	@if build/mpmrt info | grep -q '^display *true'; \
	then build/mpmrt dam_break; else build/mpmrt dam_break --export png --out out; fi

test: all $(HOSTS) build/probe.so
	@tools/test $(SPECS)

validate: all
	@tools/validate $(CASES)

bench: all
	build/mpmrt bench/block
	build/mpmrt bench/models
	build/mpmrt bench/liquids
	build/mpmrt bench/script
	build/mpmrt bench/mesh
	build/mpmrt bench/output --out build
	for scene in bonfire dust_in_wind ferrofluid flag hammock iron_filings jet_on_jelly; do \
		build/mpmrt tools/time_frames.lua --out build -- $$scene || exit; done

# Without a GPU this takes days.
gallery: all
	build/mpmrt tools/gallery.lua | \
		xargs -L 1 build/mpmrt tools/gallery.lua quality=high --headless --out build/gallery
	mogrify -path docs/gallery -format jpg -quality 86 -strip build/gallery/*.png

lint: all
	@tools/lint $(C_OPTIONS)

format:
	clang-format -i $(C_FILES) $(SHADERS)

deps:
	@tools/deps build test

clean:
	rm -rf build

# Installs what is missing before anything is built.
packages:
	@tools/deps build $(filter test lint,$(MAKECMDGOALS:validate=test))

build/mpmrt: $(PROGRAM) $(BINDING) $(CORE)
	@echo LINK $@
	@$(CC) $(LDFLAGS) -o $@ $^ $(CORE_LIBS) $(shell pkg-config --libs $(LUA) libedit)

# Graphics drivers do not survive being unloaded, hence nodelete.
build/libmpmrt.so: $(CORE)
	@echo LINK $@
	@$(CC) $(LDFLAGS) -shared -Wl,--exclude-libs,ALL,-z,nodelete,--no-undefined -o $@ $^ $(CORE_LIBS)

build/mpmrt.so: $(BINDING) $(CORE)
	@echo LINK $@
	@$(CC) $(LDFLAGS) -shared -Wl,--exclude-libs,ALL,-z,nodelete -o $@ $^ $(CORE_LIBS)

# A Lua module through which specs see inside the core.
build/probe.so: build/tests/support/probe.o $(BINDING) $(CORE)
	@$(CC) $(LDFLAGS) -shared -Wl,--exclude-libs,ALL,-z,nodelete -o $@ $^ $(CORE_LIBS)

build/hosts/%: tests/c/%.c build/libmpmrt.so
	@mkdir -p $(@D)
	@$(COMPILE) -o $@ $< -Lbuild -lmpmrt -lm -Wl,-rpath,'$$ORIGIN/..'

build/%.o: %.c build/glad/src/gl.c
	@mkdir -p $(@D)
	@echo CC $<
	@$(COMPILE) -c -o $@ $<

# The C compiler's driver builds the one C++ file too.
build/%.o: %.cpp | packages
	@mkdir -p $(@D)
	@echo CC $<
	@$(filter-out -std=c11,$(COMPILE)) -fno-exceptions -c -o $@ $<

build/shaders.o build/scripts.o: %.o: %.c
	@$(COMPILE) -c -o $@ $<

build/glad.o: build/glad/src/gl.c
	@$(COMPILE) -w -c -o $@ $<

build/glad/src/gl.c: | packages
	/usr/bin/python3 -m glad --quiet --reproducible --api gl:core=4.3 \
		--extensions GL_NVX_gpu_memory_info --out-path build/glad c --mx

# The folders are prerequisites too, so that a file that is deleted leaves the program.
build/shaders.c: tools/embed.lua $(SHADERS) $(sort $(dir $(SHADERS))) | packages
	@mkdir -p $(@D)
	@$(LUA) $< embedded_shaders shaders/ $(SHADERS) > $@

build/scripts.c: tools/embed.lua $(MODULES) $(SCENES) $(sort $(dir $(MODULES) $(SCENES))) | packages
	@mkdir -p $(@D)
	@$(LUA) $< embedded_scripts $(SCENES) lua/ $(MODULES) $(dir $(ARGPARSE)) $(ARGPARSE) > $@

-include $(patsubst %.o,%.d,$(PROGRAM) $(BINDING) $(CORE) build/tests/support/probe.o)
