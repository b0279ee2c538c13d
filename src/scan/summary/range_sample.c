/*
 * range_sample.c
 *		What a summary index would spare a query, by trying it on some of the ranges.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "scan/summary/range_sample.h"
#include "summary/trust.h"

#define FEWEST_SAMPLES 3

/* The ranges at the two ends of a span of time must be read, and the samples may miss them. */
#define BOUNDARY_RANGES 2

/* So many ranges show that a query has no use for the rest. */
#define CONVINCING_MISSES 8

/* Groups take long to judge.  Once two ranges agree, that stands for so many more samples. */
#define SAMPLES_SPARED 16

typedef struct Finding
{
	RangeUse use;
	uint32 ngroups;
	uint32 nmerged;
} Finding;

typedef struct Sampler
{
	RangeQuery *query;
	Finding of_groups; /* the latest */
	int nalike;		   /* samples in a row that had its use */
	int nspared;	   /* samples that may still take it as their own */
} Sampler;

/* The first misses may be boundaries.  Each further one stands for one more sample. */
static int
samples_to_spare(RangeUse use, int nalike)
{
	if (use == RANGE_READ)
		return nalike - BOUNDARY_RANGES;
	return nalike > 1 ? SAMPLES_SPARED : 0;
}

static Finding
try_range(Sampler *sampler, uint32 range, const Slot *slot)
{
	RangeUse use = judge_whole_range(sampler->query, slot);

	if (use != RANGE_READ || slot->ngroups == 0)
		return (Finding){use, 0, use == RANGE_MERGE};
	sampler->nalike++;
	if (sampler->nspared-- > 0)
		return sampler->of_groups;
	use = judge_groups(sampler->query, range, slot);
	if (use != sampler->of_groups.use)
		sampler->nalike = 1;
	sampler->nspared = samples_to_spare(use, sampler->nalike);
	return sampler->of_groups =
			   (Finding){use, slot->ngroups, use == RANGE_MERGE ? sampler->query->npassing : 0};
}

PageShares
sample_ranges(RangeQuery *query, BlockNumber npages, double nsamples)
{
	SummaryIndex *index = query->table.index;
	uint32 nranges = count_ranges(index, npages);
	uint32 count = (uint32) Min(Max(nsamples, FEWEST_SAMPLES), nranges);
	Slot *slot = slot_create(index);
	Sampler sampler = {.query = query};
	double pages[RANGE_MERGE + 1] = {0};
	double sampled = 0;
	double undivided = 0;
	int nmisses = 0;
	PageShares shares = {.read = 1};

	if (count == 0 || !range_query_has_use(query))
		return shares;
	for (uint32 i = 0; i < count; i++)
	{
		uint32 range = (uint32) ((i + 0.5) * nranges / count);
		Finding finding;

		CHECK_FOR_INTERRUPTS();
		sampled += Min(index->layout.pages_per_range, npages - range_start(index, range));
		if (!read_trusted_slot(index, range, slot))
			continue;
		finding = try_range(&sampler, range, slot);
		pages[finding.use] += slot_count_pages(&index->layout, slot);
		nmisses += finding.use == RANGE_READ;
		if (finding.use == RANGE_READ && index->layout.has_groups && slot->ngroups == 0)
			undivided += slot_count_pages(&index->layout, slot);
		shares.groups_judged += (double) finding.ngroups / count;
		shares.summaries_merged += (double) finding.nmerged / count;
	}
	shares.merged = Min(pages[RANGE_MERGE] / sampled, 1);
	shares.read = Max(1 - (pages[RANGE_MERGE] + pages[RANGE_SKIP]) / sampled, 0);
	shares.stale = Max(shares.read - pages[RANGE_READ] / sampled, 0);
	shares.undivided = undivided / sampled;
	shares.is_hopeless = shares.read == 1 && nmisses >= CONVINCING_MISSES;
	if (query->can_skip && count < nranges)
		shares.read = Max(shares.read, (double) BOUNDARY_RANGES / nranges);
	return shares;
}
