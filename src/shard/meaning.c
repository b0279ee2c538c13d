/*
 * meaning.c
 *		Which expressions mean the same on a postgres_fdw shard as they do here.
 *
 * Of PostgreSQL's own types and functions, we allow those that we know.  The others belong to
 * extensions, and postgres_fdw sends them only if the server's owner has vouched for that.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/dependency.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_namespace.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include "aggregate/catalog.h"
#include "core/core.h"
#include "session/zones.h"
#include "shard/folding.h"
#include "shard/meaning.h"

/*
 * A value of these types reads back from its text on any server.  Their immutable operators
 * and casts depend on nothing but the operands and the collation.
 */
/* clang-format off */
static const Oid portable_types[] = {
	BOOLOID, INT2OID, INT4OID, INT8OID, OIDOID, FLOAT4OID, FLOAT8OID, NUMERICOID, POINTOID,
	TEXTOID, VARCHAROID, BPCHAROID, NAMEOID, CHAROID, BYTEAOID, BITOID, VARBITOID,
	DATEOID, TIMEOID, TIMETZOID, TIMESTAMPOID, TIMESTAMPTZOID, INTERVALOID,
	UUIDOID, JSONOID, JSONBOID, INETOID, CIDROID, MACADDROID, MACADDR8OID,
	INT4RANGEOID, INT8RANGEOID, NUMRANGEOID, DATERANGEOID, TSRANGEOID, TSTZRANGEOID,
};

/* So do the immutable functions of these names, apart from an argument that names a time zone. */
static const char *const portable_functions[] = {
	"abs", "cbrt", "ceil", "ceiling", "degrees", "div", "exp", "floor", "gcd", "lcm", "ln", "log",
	"log10", "min_scale", "mod", "numeric_mul", "pow", "power", "radians", "round", "scale",
	"sign", "sqrt", "trim_scale", "trunc", "width_bucket",

	"acos", "acosd", "acosh", "asin", "asind", "asinh", "atan", "atan2", "atan2d", "atand",
	"atanh", "cos", "cosd", "cosh", "cot", "cotd", "sin", "sind", "sinh", "tan", "tand", "tanh",

	"ascii", "btrim", "char_length", "character_length", "chr", "initcap", "left", "length",
	"like_escape", "lower", "lpad", "ltrim", "md5", "octet_length", "overlay", "position",
	"regexp_count", "regexp_like", "regexp_match", "regexp_replace", "regexp_substr", "repeat",
	"replace", "reverse", "right", "rpad", "rtrim", "split_part", "starts_with",
	"string_to_array", "strpos", "substr", "substring", "to_hex", "translate", "upper",

	"date_bin", "date_part", "date_trunc", "extract", "isfinite", "justify_days",
	"justify_hours", "justify_interval", "make_date", "make_interval", "make_time",
	"make_timestamp", "overlaps", "timezone", "to_timestamp",

	"array_length", "array_lower", "array_position", "array_upper", "cardinality", "family",
	"host", "isempty", "json_extract_path_text", "jsonb_array_length", "jsonb_extract_path",
	"jsonb_extract_path_text", "jsonb_typeof", "masklen", "network", "num_nonnulls", "num_nulls",
	"set_masklen",
};

/* Others may depend on the session: jsonb_object_agg() writes a time in the session's zone. */
static const char *const portable_aggregates[] = {
	"any_value", "array_agg", "avg", "bit_and", "bit_or", "bit_xor", "bool_and", "bool_or", "count",
	"every", "max", "min", "mode", "percentile_cont", "percentile_disc", "range_agg", "string_agg",
	"sum",

	"corr", "covar_pop", "covar_samp", "regr_avgx", "regr_avgy", "regr_count", "regr_intercept",
	"regr_r2", "regr_slope", "regr_sxx", "regr_sxy", "regr_syy", "stddev", "stddev_pop",
	"stddev_samp", "var_pop", "var_samp", "variance",
};
/* clang-format on */

static const char *const functions_without_collation[] = {"date_part", "date_trunc", "extract",
														  "timezone"};

static inline bool
is_built_in_object(Oid object)
{
	return object < FirstGenbkiObjectId;
}

static bool
is_built_in_named(Oid function, const char *const *names, size_t count)
{
	const char *name = is_built_in_object(function) ? get_func_name(function) : NULL;

	for (size_t i = 0; name != NULL && i < count; i++)
		if (strcmp(name, names[i]) == 0)
			return true;
	return false;
}

/* The subject of a CASE is written only once, and the shard's parser does cast that again. */
static bool
is_subject_of_case(Node *expr)
{
	return IsA(strip_implicit_coercions(expr), CaseTestExpr);
}

/*
 * A call by name needs no entry in pg_cast on the shard, but only "::" gives a precision, or
 * another type than the function's own.  The cast to a length has a third argument, which says
 * whether to cut a long string as "::" does.  One that refuses it has no spelling.
 */
static CoercionForm
explicit_form(const FuncExpr *cast)
{
	if (list_length(cast->args) == 1 && get_func_rettype(cast->funcid) == cast->funcresulttype)
		return COERCE_EXPLICIT_CALL;
	if (list_length(cast->args) < 3 || DatumGetBool(lthird_node(Const, cast->args)->constvalue))
		return COERCE_EXPLICIT_CAST;
	return COERCE_IMPLICIT_CAST;
}

/*
 * postgres_fdw leaves an implicit cast to the shard's parser, which does not put it back where
 * the function or the CASE that called for it is gone.
 */
static Node *
spell_out_cast(Node *node, void *context)
{
	node = expression_tree_mutator(node, spell_out_cast, context);
	if (node == NULL || is_subject_of_case(node))
		return node;
	if (IsA(node, FuncExpr) && ((FuncExpr *) node)->funcformat == COERCE_IMPLICIT_CAST)
		((FuncExpr *) node)->funcformat = explicit_form((FuncExpr *) node);
	else if (IsA(node, RelabelType))
		((RelabelType *) node)->relabelformat = COERCE_EXPLICIT_CAST;
	return node;
}

Node *
spell_out_casts(Node *expr)
{
	return spell_out_cast(expr, NULL);
}

static bool
is_json_operator(const OpExpr *call)
{
	Oid type = exprType(linitial(call->args));

	return is_built_in_object(call->opno) && (type == JSONOID || type == JSONBOID);
}

static Node *
drop_idle_collations(Node *node, void *context)
{
	node = expression_tree_mutator(node, drop_idle_collations, context);
	if (node != NULL && IsA(node, FuncExpr) &&
		is_built_in_named(((FuncExpr *) node)->funcid, functions_without_collation,
						  lengthof(functions_without_collation)))
		((FuncExpr *) node)->inputcollid = InvalidOid;
	if (node != NULL && IsA(node, OpExpr) && is_json_operator((OpExpr *) node))
		((OpExpr *) node)->inputcollid = InvalidOid;
	return node;
}

Node *
without_idle_collations(Node *expr)
{
	return drop_idle_collations(expr, NULL);
}

static bool
is_portable_type(Oid type)
{
	Oid element = get_element_type(type);

	if (!is_built_in_object(type))
		return true;
	for (size_t i = 0; i < lengthof(portable_types); i++)
		if (portable_types[i] == type || portable_types[i] == element)
			return true;
	return false;
}

static bool
have_portable_types(const List *arguments)
{
	ListCell *cell;

	foreach (cell, arguments)
		if (!is_portable_type(exprType(lfirst(cell))))
			return false;
	return true;
}

/* A constant or a parameter is written with its type, and gets that type's collation. */
static bool
is_portable_value(const Node *value)
{
	return is_portable_type(exprType(value)) &&
		   exprCollation(value) == get_typcollation(exprType(value));
}

/* postgres_fdw writes -0 as it would an integer, which has no such value. */
static bool
is_portable_constant(const Const *constant)
{
	double value = 0;

	if (!constant->constisnull && constant->consttype == FLOAT8OID)
		value = DatumGetFloat8(constant->constvalue);
	if (!constant->constisnull && constant->consttype == FLOAT4OID)
		value = DatumGetFloat4(constant->constvalue);
	return is_portable_value((const Node *) constant) && double_to_bits(value) != SIGN_BIT;
}

/*
 * postgres_fdw evaluates every parameter before the first row.  That is harmless only for one
 * that has its value already: the statement's own, or a column of an enclosing query.
 */
static bool
has_value_already(const PlannerInfo *root, const Param *parameter)
{
	ListCell *cell;

	while (parameter->paramkind == PARAM_EXEC && (root = root->parent_root) != NULL)
		foreach (cell, root->plan_params)
			if (lfirst_node(PlannerParamItem, cell)->paramId == parameter->paramid)
				return true;
	return parameter->paramkind == PARAM_EXTERN;
}

/* PostgreSQL's casts and constructors have the name of a type. */
static bool
is_named_after_type(Oid function)
{
	Oid type =
		GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum(get_func_name(function)),
						ObjectIdGetDatum(PG_CATALOG_NAMESPACE));

	return OidIsValid(type) && is_portable_type(type);
}

static bool
is_portable_call(FuncExpr *call)
{
	if (call->funcformat == COERCE_IMPLICIT_CAST && !is_subject_of_case((Node *) call))
		return false;
	if (!is_built_in_object(call->funcid))
		return true;
	if (!have_portable_types(call->args) || !is_portable_type(call->funcresulttype))
		return false;
	if (!is_built_in_named(call->funcid, portable_functions, lengthof(portable_functions)))
		return is_named_after_type(call->funcid);
	return names_no_ambiguous_zone(call);
}

/* CASE and IS DISTINCT FROM do not name their operator, and the shard looks only in pg_catalog. */
static bool
implies_built_in_operators(const CaseExpr *choice)
{
	ListCell *cell;

	foreach (cell, choice->arg != NULL ? choice->args : NIL)
	{
		const Expr *test = lfirst_node(CaseWhen, cell)->expr;

		if (!IsA(test, OpExpr) || !is_built_in_object(((const OpExpr *) test)->opno))
			return false;
	}
	return true;
}

/* A shard with an earlier release would silently find the state's operator for a float8 instead. */
static bool
adds_decimal_to_state(const OpExpr *call)
{
	Oid type = getBaseType(exprType(llast(call->args)));

	return (type == NUMERICOID || type == INT8OID) &&
		   is_member_of_extension(get_opcode(call->opno));
}

/* Judges one node, but not the nodes under it. */
static bool
is_portable_node(const PlannerInfo *root, Node *node)
{
	switch (nodeTag(node))
	{
		case T_Const:
			return is_portable_constant((Const *) node);
		case T_Param:
			return is_portable_value(node) && has_value_already(root, (Param *) node);
		case T_FuncExpr:
			return is_portable_call((FuncExpr *) node);
		case T_OpExpr:
			return have_portable_types(((OpExpr *) node)->args) &&
				   !adds_decimal_to_state((OpExpr *) node);
		case T_DistinctExpr:
			return have_portable_types(((DistinctExpr *) node)->args) &&
				   is_built_in_object(((DistinctExpr *) node)->opno);
		case T_ScalarArrayOpExpr:
			return have_portable_types(((ScalarArrayOpExpr *) node)->args);
		case T_CaseExpr:
			return implies_built_in_operators((CaseExpr *) node);
		case T_ArrayExpr:
		case T_RelabelType:
		case T_SubscriptingRef:
			return is_portable_type(exprType(node));
		case T_Aggref:
			return !is_built_in_object(((Aggref *) node)->aggfnoid) ||
				   is_built_in_named(((Aggref *) node)->aggfnoid, portable_aggregates,
									 lengthof(portable_aggregates));
		case T_BoolExpr:
		case T_CaseTestExpr:
		case T_NullTest:
		case T_Var:
			return true;
		default:
			return false;
	}
}

/* What the node above has, on the way down an expression */
typedef struct Enclosing
{
	const PlannerInfo *root;
	Oid collation;
} Enclosing;

static inline bool
is_mere_container(const Node *node)
{
	return IsA(node, List) || IsA(node, TargetEntry) || IsA(node, SortGroupClause);
}

/*
 * postgres_fdw never writes COLLATE.  So on the shard a result has the collation of its
 * arguments, where any other wins over the default one, and it must have that here too.  Two
 * others leave it with none, and only a COLLATE makes that fit to group or sort by.
 */
static bool
has_unportable_part(Node *node, const Enclosing *enclosing)
{
	Enclosing own = *enclosing;

	if (node == NULL)
		return false;
	if (!is_mere_container(node))
	{
		if (!is_portable_node(own.root, node))
			return true;
		own.collation = exprCollation(node);
		if (!OidIsValid(own.collation) && type_is_collatable(exprType(node)))
			return true;
		if (OidIsValid(enclosing->collation) && OidIsValid(own.collation) &&
			own.collation != enclosing->collation && own.collation != DEFAULT_COLLATION_OID)
			return true;
	}
	return expression_tree_walker(node, has_unportable_part, &own);
}

static bool
means_same_under(PlannerInfo *root, Node *expr, Oid collation)
{
	return !has_unportable_part(expr, &(Enclosing){root, collation}) && !may_fail_in_folding(expr);
}

bool
means_same_on_shard(PlannerInfo *root, Node *expr)
{
	return means_same_under(root, expr, InvalidOid);
}

/* A branch of a UNION ALL may have another collation than the whole, by which the query groups. */
bool
groups_same_on_shard(PlannerInfo *root, Node *key, const SortGroupClause *clause)
{
	Node *original =
		(Node *) get_sortgroupref_tle(clause->tleSortGroupRef, root->processed_tlist)->expr;

	return clause->eqop == lookup_type_cache(exprType(key), TYPECACHE_EQ_OPR)->eq_opr &&
		   means_same_under(root, key, exprCollation(original));
}

/* Likewise, and even a branch in the default collation would be sorted in that. */
bool
sorts_same_on_shard(PlannerInfo *root, const EquivalenceMember *member,
					const EquivalenceClass *class)
{
	return exprCollation((Node *) member->em_expr) == class->ec_collation &&
		   means_same_on_shard(root, (Node *) member->em_expr);
}

StaticAssertDecl(PG_VERSION_NUM < 190000, "check these nodes against postgres_fdw's deparse.c");

static bool
has_unwritable_node(Node *node, void *context)
{
	if (node == NULL)
		return false;
	if (IsA(node, BooleanTest) || IsA(node, CoalesceExpr) || IsA(node, CoerceViaIO) ||
		IsA(node, MinMaxExpr) || IsA(node, NullIfExpr) || IsA(node, SubPlan))
		return true;
	if (IsA(node, FuncExpr) && !is_built_in_object(((FuncExpr *) node)->funcid) &&
		!OidIsValid(getExtensionOfObject(ProcedureRelationId, ((FuncExpr *) node)->funcid)))
		return true;
	return expression_tree_walker(node, has_unwritable_node, context);
}

bool
is_never_sent(Node *expr)
{
	return has_unwritable_node(expr, NULL) || contain_mutable_functions(expr);
}
