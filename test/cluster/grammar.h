/*
 * Random text, from a grammar.
 *
 * A rule's alternatives are separated by " | ", and {name} stands for another
 * rule.  The first alternative leads to no recursion.
 */
#ifndef GRAMMAR_H
#define GRAMMAR_H

typedef struct Rule
{
	const char *name;
	const char *alternatives;
} Rule;

typedef struct Grammar
{
	const Rule *rules;			/* up to one without a name */
	const struct Grammar *base; /* for the rules that it lacks, or NULL */
} Grammar;

/* Expands the rules that a text names.  The result is for the caller to free. */
extern char *generate(const Grammar *grammar, const char *text);

#endif
