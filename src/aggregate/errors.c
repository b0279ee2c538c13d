/*
 * errors.c
 *		Turns the core's failures into PostgreSQL's errors.
 */
#include "postgres.h"

#include "aggregate/errors.h"
#include "aggregate/parameter.h"
#include "compat.h"
#include "core/kind/array_state.h"
#include "core/kind/kept.h"
#include "core/kind/least_squares.h"
#include "core/kind/product.h"

static void
report_matrix_failure(Status status)
{
	switch (status)
	{
		case STATUS_LENGTH_DIFFERS:
			ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
					errmsg("arrays of a matrix or a fit must all have the same length"));
			break;
		case STATUS_TOO_MANY_COLUMNS:
			ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("array is too large for a matrix"),
					errdetail("The limit is %d elements.", MAX_MATRIX_COLUMNS));
			break;
		case STATUS_TOO_MANY_PREDICTORS:
			ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("too many predictors for a fit"),
					errdetail("The limit is %d.", MAX_PREDICTORS));
			break;
		case STATUS_NO_COLUMNS:
			ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
					errmsg("cannot fit a matrix state of empty arrays"),
					errdetail("A fit takes the first element of each array for y."));
			break;
		case STATUS_CONTRADICTION:
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("cannot fit a matrix state that no rows could give"),
					errhint("Rows that it did not hold may have been subtracted from it."));
			break;
		default:
			break;
	}
}

void
report_failure(Status status)
{
	switch (status)
	{
		case STATUS_OVERFLOW:
			ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
					errmsg("value out of range: overflow"),
					errdetail("The exact result is too large for its type."));
			break;
		case STATUS_TOO_MANY_ROWS:
			ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
					errmsg("count of rows out of range"),
					errdetail("A state holds at most %lld rows.", (long long) PG_INT64_MAX));
			break;
		case STATUS_OUT_OF_RANGE:
			ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
					errmsg("numeric value is out of range for a state"),
					errdetail("A state takes values within the range of float8, with at most %d "
							  "digits after the point.",
							  MAX_FIVES));
			break;
		case STATUS_UNDECIDED:
			ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("product lies too near a rounding tie"),
					errdetail("Its leading 256 bits do not decide which way it rounds."));
			break;
		case STATUS_TOO_WIDE:
			ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("too many points in an exact product"),
					errdetail("The widths of the points add up to more than %d bits; an ordinary "
							  "point takes about 56.",
							  COMPLEX_PRODUCT_BITS));
			break;
		case STATUS_NOT_FINITE:
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("points in an exact product must be finite"));
			break;
		case STATUS_NEGATIVE_WEIGHT:
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("weights of a variance or of a weighted state must not be negative"));
			break;
		case STATUS_NEGATIVE_VALUE:
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("values of a geometric or harmonic mean must not be negative"));
			break;
		case STATUS_SHAPE_DIFFERS:
			ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
					errmsg("shapes of array states do not match"),
					errhint("The arrays must have the same length on every axis."));
			break;
		case STATUS_TOO_MANY_ELEMENTS:
			ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("array is too large for an array state"),
					errdetail("The limit is %d elements.", MAX_STATE_ELEMENTS));
			break;
		case STATUS_LENGTH_DIFFERS:
		case STATUS_TOO_MANY_COLUMNS:
		case STATUS_TOO_MANY_PREDICTORS:
		case STATUS_NO_COLUMNS:
		case STATUS_CONTRADICTION:
			report_matrix_failure(status);
			break;
		case STATUS_INFINITE_TIME:
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("times of a series must be finite"));
			break;
		case STATUS_TOO_MANY_VALUES:
			ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("too many rows in one group of a percentile or a series"),
					errdetail("A group keeps at most 1 GB, which is %d values, or %d with their "
							  "times.",
							  most_kept_rows(UNTIMED_WIDTH), most_kept_rows(TIMED_WIDTH)));
			break;
		case STATUS_FRACTIONS_DIFFER:
			parameter_differs(PARAMETER_FRACTION);
		case STATUS_METHOD_DIFFERS:
			parameter_differs(PARAMETER_METHOD);
		case STATUS_P_DIFFERS:
			parameter_differs(PARAMETER_P);
		case STATUS_POLICY_DIFFERS:
			parameter_differs(PARAMETER_NAN_POLICY);
		case STATUS_SUCCESS:
		case STATUS_UNDEFINED:
			break;
	}
	elog(ERROR, "unexpected status %d", (int) status);
}

void
report_damage(const char *problem, int sqlstate, Node *escontext)
{
	bool is_unknown = strcmp(problem, UNKNOWN_KIND) == 0 || strcmp(problem, UNKNOWN_VERSION) == 0;

	errsave(escontext, errcode(sqlstate), errmsg("invalid state of an exact aggregate"),
			errdetail("%s", problem),
			is_unknown ? errhint("If it comes from another server, run the same release of treduce "
								 "on both.")
					   : 0);
}

void
report_mixed_kinds(const StateKind *kind, const StateKind *expected)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("cannot mix %s %s state with %s %s state", article_of(expected), expected->name,
				   article_of(kind), kind->name));
}
