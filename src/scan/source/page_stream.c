/*
 * page_stream.c
 *		Takes a heap scan through pages of our choice, and reads ahead as core's own scan does.
 *
 * Before PostgreSQL 17, that is left to the kernel.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "storage/bufmgr.h"
#if PG_VERSION_NUM >= 170000
#include "storage/read_stream.h"
#endif

#include "scan/source/page_stream.h"

struct PageStream
{
	HeapScanDesc scan;
	PageChooser *chooser;
	struct ReadStream *reads;
};

static void
release_page(HeapScanDesc scan)
{
	if (BufferIsValid(scan->rs_cbuf))
		ReleaseBuffer(scan->rs_cbuf);
	scan->rs_cbuf = InvalidBuffer;
}

#if PG_VERSION_NUM >= 170000

static BlockNumber
choose_block(ReadStream *reads, void *chooser, void *per_buffer)
{
	return ((PageChooser *) chooser)->next(chooser);
}

/*
 * The chooser reads pages of its own, which rules out batches of reads.  It also needs buffers,
 * and on PostgreSQL 17 a stream that is not called sequential may pin all the local ones.
 */
static void
begin_reads(PageStream *stream)
{
	HeapScanDesc scan = stream->scan;

	stream->reads =
		read_stream_begin_relation(READ_STREAM_SEQUENTIAL, scan->rs_strategy, scan->rs_base.rs_rd,
								   MAIN_FORKNUM, choose_block, stream->chooser, 0);
}

static bool
read_page(PageStream *stream)
{
	HeapScanDesc scan = stream->scan;

	scan->rs_cbuf = read_stream_next_buffer(stream->reads, NULL);
	if (!BufferIsValid(scan->rs_cbuf))
		return false;
	scan->rs_cblock = BufferGetBlockNumber(scan->rs_cbuf);
	heap_prepare_pagescan(&scan->rs_base);
	return true;
}

static void
end_reads(PageStream *stream)
{
	read_stream_end(stream->reads);
}

#else

static void
begin_reads(PageStream *stream)
{
}

static bool
read_page(PageStream *stream)
{
	BlockNumber block = stream->chooser->next(stream->chooser);

	if (block != InvalidBlockNumber)
		heapgetpage(&stream->scan->rs_base, block);
	return block != InvalidBlockNumber;
}

static void
end_reads(PageStream *stream)
{
}

#endif

PageStream *
page_stream_begin(HeapScanDesc scan, PageChooser *chooser)
{
	PageStream *stream = palloc(sizeof(PageStream));

	*stream = (PageStream){scan, chooser, NULL};
	begin_reads(stream);
	return stream;
}

bool
page_stream_next(PageStream *stream)
{
	CHECK_FOR_INTERRUPTS();
	release_page(stream->scan);
	return read_page(stream);
}

void
page_stream_end(PageStream *stream)
{
	release_page(stream->scan);
	end_reads(stream);
	pfree(stream);
}
