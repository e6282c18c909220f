/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit.h"
#include "metrics/relations/search/plumb-verify.h"

/* The relation of @fit with its verified fitness, if it is an invariant thanks to its further terms
 * or once outages are set aside. Otherwise NULL. */
PlumbRelation *plumb_verify_fit (const PlumbVerifier *self, const PlumbFit *fit);

/* Likewise for a straight relation that was fitted to some of the rows. */
PlumbRelation *plumb_verify_despite_outage (const PlumbVerifier *self,
                                            const PlumbRelation *relation);

/* Likewise for a relation with the response's own past. */
PlumbRelation *plumb_verify_own_past (const PlumbVerifier *self, guint response, guint input);
