/*
 * gram.c
 *		The products of every two blocks, by way of slices.
 *
 * Each block is cut into a few slices of short integers, each with its own power of two.  A double
 * holds any sum of products of two such slices exactly, so a plain multiplication of matrices does
 * the rest, in any order.  The cutting is paid for once for a block, and not once for each pair.
 */
#include "core/kernel/gram.h"

#include <sys/param.h>

#include "core/kernel/kernel_loops.h"
#include "core/number/float_mode.h"

/* For a block that needs more slices, block_add_products() is faster. */
#define MAX_SLICES 8

/* So many slices stay in the cache while all the others pass by. */
#define PANEL_SLICES (32 * TILE_SLICES)

typedef struct Slice
{
	int block;
	int exponent;
} Slice;

typedef struct Slices
{
	Slice *slices;
	int count;
	double *digits; /* those of each slice, a stride apart */
	int stride;
} Slices;

/* At most how many slices a block has; zero if it has no use for any, or cannot be cut. */
static int
count_slices(const ValueBlock *block)
{
	int count = (block->top - block->bottom) / SLICE_BITS + 1;

	return block->top > block->bottom && count <= MAX_SLICES && is_safe_factor(block) ? count : 0;
}

static inline double *
digits_of(const Slices *all, int index)
{
	return all->digits + (ptrdiff_t) index * all->stride;
}

/* It stops once nothing remains, which for whole numbers and reals is soon. */
static void
cut_block(Slices *all, const ValueBlock *blocks, int index)
{
	const ValueBlock *block = &blocks[index];
	int exponent = block->top - (SLICE_BITS - 1);
	double scale = bits_to_double((uint64_t) (DBL_MAX_EXP - 1 - exponent) << FRACTION_BITS);
	double *digits = digits_of(all, all->count);
	bool has_more = true;

	chosen_kernels()->scale(block, scale, digits);
	memset(digits + block->count, 0, (all->stride - block->count) * sizeof(double));
	for (; has_more; exponent -= SLICE_BITS, digits += all->stride)
	{
		core_assert(exponent + SLICE_BITS > block->bottom);
		has_more = chosen_kernels()->cut(digits, digits + all->stride, all->stride);
		all->slices[all->count++] = (Slice){index, exponent};
	}
}

static void
add_tile(Accumulator *totals, const Slices *all, int first_x, int first_y,
		 const Allocator *allocator)
{
	int64_t sums[TILE_SLICES][TILE_SLICES];

	chosen_kernels()->multiply_tile(digits_of(all, first_x), digits_of(all, first_y), all->stride,
									sums);
	for (int i = first_x; i < MIN(first_x + TILE_SLICES, all->count); i++)
		for (int j = first_y; j < first_y + TILE_SLICES && j <= i; j++)
		{
			Slice x = all->slices[i];
			Slice y = all->slices[j];
			int64_t sum = sums[i - first_x][j - first_y];

			/* A square has the product of two different slices twice. */
			if (sum != 0)
				accumulator_add(&totals[triangle_index(x.block, y.block)], sum,
								x.exponent + y.exponent + (x.block == y.block && i != j),
								allocator);
		}
}

/* Takes each pair of blocks that both have slices. */
static void
add_by_slices(Accumulator *totals, const ValueBlock *blocks, int nblocks,
			  const Allocator *allocator)
{
	Slices all = {.stride = roundup(blocks[0].count, SLICE_ALIGNMENT)};
	int most = 0;
	char *room;

	for (int i = 0; i < nblocks; i++)
		most += count_slices(&blocks[i]);
	if (most == 0)
		return;

	/* The spare slices fill up the last tile, and take what remains of the last cut. */
	all.slices = allocator->allocate(allocator->context, most * sizeof(Slice));
	room = allocator->allocate(
		allocator->context, ((most + TILE_SLICES) * all.stride + SLICE_ALIGNMENT) * sizeof(double));
	all.digits = (double *) (room + -(uintptr_t) room % (SLICE_ALIGNMENT * sizeof(double)));
	for (int i = 0; i < nblocks; i++)
		if (count_slices(&blocks[i]) > 0)
			cut_block(&all, blocks, i);
	memset(digits_of(&all, all.count), 0, (TILE_SLICES - 1) * sizeof(double) * all.stride);

	for (int panel = 0; panel < all.count; panel += PANEL_SLICES)
	{
		allow_cancel(allocator);
		for (int x = panel; x < all.count; x += TILE_SLICES)
			for (int y = panel; y < panel + PANEL_SLICES && y <= x; y += TILE_SLICES)
				add_tile(totals, &all, x, y, allocator);
	}
	allocator->release(room);
	allocator->release(all.slices);
}

void
gram_add(Accumulator *totals, const ValueBlock *blocks, int nblocks, const Allocator *allocator)
{
	bool can_cut = rounds_to_nearest();

	core_assert(nblocks > 0 && blocks[0].count <= GRAM_CAPACITY);
	if (can_cut)
		add_by_slices(totals, blocks, nblocks, allocator);

	for (int i = 0; i < nblocks; i++)
	{
		if (can_cut && count_slices(&blocks[i]) > 0)
			continue;

		/* Of two blocks without slices, the later one takes the pair. */
		allow_cancel(allocator);
		for (int j = 0; j < nblocks; j++)
			if (j <= i || (can_cut && count_slices(&blocks[j]) > 0))
				block_add_products(&totals[triangle_index(i, j)], &blocks[i], &blocks[j],
								   allocator);
	}
}
