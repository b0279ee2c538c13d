# A library that plays the part of other extensions in the cluster tests.

MODULE_big = neighbour
OBJS = $(patsubst %.c,%.o,$(wildcard *.c))
PG_CPPFLAGS = -I.. -idirafter ../../src/port
SHLIB_LINK = -lm
override with_llvm = no

PG_CONFIG ?= pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)

# Warnings are the linter's business, and this compiler may not know all of PostgreSQL's.
override CFLAGS := $(filter-out -W%,$(CFLAGS))
