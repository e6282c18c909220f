/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-symbol.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"

static const struct
{
  const char *name;
  const char *title;
} FIELDS[PLUMB_N_FIELDS] = {
  [PLUMB_FIELD_USER] = { "user", N_ ("User") },
  [PLUMB_FIELD_ACCOUNT] = { "account", N_ ("Group or Account") },
  [PLUMB_FIELD_ORGANISATION] = { "organisation", N_ ("Organisation") },
  [PLUMB_FIELD_SITE] = { "site", N_ ("Site") },
  [PLUMB_FIELD_GATEWAY] = { "gateway", N_ ("Gateway") },
  [PLUMB_FIELD_QUEUE] = { "queue", N_ ("Queue") },
  [PLUMB_FIELD_NODE_GROUP] = { "node-group", N_ ("Node Group") },
  [PLUMB_FIELD_NODE] = { "node", N_ ("Node") },
  [PLUMB_FIELD_ACTIVITY] = { "activity", N_ ("Activity") },
  [PLUMB_FIELD_OTHER] = { "other", N_ ("Other Pattern Fields") },
  [PLUMB_FIELD_OUTCOME] = { "outcome", N_ ("Outcome") },
};

/* The outcomes that the readers give, and the words that other logs commonly have for them. */
static const struct
{
  const char *word;
  PlumbRole role;
} OUTCOMES[] = {
  { "ok", PLUMB_ROLE_SUCCESS },
  { "failed", PLUMB_ROLE_FAILURE },
  { "requeued", PLUMB_ROLE_RESUBMISSION },
  { "resubmitted", PLUMB_ROLE_RESUBMISSION },
  { "blocked", PLUMB_ROLE_FAILURE },
  { "cancelled", PLUMB_ROLE_CANCELLATION },
  { "killed", PLUMB_ROLE_FAILURE },
  { "timeout", PLUMB_ROLE_FAILURE },
  { "out-of-memory", PLUMB_ROLE_FAILURE },
  { "node-failure", PLUMB_ROLE_FAILURE },
  { "aborted", PLUMB_ROLE_FAILURE },
  { "held", PLUMB_ROLE_FAILURE },
  { "preempted", PLUMB_ROLE_CANCELLATION },
  { "evicted", PLUMB_ROLE_CANCELLATION },
  { "success", PLUMB_ROLE_SUCCESS },
  { "succeeded", PLUMB_ROLE_SUCCESS },
  { "completed", PLUMB_ROLE_SUCCESS },
  { "done", PLUMB_ROLE_SUCCESS },
  { "failure", PLUMB_ROLE_FAILURE },
  { "error", PLUMB_ROLE_FAILURE },
  { "retry", PLUMB_ROLE_RESUBMISSION },
  { "canceled", PLUMB_ROLE_CANCELLATION },
};

const char *
plumb_field_get_name (PlumbField field)
{
  g_return_val_if_fail (field < PLUMB_N_FIELDS, NULL);

  return FIELDS[field].name;
}

const char *
plumb_field_get_title (PlumbField field)
{
  g_return_val_if_fail (field < PLUMB_N_FIELDS, NULL);

  return _ (FIELDS[field].title);
}

gboolean
plumb_field_from_name (const char *name, PlumbField *field)
{
  g_autofree char *spelling = g_strdelimit (g_ascii_strdown (name, -1), "_ ", '-');

  if (g_str_equal (spelling, "organization"))
    return plumb_field_from_name ("organisation", field);

  for (PlumbField candidate = 0; candidate < PLUMB_N_FIELDS; candidate++)
    if (g_str_equal (spelling, FIELDS[candidate].name))
      {
        *field = candidate;
        return TRUE;
      }

  return FALSE;
}

gboolean
plumb_field_is_shareable (PlumbField field)
{
  return (PLUMB_FIELDS_SHAREABLE & PLUMB_FIELD_BIT (field)) != 0;
}

gboolean
plumb_fields_parse (const char *names, PlumbFields *fields, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (names, ",", -1);
  PlumbFields found = 0;

  for (guint i = 0; parts[i] != NULL; i++)
    {
      PlumbField field;

      if (!plumb_field_from_name (g_strstrip (parts[i]), &field))
        {
          g_autofree char *known = plumb_fields_to_string (PLUMB_FIELDS_ALL);

          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("“%s” is not a field. The fields are %s"), parts[i], known);
          return FALSE;
        }
      found |= PLUMB_FIELD_BIT (field);
    }

  *fields = found;
  return TRUE;
}

char *
plumb_fields_to_string (PlumbFields fields)
{
  GString *names = g_string_new (NULL);

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    if (fields & PLUMB_FIELD_BIT (field))
      g_string_append_printf (names, "%s%s", names->len > 0 ? "," : "", FIELDS[field].name);

  return g_string_free (names, FALSE);
}

PlumbField
plumb_symbol_get_field (const char *symbol)
{
  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    if (g_str_has_prefix (symbol, FIELDS[field].name) && symbol[strlen (FIELDS[field].name)] == ':')
      return field;

  return PLUMB_FIELD_ACTIVITY;
}

const char *
plumb_symbol_get_value (const char *symbol)
{
  return plumb_symbol_get_field (symbol) == PLUMB_FIELD_ACTIVITY ? symbol
                                                                 : strchr (symbol, ':') + 1;
}

PlumbRole
plumb_symbol_get_role (const char *symbol)
{
  PlumbField field = plumb_symbol_get_field (symbol);
  const char *value = plumb_symbol_get_value (symbol);

  if (field != PLUMB_FIELD_OUTCOME && field != PLUMB_FIELD_ACTIVITY)
    return PLUMB_ROLE_STEP;

  for (gsize i = 0; i < G_N_ELEMENTS (OUTCOMES); i++)
    if (g_ascii_strcasecmp (value, OUTCOMES[i].word) == 0)
      return OUTCOMES[i].role;

  return PLUMB_ROLE_STEP;
}

gboolean
plumb_symbol_is_failure (const char *symbol)
{
  PlumbRole role = plumb_symbol_get_role (symbol);

  /* A resubmission follows the failure that caused it. */
  return role == PLUMB_ROLE_FAILURE
         || (role == PLUMB_ROLE_RESUBMISSION
             && g_ascii_strcasecmp (plumb_symbol_get_value (symbol), "resubmitted") != 0);
}
