/*
 * forms.c
 *		Finds the aggregates that return the partial of an exact aggregate.
 *
 * The catalog says which aggregates use a transition function.  Which transition
 * function of a carrier goes with which of an exact aggregate, only our table says.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/dependency.h"
#include "catalog/pg_aggregate.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "aggregate/catalog.h"
#include "shard/forms.h"

typedef enum Form
{
	FORM_PARTIAL,
	FORM_CARRIER
} Form;

/* The names of the transition functions of both forms */
static const char *const counterparts[][2] = {
#define TRANSITION(kind, type, nvalues, parameter, arguments, space, forms, add, carry, ...)       \
	{#add, #carry},
#define BY_HAND TRANSITION
#include "aggregate/transition_list.h"
};

/*
 * The transition function of an aggregate that has the looks of a form, or else InvalidOid.
 * A partial form ends with its serial function, and a carrier has neither function.
 */
static Oid
transition_of_form(Oid aggregate)
{
	HeapTuple tuple = SearchSysCache1(AGGFNOID, ObjectIdGetDatum(aggregate));
	Form_pg_aggregate row;
	Oid transition;

	if (!HeapTupleIsValid(tuple))
		return InvalidOid;
	row = (Form_pg_aggregate) GETSTRUCT(tuple);
	transition = row->aggfinalfn == row->aggserialfn ? row->aggtransfn : InvalidOid;
	ReleaseSysCache(tuple);
	return transition;
}

static Oid
form_built_on(Oid transition)
{
	Relation catalog = table_open(DependRelationId, AccessShareLock);
	Oid found = InvalidOid;
	ScanKeyData keys[2];
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&keys[0], Anum_pg_depend_refclassid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(ProcedureRelationId));
	ScanKeyInit(&keys[1], Anum_pg_depend_refobjid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(transition));
	scan = systable_beginscan(catalog, DependReferenceIndexId, true, NULL, lengthof(keys), keys);
	while (!OidIsValid(found) && HeapTupleIsValid(tuple = systable_getnext(scan)))
	{
		Form_pg_depend user = (Form_pg_depend) GETSTRUCT(tuple);

		if (user->classid == ProcedureRelationId && transition_of_form(user->objid) == transition &&
			is_member_of_extension(user->objid))
			found = user->objid;
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return found;
}

/* From the transition function of one form to the aggregate of the other */
static Oid
other_form(Oid transition, Form wanted, const List *argument_types)
{
	const char *name = get_func_name(transition);

	for (size_t i = 0; name != NULL && i < lengthof(counterparts); i++)
		if (strcmp(name, counterparts[i][wanted == FORM_CARRIER ? FORM_PARTIAL : FORM_CARRIER]) ==
			0)
		{
			Oid state_type = wanted == FORM_CARRIER ? BYTEAOID : INTERNALOID;
			Oid other = find_function(get_func_namespace(transition), counterparts[i][wanted],
									  lcons_oid(state_type, list_copy(argument_types)));

			return is_member_of_extension(transition) && is_member_of_extension(other)
					   ? form_built_on(other)
					   : InvalidOid;
		}
	return InvalidOid;
}

Oid
partial_form_of(Oid transition_function)
{
	return form_built_on(transition_function);
}

Oid
carrier_of(Oid transition_function, const List *argument_types)
{
	return other_form(transition_function, FORM_CARRIER, argument_types);
}

Oid
partial_form_of_carrier(Oid aggregate, const List *argument_types)
{
	Oid transition = transition_of_form(aggregate);
	Oid found = other_form(transition, FORM_PARTIAL, argument_types);

	return OidIsValid(found) && is_member_of_extension(aggregate) ? found : InvalidOid;
}
