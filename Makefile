BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES := glib-2.0 gio-2.0 cairo pixman-1 pangocairo libavcodec libavformat libavutil libswscale x264 libpng zlib jansson libarchive

# Recursive on purpose: pkg-config runs only when a recipe needs it.
PACKAGE_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
PACKAGE_LIBS = $(shell pkg-config --libs $(PACKAGES)) -lm -pthread
ALL_CFLAGS = -std=c11 -D_DEFAULT_SOURCE -fno-math-errno -Wall -Wextra -Wshadow -pthread -I. $(PACKAGE_CFLAGS) $(CFLAGS)

SOURCES := $(sort $(shell find base demo map analysis render cli -name '*.c' ! -path cli/main.c))
TEST_SOURCES := $(sort $(shell find tests -name '*.c' ! -path 'tests/fuzz/*'))
EMBEDDED_FOLDERS := $(wildcard overviews render/review/page)
EMBEDDED := $(sort $(filter-out %.md,$(wildcard $(EMBEDDED_FOLDERS:=/*.*))))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)

.PHONY: all test clean
all: $(BUILD)/demradar

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/embedded_files.o: scripts/embed base/embedded.h $(EMBEDDED) $(EMBEDDED_FOLDERS)
	@mkdir -p $(@D)
	@scripts/embed $(EMBEDDED) >$(@:.o=.c)
	@$(CC) $(ALL_CFLAGS) -c $(@:.o=.c) -o $@

$(BUILD)/libdemradar.a: $(OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/demradar: $(BUILD)/cli/main.o $(BUILD)/libdemradar.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PACKAGE_LIBS) -o $@

$(BUILD)/run-tests: $(TEST_OBJECTS) $(BUILD)/libdemradar.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PACKAGE_LIBS) -lcriterion -o $@

test: $(BUILD)/run-tests $(BUILD)/demradar
	@TMPDIR=$$(mktemp -d) && export TMPDIR && trap 'rm -rf "$$TMPDIR"' EXIT && \
	    DEMRADAR=$(BUILD)/demradar $(BUILD)/run-tests $(TEST_FLAGS)

tidy:
	@clang-tidy --quiet $(or $(FILES),$(SOURCES) $(TEST_SOURCES)) -- $(ALL_CFLAGS)

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(TEST_OBJECTS:.o=.d) $(BUILD)/cli/main.d
