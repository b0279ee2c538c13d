/*
 * assembly.h
 *		Puts together the stages of an ExactBlockAgg node, by its blueprint.
 */
#ifndef TREDUCE_ASSEMBLY_H
#define TREDUCE_ASSEMBLY_H

#include "scan/exec/node.h"

/* The plans under the node have been started. */
extern void assemble_stages(BlockScanState *state);

#endif
