/*
 * range_sample.c
 *		What a summary index would spare a query, by trying it on some of the ranges.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "scan/summary/range_sample.h"
#include "summary/trust.h"

#define FEWEST_SAMPLES 3

/* The samples may miss the ranges at the two ends of a span of time. */
#define BOUNDARY_RANGES 2.0

PageShares
sample_ranges(SummaryIndex *index, RangeQuery *query, BlockNumber npages, double nsamples)
{
	uint32 nranges = count_ranges(index, npages);
	uint32 count = (uint32) Min(Max(nsamples, FEWEST_SAMPLES), nranges);
	Slot *slot = slot_create(index);
	double pages[RANGE_MERGE + 1] = {0};
	double sampled = 0;
	PageShares shares = {.read = 1};

	if (count == 0)
		return shares;
	for (uint32 i = 0; i < count; i++)
	{
		uint32 range = (uint32) ((i + 0.5) * nranges / count);

		CHECK_FOR_INTERRUPTS();
		sampled += Min(index->layout.pages_per_range, npages - range_start(index, range));
		if (read_trusted_slot(index, range, slot))
			pages[range_query_judge(query, slot)] += slot_count_pages(&index->layout, slot);
	}
	shares.merged = Min(pages[RANGE_MERGE] / sampled, 1);
	shares.read = Max(1 - (pages[RANGE_MERGE] + pages[RANGE_SKIP]) / sampled, 0);
	if (query->can_skip && count < nranges)
		shares.read = Max(shares.read, BOUNDARY_RANGES / nranges);
	return shares;
}
