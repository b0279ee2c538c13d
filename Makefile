EXTENSION = treduce
EXTVERSION = 1.2
DIST = $(EXTENSION)-$(EXTVERSION).0

MODULE_big = treduce
OBJS = $(patsubst %.c,%.o,$(sort $(wildcard src/*.c src/*/*.c src/*/*/*.c)))
SHLIB_LINK = -lgmp

DATA = $(wildcard sql/$(EXTENSION)--*--*.sql)
DATA_built = sql/$(EXTENSION)--$(EXTVERSION).sql

REGRESS = $(basename $(notdir $(filter-out sql/$(EXTENSION)--%,$(sort $(wildcard sql/*.sql)))))
REGRESS_OPTS = --load-extension=$(EXTENSION)

# A fused multiply-add that the source did not ask for would change results.
PG_CPPFLAGS = -Isrc -ffp-contract=off

# Stands in for a system header that conda-forge's PostgreSQL expects.
PG_CPPFLAGS += -idirafter src/port

# Keeps our other symbols from clashing with those of the server or of another module.
SHLIB_EXPORTS = src/exports.txt
override AWK = awk

# JIT could not resolve our hidden symbols if it inlined us, so ship no bitcode.
override with_llvm = no

EXTRA_CLEAN = build $(DIST).zip

# These goals install what they need, so they must not depend on PGXS being there.
TEST_GOALS = test test-unit test-regress test-cluster test-demo fuzz check-citus bench demo lint
TEST_GOALS += test-cpus test-bits test-update test-upgrade test-package check-timescaledb

PG_CONFIG ?= pg_config
ifneq ($(filter-out dist $(TEST_GOALS),$(or $(MAKECMDGOALS),all)),)
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)

# The core cannot see in pg_config.h that the server has assertions.
ifneq ($(shell grep 'define USE_ASSERT_CHECKING' '$(includedir_server)/pg_config.h'),)
override CPPFLAGS += -DUSE_ASSERT_CHECKING
endif

# A compiler other than PostgreSQL's own may not know all of its warnings.
ifeq ($(origin CC),command line)
if_known = $(shell $(CC) -Wall -Werror $(1) -E -x c /dev/null >/dev/null 2>&1 && echo $(1))
override CFLAGS := $(foreach f,$(CFLAGS),$(if $(filter -W%,$(f)),$(call if_known,$(f)),$(f)))
endif
endif

# CPP would still name PostgreSQL's own compiler when CC is given on the command line.
build/tables.awk: sql/install/tables.h src/core/kind/statistic_list.h src/aggregate/transition_list.h
	$(MKDIR_P) $(@D)
	$(CC) -E -P -Isrc -x c $< > $@

$(DATA_built): $(wildcard sql/install/*) build/tables.awk
	cat $(sort $(filter %.sql,$^)) > $@
	$(AWK) -f sql/install/aggregates.awk -f build/tables.awk >> $@
	$(AWK) -f sql/install/integer_twins.awk >> $@

$(OBJS): $(wildcard src/*.h src/*/*.h src/*/*/*.h)

# These loops are plain C, written for the compiler to vectorise.
VECTORISED = core/kernel/kernel_avx2.o core/kernel/kernel_portable.o scan/expr/arithmetic.o
$(addprefix src/,$(VECTORISED)): override CFLAGS += -O3

# The archive for PGXN holds what is committed.
dist:
	git archive --format=zip --prefix=$(DIST)/ --output=$(DIST).zip HEAD

.PHONY: dist $(TEST_GOALS)
$(TEST_GOALS):
	@$(MAKE) --no-print-directory -f test/Makefile $@
