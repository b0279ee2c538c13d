# The tests, the benchmark, the demo and the linters. The top Makefile runs this one from the
# repository's root. Sources are found by wildcard, so a new file needs no entry here.
#
#   PG_CONFIG=path   which PostgreSQL to use
#   TESTS="a b"      run only test_a.c, test_b.c, sql/a.sql and sql/b.sql
#   BENCH="..."      the benchmark's arguments
#   FUZZ_SECONDS=n   fuzz each decoder for this long, not just briefly
#   CPUS="a b"       the platforms of test-cpus and test-bits
#   NEW_PG_CONFIG=p  the PostgreSQL to which test-upgrade goes from that of PG_CONFIG
#   COPT=flags       extra compiler flags, for the extension too
#   BUILD=directory  where the programs and pg_regress's results go

PG_CONFIG ?= pg_config
BUILD = build
export PG_CONFIG COPT

ifeq ($(origin CC),default)
CC = gcc
endif

WITH_SERVER = test/scripts/with-server
RUN_EACH = test/scripts/run-each

# pg_config may be missing until "packages" has run, so only recipes may expand these.
LIBPQ_CPPFLAGS = -isystem $(shell $(PG_CONFIG) --includedir)
LIBPQ_LIBS = $(foreach dir,$(shell $(PG_CONFIG) --libdir),-L$(dir) -Wl,-rpath,$(dir)) -lpq
SERVER_FLAGS = -isystem $(shell $(PG_CONFIG) --includedir-server) -idirafter src/port \
	-fno-strict-aliasing -fwrapv

# Callbacks, PostgreSQL's and ours, need not use all their parameters.
BASE_FLAGS = -Isrc -Itest -D_GNU_SOURCE -ffp-contract=off -Wall -Wextra -Wno-unused-parameter
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
ASSERTIONS = -DUSE_ASSERT_CHECKING
TEST_LIBS = -lcmocka -lmpfr -lgmp -lm

.PHONY: test test-unit test-regress test-cluster test-demo fuzz bench demo lint packages
.PHONY: test-cpus test-bits test-update test-upgrade test-package check-citus check-timescaledb
.DELETE_ON_ERROR:

# The cluster tests take as long as the other two suites, so they run beside them.
test: | packages
	@$(MAKE) -f test/Makefile --no-print-directory --old-file=packages --jobs=2 \
		--output-sync=target test-cluster test-regress test-unit

packages:
	@test/scripts/install-packages $(MAKECMDGOALS)

# Programs. Each object is compiled once with sanitizers, once without, or both.

SOURCES = $(wildcard src/*.c src/*/*.c src/*/*/*.c)
CORE = $(filter src/core/%,$(SOURCES))
CORE_HELPERS = $(wildcard test/common/*.c test/common/core/*.c)
SERVER_HELPERS = $(wildcard test/common/*.c test/common/server/*.c)
mains = $(sort $(wildcard test/$(1)/test_*.c))
support = $(filter-out $(call mains,$(1)),$(wildcard test/$(1)/*.c))
sanitized = $(patsubst %.c,$(BUILD)/sanitized/%.o,$(1))
optimized = $(patsubst %.c,$(BUILD)/optimized/%.o,$(1))

UNIT_PROGRAMS = $(patsubst test/%.c,$(BUILD)/%,$(call mains,unit))
CLUSTER_PROGRAMS = $(patsubst test/%.c,$(BUILD)/%,$(call mains,cluster))
CHECK_PROGRAMS = $(BUILD)/citus/test_citus $(BUILD)/timescaledb/test_timescaledb

define compile
@mkdir -p $(@D)
@echo "CC $<"
@$(CC) $(BASE_FLAGS) -g -O2 $(1) $(COPT) -MMD -MP -c -o $@ $<
endef

define link
@mkdir -p $(@D)
@$(CC) $(COPT) -o $@ $^ $(1) $(TEST_LIBS)
endef

$(BUILD)/sanitized/%.o: %.c | packages
	$(call compile,$(SANITIZE) $(ASSERTIONS))

$(BUILD)/optimized/%.o: %.c | packages
	$(call compile,$(LIBPQ_CPPFLAGS) $(if $(filter src/core/kernel/kernel_%,$<),-O3))

$(UNIT_PROGRAMS): $(BUILD)/%: $(call sanitized,test/%.c $(call support,unit) $(CORE_HELPERS) $(CORE))
	$(call link,$(SANITIZE))

$(CLUSTER_PROGRAMS) $(CHECK_PROGRAMS): $(BUILD)/%: \
		$(call optimized,test/%.c $(call support,cluster) $(SERVER_HELPERS))
	$(call link,$(LIBPQ_LIBS))

$(BUILD)/bench: $(call optimized,$(wildcard test/bench/*.c) $(SERVER_HELPERS) $(CORE))
	$(call link,$(LIBPQ_LIBS))

-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d $(BUILD)/*/*/*/*/*.d)

# Tests

# Install and upgrade scripts have "--" in their names.
REGRESS_FILES = $(foreach file,$(sort $(wildcard sql/*.sql)),$(if $(findstring --,$(file)),,$(file)))
named = $(filter %/$(1) %/test_$(1) sql/$(1).sql,$(2))
chosen = $(strip $(if $(TESTS),$(foreach name,$(TESTS),$(call named,$(name),$(1))),$(1)))
REGRESS = $(basename $(notdir $(call chosen,$(REGRESS_FILES))))

$(foreach name,$(TESTS),\
	$(if $(call named,$(name),$(UNIT_PROGRAMS) $(CLUSTER_PROGRAMS) $(REGRESS_FILES)),,\
		$(error there is no test named $(name))))

# Run a suite's command, or say that it has no tests to run.
suite = $(if $(1),$(2),echo "$@: skipped, no tests chosen")

test-unit: $(call chosen,$(UNIT_PROGRAMS))
	@$(call suite,$^,$(RUN_EACH) $^)

test-cluster: $(call chosen,$(CLUSTER_PROGRAMS))
	@$(call suite,$^,$(WITH_SERVER) --with-neighbour $(RUN_EACH) $^)

test-regress: | packages
	@$(call suite,$(REGRESS),$(WITH_SERVER) test/scripts/regress $(BUILD)/regress $(REGRESS))

# Not part of "test": each needs a PostgreSQL that has that extension, and without one says so.
check-citus: $(BUILD)/citus/test_citus
	@$(WITH_SERVER) $<

check-timescaledb: $(BUILD)/timescaledb/test_timescaledb
	@$(WITH_SERVER) $<

bench: $(BUILD)/bench
	@SERVER_OPTIONS="-c shared_buffers=2GB $$SERVER_OPTIONS" $(WITH_SERVER) $< $(BENCH)

demo: | packages
	@test/demo/run

test-demo: | packages
	@$(WITH_SERVER) test/demo/check

# Other CPUs, other servers, and packages

CPUS = gcc-O0 gcc-O3 clang-O0 clang-O3 aarch64 s390x

$(BUILD)/fingerprint: $(call sanitized,test/cpus/fingerprint.c $(CORE_HELPERS) $(CORE))
	$(call link,$(SANITIZE))

$(BUILD)/fingerprint.txt: $(BUILD)/fingerprint
	@$(EMULATOR) $< >$@

test-cpus: | packages
	+@test/cpus/run $(BUILD)/cpus test-unit $(CPUS)

test-bits: | packages
	+@test/cpus/run $(BUILD)/cpus "" $(CPUS)

test-update: | packages
	@$(WITH_SERVER) --without-treduce test/release/update

test-upgrade: | packages
	$(if $(NEW_PG_CONFIG),,$(error name the PostgreSQL to upgrade to with NEW_PG_CONFIG=path))
	@$(WITH_SERVER) test/release/upgrade from-old $(NEW_PG_CONFIG)

test-package: | packages
	@$(WITH_SERVER) --without-treduce test/release/package

# libFuzzer needs clang, whatever compiles the rest.

FUZZ_PROGRAMS = $(BUILD)/fuzz/fuzz_binary $(BUILD)/fuzz/fuzz_text
fuzzed = $(patsubst %.c,$(BUILD)/fuzzed/%.o,$(1))
FUZZ_SUPPORT = $(call fuzzed,$(CORE_HELPERS) $(CORE))

$(BUILD)/fuzz/% $(BUILD)/fuzzed/% $(BUILD)/fuzzed-in-server/%: private override CC = clang

$(BUILD)/fuzzed/%.o: %.c | packages
	$(call compile,$(SANITIZE) $(ASSERTIONS) -fsanitize=fuzzer-no-link)

$(FUZZ_PROGRAMS): $(BUILD)/%: $(call fuzzed,test/%.c test/fuzz/exercise.c) $(FUZZ_SUPPORT)
	$(call link,$(SANITIZE) -fsanitize=fuzzer)

$(BUILD)/fuzz/seeds: $(call fuzzed,test/fuzz/seeds.c) $(FUZZ_SUPPORT)
	$(call link,$(SANITIZE))

# The decoders that need a server are fuzzed in one, which loads this in place of treduce.
SANITIZE_IN_SERVER = -fsanitize=undefined -fno-sanitize-recover=all

$(BUILD)/fuzzed-in-server/%.o: %.c | packages
	$(call compile,$(SANITIZE_IN_SERVER) $(ASSERTIONS) -fsanitize=fuzzer-no-link -fPIC $(SERVER_FLAGS))

$(BUILD)/fuzz/server.so: $(patsubst %.c,$(BUILD)/fuzzed-in-server/%.o,test/fuzz/server.c $(SOURCES))
	$(call link,-shared $(SANITIZE_IN_SERVER) -shared-libsan -Xlinker -rpath=$(shell clang -print-runtime-dir) \
		$(shell clang -print-file-name=libclang_rt.fuzzer_no_main-$(shell uname -m).a) -lstdc++)

fuzz: $(FUZZ_PROGRAMS) $(BUILD)/fuzz/seeds $(BUILD)/fuzz/server.so
	@$(WITH_SERVER) test/fuzz/run $(BUILD)/fuzz

# Linters

C_FILES = $(sort $(wildcard src/*.[ch] src/*/*.[ch] src/*/*/*.[ch] test/*/*.[ch] test/*/*/*.[ch]))
SCRIPTS = $(shell grep -rlE '^.!.*sh$$' .ci test)
C_CHECKS = $(addprefix lint/,$(filter %.c,$(C_FILES)))

.PHONY: lint/format lint/scripts $(C_CHECKS)

# The core gets none of PostgreSQL's headers.
lint/src/%: LINT_FLAGS = $(SERVER_FLAGS)
lint/src/core/%: LINT_FLAGS =
lint/test/%: LINT_FLAGS = $(LIBPQ_CPPFLAGS)
lint/test/module/% lint/test/fuzz/server%: LINT_FLAGS = $(SERVER_FLAGS)

lint: | packages
	@$(MAKE) -f test/Makefile -j2 --keep-going --output-sync lint/format lint/scripts $(C_CHECKS)
	@test/scripts/find-circles $(patsubst %.c,$(BUILD)/lint/%.o,$(SOURCES))
	@echo "lint: clean"

lint/format:
	@clang-format --dry-run -Werror $(C_FILES)

lint/scripts:
	@shellcheck $(SCRIPTS)

# Even when quiet, clang-tidy counts the warnings that it hid in system headers.
$(C_CHECKS): lint/%:
	@mkdir -p $(BUILD)/lint/$(*D)
	@$(CC) $(BASE_FLAGS) $(LINT_FLAGS) -O2 -Werror -c -o $(BUILD)/lint/$(*:.c=.o) $*
	@clang-tidy --quiet $* -- $(BASE_FLAGS) $(LINT_FLAGS) -fno-caret-diagnostics
