# make windows | portability. MinGW builds the first here, and Wine can run it.

WINDOWS := $(BUILD)/windows
MINGW := x86_64-w64-mingw32
MINGW_CC := $(MINGW)-gcc-posix
BUILT := $(WINDOWS)/libraries
FETCHED := $(WINDOWS)/sources
SOURCE_PACKAGES := lua5.4 glfw3 libpng1.6 libzip xxhash imgui jansson draco lua-filesystem lua-term
# busted and what it needs, which are plain Lua, and the other packages whose files the zip holds.
BUSTED_FILES := busted busted.lua cliargs cliargs.lua dkjson.lua luassert mediator.lua pl say term
OTHER_PACKAGES := lua-busted lua-cliargs lua-dkjson lua-luassert lua-mediator lua-penlight lua-say lua-argparse \
	libcglm-dev libstb-dev fonts-dejavu-core libz-mingw-w64-dev mingw-w64-common

# MinGW's isnan and isfinite warn of a conversion that they do not make.
MINGW_OPTIONS = $(COMMON_OPTIONS) -Wno-float-conversion -D_USE_MATH_DEFINES -DZIP_STATIC $(addprefix -isystem ,$(BUILT)/include $(FETCHED)/lua5.4/src \
	$(FETCHED)/imgui $(FETCHED)/xxhash $(FETCHED)/draco/src)
MINGW_COMPILE = $(MINGW_CC) $(MINGW_OPTIONS) -O2 -MMD -MP
MINGW_LINK = $(MINGW_CC) -s -static -o $@ $^ -L$(BUILT)/lib -lglfw3 -lpng16 -ljansson -ldraco -lxxhash -lzip -lz \
	-limgui -lstb $(BUILT)/lib/liblua54.dll.a -lstdc++ -lopengl32 -lgdi32 -limm32

# The objects of Linux's build, as those of Windows.
for_windows = $(patsubst $(BUILD)/%,$(WINDOWS)/%,$(subst /posix/,/windows/,$(subst /egl.,/wgl.,$(1))))
WINDOWS_CORE := $(call for_windows,$(CORE) $(BUILD)/runtime/os/windows/win32.o)
WINDOWS_BINDING := $(call for_windows,$(BINDING))

.PHONY: windows portability

windows: $(BUILD)/mpmrt-windows.zip

portability: all windows $(WINDOWS)/probe.dll
	@SPECS="$(SPECS)" tools/portability/run $(BUILD)

$(BUILD)/mpmrt-windows.zip: $(addprefix $(WINDOWS)/,mpmrt.exe libmpmrt.dll mpmrt.dll libmpmrt.def) README.md \
		$(wildcard docs/*.md examples/*.* packaging/windows/*.lua)
	@rm -rf $@ $(ZIPPED)
	@install -D -t $(ZIPPED) $(wordlist 1,3,$^) $(BUILT)/bin/lua54.*
	@install -D -m 644 -t $(ZIPPED)/lib $(WINDOWS)/libmpmrt.def $(WINDOWS)/*mpmrt.dll.a $(BUILT)/lib/liblua54.dll.a
	@install -D -m 644 -t $(ZIPPED)/include runtime/mpmrt*.h $(addprefix $(FETCHED)/lua5.4/src/,lua.h luaconf.h lualib.h lauxlib.h)
	@install -D -m 644 -t $(ZIPPED)/lua packaging/windows/system.lua
	@cp -rL $(addprefix $(dir $(ARGPARSE)),$(BUSTED_FILES)) $(ZIPPED)/lua
	@cp -r $(BUILT)/lua/* README.md LICENSE docs examples scenes lua/meta $(ZIPPED)
	@for name in $(SOURCE_PACKAGES); do install -D -m 644 $(FETCHED)/$$name/debian/copyright $(ZIPPED)/licences/$$name.txt; done
	@for name in $(OTHER_PACKAGES); do install -m 644 /usr/share/doc/$$name/copyright $(ZIPPED)/licences/$$name.txt; done
	@cd $(dir $(ZIPPED)) && zip -q -r $(abspath $@) mpmrt
	@echo wrote $@
$(BUILD)/mpmrt-windows.zip: ZIPPED := $(WINDOWS)/zip/mpmrt

# The stack is as large as on Linux.
$(WINDOWS)/mpmrt.exe: $(call for_windows,$(PROGRAM)) $(WINDOWS)/resources.o $(WINDOWS)/packaging/windows/prefer_gpu.o \
		$(WINDOWS_BINDING) $(WINDOWS_CORE)
	@echo LINK $@
	@$(MINGW_LINK) -Wl,--stack,8388608

$(WINDOWS)/libmpmrt.dll: $(WINDOWS)/libmpmrt.def $(WINDOWS_CORE)
$(WINDOWS)/mpmrt.dll: $(WINDOWS)/mpmrt.def $(WINDOWS_BINDING) $(WINDOWS_CORE)
$(WINDOWS)/probe.dll: $(WINDOWS)/tests/support/probe.o $(WINDOWS_BINDING) $(WINDOWS_CORE)
$(WINDOWS)/%.dll:
	@echo LINK $@
	@$(MINGW_LINK) -shared -Wl,--out-implib,$@.a

# A DLL exports what its headers declare.
$(WINDOWS)/libmpmrt.def: runtime/mpmrt.h runtime/mpmrt_ui.h
$(WINDOWS)/mpmrt.def: $(wildcard runtime/mpmrt*.h)
$(WINDOWS)/%.def:
	@mkdir -p $(@D)
	@{ echo LIBRARY $*.dll; echo EXPORTS; sed -n 's/^MPMRT_API[^(]*[ *]\([a-z_0-9]*\)(.*/\1/p' $^; } > $@

$(WINDOWS)/resources.o: packaging/windows/mpmrt.manifest | packages
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | $(MINGW)-windres -o $@

$(BUILT)/done: make/windows_libraries.mk $(WINDOWS)/resources.o | packages
	@tools/fetch_sources $(FETCHED) $(SOURCE_PACKAGES)
	@$(MAKE) -f $< WINDOWS=$(WINDOWS) MINGW=$(MINGW) MINGW_CC=$(MINGW_CC)
	@touch $@

$(WINDOWS)/%.o: %.c $(BUILD)/glad/src/gl.c | $(BUILT)/done
	@mkdir -p $(@D)
	@echo MINGW $<
	@$(MINGW_COMPILE) -c -o $@ $<

$(WINDOWS)/runtime/io/meshes/draco.o: EXCEPTIONS :=
$(WINDOWS)/%.o: %.cpp | $(BUILT)/done
	@mkdir -p $(@D)
	@echo MINGW $<
	@$(filter-out -std=c11,$(MINGW_COMPILE)) $(EXCEPTIONS) -c -o $@ $<

$(WINDOWS)/glad.o: $(BUILD)/glad/src/gl.c
$(addprefix $(WINDOWS)/,shaders.o scripts.o font.o): $(WINDOWS)/%.o: $(BUILD)/%.c
$(addprefix $(WINDOWS)/,shaders.o scripts.o font.o glad.o): | packages
	@mkdir -p $(@D)
	@$(MINGW_COMPILE) -w -c -o $@ $(filter %.c,$^)

-include $(wildcard $(patsubst %.o,%.d,$(call for_windows,$(CORE) $(BINDING) $(PROGRAM))))
