# make install | uninstall, with PREFIX and DESTDIR; make dist | package

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
LUADIR ?= $(LIBDIR)/lua/5.4

# Each line calls $(1) with a mode, a folder and the files that go there. The program finds its MPI
# module relative to its own path, so that module does not follow LIBDIR.
define installed
	$(call $(1),755,$(PREFIX)/bin,$(BUILD)/mpmrt)
	$(call $(1),755,$(PREFIX)/lib/mpmrt,$(2))
	$(call $(1),755,$(LUADIR),$(BUILD)/mpmrt.so)
	$(call $(1),644,$(LIBDIR),$(BUILD)/libmpmrt.a $(BUILD)/libmpmrt-lua.a)
	$(call $(1),644,$(PREFIX)/include,$(wildcard runtime/mpmrt*.h))
	$(call $(1),644,$(PREFIX)/share/man/man1,packaging/mpmrt.1)
	$(call $(1),644,$(PREFIX)/share/mpmrt/meta,$(wildcard lua/meta/*.lua))
	$(call $(1),644,$(PREFIX)/share/doc/mpmrt/docs/gallery,$(wildcard docs/gallery/*))
	$(call $(1),644,$(PREFIX)/share/doc/mpmrt/docs,$(wildcard docs/*.md))
	$(call $(1),644,$(PREFIX)/share/doc/mpmrt/examples,$(wildcard examples/*.*))
	$(call $(1),644,$(PREFIX)/share/doc/mpmrt,README.md LICENSE)
endef
put = $(if $(3),install -D -m $(1) -t "$(DESTDIR)$(2)" $(3))
take = rm -f $(foreach file,$(notdir $(3)),"$(DESTDIR)$(2)/$(file)")

# A prefix other than /usr needs an rpath, since the loader may not search it.
RPATH_OPTION := -Wl,-rpath,$${libdir}
describe = sed -e 's|@NAME@|$(1)|; s|@REQUIRES@|$(2)|; s|@VERSION@|$(VERSION)|' \
	-e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@PRIVATE@|$(CORE_LIBS)|' \
	-e 's|@RPATH@|$(if $(filter /usr,$(PREFIX)),,$(RPATH_OPTION))|' packaging/mpmrt.pc.in \
	> "$(DESTDIR)$(LIBDIR)/pkgconfig/$(1).pc"

.PHONY: install uninstall dist package

install: all $(BUILD)/libmpmrt.a $(BUILD)/libmpmrt-lua.a
	@case "$(PREFIX)" in /*) ;; *) echo "PREFIX must be an absolute path" >&2; exit 1;; esac
	@$(call installed,put,$(wildcard $(BUILD)/mpmrt-mpi.so))
	@install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	@for name in libmpmrt libmpmrt-lua; do \
		install $(BUILD)/$$name.so "$(DESTDIR)$(LIBDIR)/$$name.so.$(ABI)" && \
		ln -sf $$name.so.$(ABI) "$(DESTDIR)$(LIBDIR)/$$name.so" || exit; done
	@$(call describe,mpmrt)
	@$(call describe,mpmrt-lua,$(LUA))
	@echo "Installed in $(DESTDIR)$(PREFIX)$(if $(MPI),,, without MPI)"

uninstall:
	@$(call installed,take,mpmrt-mpi.so)
	@$(call take,,$(LIBDIR),$(foreach name,libmpmrt libmpmrt-lua,$(name).so $(name).so.$(ABI)))
	@$(call take,,$(LIBDIR)/pkgconfig,mpmrt.pc mpmrt-lua.pc)
	@for own in lib/mpmrt share/mpmrt share/doc/mpmrt; do \
		[ ! -d "$(DESTDIR)$(PREFIX)/$$own" ] || find "$(DESTDIR)$(PREFIX)/$$own" -type d -empty -delete; done

dist:
	@mkdir -p $(BUILD)
	@git diff --quiet HEAD || echo "warning: the archive lacks what has not been committed" >&2
	git archive --prefix mpmrt-$(VERSION)/ -o $(BUILD)/mpmrt-$(VERSION).tar.gz HEAD

# dpkg-shlibdeps finds the packages of the libraries that are linked. It must run beside a file
# debian/control. Only a sweep under mpirun loads the MPI module, so its libraries are suggested.
STAGE := $(abspath $(BUILD))/package/debian/mpmrt
libraries_of = $$(cd $(STAGE)/../.. && dpkg-shlibdeps -O --warnings=0 $(1) | cut -d= -f2-)

package: all $(BUILD)/libmpmrt.a $(BUILD)/libmpmrt-lua.a $(BUILD)/mpmrt-mpi.so
	@rm -rf $(STAGE)
	@$(MAKE) --no-print-directory install DESTDIR=$(STAGE) PREFIX=/usr
	@mkdir $(STAGE)/DEBIAN && touch $(STAGE)/../control
	@cd $(STAGE)/usr && mv share/doc/mpmrt/LICENSE share/doc/mpmrt/copyright && gzip -9n share/man/man1/* && \
		strip --strip-unneeded bin/* lib/*.so.$(ABI) lib/*/*.so lib/lua/5.4/* && strip --strip-debug lib/*.a
	@echo 'activate-noawait ldconfig' > $(STAGE)/DEBIAN/triggers
	@sed -e "s/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$$(dpkg --print-architecture)/" \
		-e "s/@SIZE@/$$(du -sk $(STAGE)/usr | cut -f1)/; s/@DEPENDS@/$(call libraries_of,$(STAGE)/usr/bin/mpmrt)/" \
		-e "s/@SUGGESTS@/$(call libraries_of,$(STAGE)/usr/lib/mpmrt/mpmrt-mpi.so)/" \
		packaging/control.in > $(STAGE)/DEBIAN/control
	@dpkg-deb --root-owner-group --build $(STAGE) $(BUILD)
