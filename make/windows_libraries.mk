# Builds the libraries that mpmrt needs on Windows, from Debian's sources in $(WINDOWS)/sources, into
# $(WINDOWS)/libraries. make/windows.mk runs it once those sources are there.

FROM := $(WINDOWS)/sources
TO := $(abspath $(WINDOWS)/libraries)
OPTIONS := -O2 -w -ffp-contract=off -ffunction-sections -fdata-sections

objects = $(patsubst $(FROM)/%,$(TO)/objects/%.o,$(1))
LUA_FILES := $(filter-out %/lua.c %/luac.c,$(wildcard $(FROM)/lua5.4/src/*.c))
IMGUI_FILES := $(filter-out %_demo.cpp,$(wildcard $(FROM)/imgui/*.cpp)) \
	$(FROM)/imgui/backends/imgui_impl_opengl3.cpp
# Only what decodes.
DRACO_FILES := $(shell find $(addprefix $(FROM)/draco/src/draco/,attributes compression core mesh metadata point_cloud) \
	-name '*.cc' ! -name '*test*' ! -name '*encod*')

.PHONY: all
.DELETE_ON_ERROR:
all: $(addprefix $(TO)/,lib/libdraco.a lib/libimgui.a lib/libxxhash.a lib/libstb.a glfw3.done libpng1.6.done \
	libzip.done jansson.done bin/lua54.dll bin/lua54.exe lua/lfs.dll lua/term/core.dll headers.done)

$(TO)/lib/libdraco.a: $(call objects,$(DRACO_FILES))
$(TO)/lib/libimgui.a: $(call objects,$(IMGUI_FILES))
$(TO)/lib/libxxhash.a: $(call objects,$(FROM)/xxhash/xxhash.c)
$(TO)/lib/libstb.a: $(TO)/objects/stb_truetype.o
$(TO)/lib/lib%.a:
	@mkdir -p $(@D)
	@$(MINGW)-ar rcs $@ $^

# Lua is a DLL, so that modules in C can share it with the program.
$(call objects,$(LUA_FILES)): OPTIONS += -DLUA_BUILD_AS_DLL
$(TO)/bin/lua54.dll: $(call objects,$(LUA_FILES))
	@mkdir -p $(@D) $(TO)/lib
	@$(MINGW_CC) -s -static -shared -o $@ $^ -Wl,--out-implib,$(TO)/lib/liblua54.dll.a

$(TO)/bin/lua54.exe: $(FROM)/lua5.4/src/lua.c $(WINDOWS)/resources.o $(TO)/bin/lua54.dll
	@$(MINGW_CC) $(OPTIONS) -s -o $@ $^

# busted needs these two modules.
$(TO)/lua/lfs.dll: $(FROM)/lua-filesystem/src/lfs.c $(TO)/bin/lua54.dll
$(TO)/lua/term/core.dll: $(FROM)/lua-term/core.c $(TO)/bin/lua54.dll
$(TO)/lua/%.dll:
	@mkdir -p $(@D)
	@$(MINGW_CC) $(OPTIONS) -I$(FROM)/lua5.4/src -s -shared -o $@ $^

$(TO)/glfw3.done: CHOICES := $(foreach part,EXAMPLES TESTS DOCS,-DGLFW_BUILD_$(part)=OFF)
$(TO)/libpng1.6.done: CHOICES := $(foreach part,SHARED TESTS EXECUTABLES TOOLS,-DPNG_$(part)=OFF)
$(TO)/jansson.done: CHOICES := -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
$(TO)/libzip.done: CHOICES := $(foreach part,TOOLS REGRESS EXAMPLES DOC OSSFUZZ,-DBUILD_$(part)=OFF) \
	$(foreach part,BZIP2 LZMA ZSTD GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO,-DENABLE_$(part)=OFF)
$(TO)/%.done:
	@echo CMAKE $*
	@mkdir -p $(TO)/objects
	@{ cmake -S $(FROM)/$* -B $(TO)/objects/$* $(CHOICES) -DBUILD_SHARED_LIBS=OFF -DCMAKE_SYSTEM_NAME=Windows \
		-DCMAKE_C_COMPILER=$(MINGW_CC) -DCMAKE_RC_COMPILER=$(MINGW)-windres -DCMAKE_C_FLAGS='$(OPTIONS)' \
		-DCMAKE_FIND_ROOT_PATH=/usr/$(MINGW) -DCMAKE_INSTALL_PREFIX=$(TO) -DCMAKE_POLICY_VERSION_MINIMUM=3.5 && \
		MAKEFLAGS= cmake --build $(TO)/objects/$* --target install; } > $@.log 2>&1 || { cat $@.log; false; }
	@touch $@

$(TO)/objects/stb_truetype.o: $(TO)/headers.done
	@mkdir -p $(@D)
	@$(MINGW_CC) $(OPTIONS) -DSTB_TRUETYPE_IMPLEMENTATION -x c -c -o $@ $(TO)/include/stb/stb_truetype.h

# cglm and stb are only headers. Debian's Draco has a transcoder too, which needs further libraries.
$(TO)/headers.done:
	@mkdir -p $(TO)/include/draco
	@cp -r /usr/include/cglm /usr/include/stb $(TO)/include
	@grep -v TRANSCODER /usr/include/draco/draco_features.h > $(TO)/include/draco/draco_features.h
	@touch $@

$(TO)/objects/%.o: $(FROM)/% | $(TO)/headers.done
	@mkdir -p $(@D)
	@echo MINGW $*
	@$(MINGW_CC) $(OPTIONS) -I$(TO)/include -I$(FROM)/draco/src -I$(FROM)/imgui -c -o $@ $<
