# The Windows zip: docs/windows.md. `windows` runs make again, with the cross tools and PLATFORM=windows.
WINDOWS_HOST := x86_64-w64-mingw32
VERSION = $(shell sed -n 's/.*DEMRADAR_VERSION "\(.*\)"/\1/p' cli/version.h)

.PHONY: windows test-windows

windows: | $(AFTER_DEPS)
	@scripts/windows/libraries
	@$(MAKE) --no-print-directory $(BUILD)/windows/demradar.exe PLATFORM=windows BUILD=$(BUILD)/windows \
	    CC=$(WINDOWS_HOST)-gcc-posix AR=$(WINDOWS_HOST)-ar WINDOWS_LIBRARIES="$$(scripts/windows/libraries --folder)"
	@scripts/windows/package $(BUILD)/windows/demradar.exe $(BUILD)/demradar-$(VERSION)-windows

test-windows: windows $(PROGRAM)
	@scripts/windows/test.py $(BUILD)/demradar-$(VERSION)-windows.zip $(PROGRAM) $(TEST_FLAGS)

ifeq ($(PLATFORM),windows)
override PKG_CONFIG := PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(WINDOWS_LIBRARIES)/lib/pkgconfig pkg-config --static
# gcc spills AVX registers with aligned moves, though Windows aligns the stack to only 16 bytes.
ALL_CFLAGS += -D_USE_MATH_DEFINES -D__USE_MINGW_ANSI_STDIO -Wa,-muse-unaligned-vector-move
# Threads get as much stack as on Linux, and not Windows' 2 MiB.
override LDFLAGS += -static -Wl,--stack,8388608
# With its sections at whole pages, Wine maps the program and need not read all of it.
override LDFLAGS += -Wl,--file-alignment,4096
# cairo's and libmicrohttpd's .pc files leave these out.
PACKAGE_LIBS += -lssp -lws2_32
COMMA := ,

$(OBJECTS) $(BUILD)/cli/main.o: $(WINDOWS_LIBRARIES)/done/all

$(BUILD)/resources.o: $(addprefix scripts/windows/demradar.,rc ico manifest) cli/version.h
	@mkdir -p $(@D)
	@$(WINDOWS_HOST)-windres -I. --preprocessor=$(CC) $(addprefix --preprocessor-arg=,-E -xc -DRC_INVOKED) \
	    -DVERSION_NUMBERS=$(subst .,$(COMMA),$(firstword $(subst -, ,$(VERSION)))) $< $@

$(BUILD)/demradar.exe: $(BUILD)/cli/main.o $(BUILD)/resources.o $(BUILD)/libdemradar.a
	@$(LINK)
endif
