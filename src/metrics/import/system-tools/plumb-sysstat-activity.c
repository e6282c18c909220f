/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/system-tools/plumb-sysstat-activity.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"

#define NO_KEY G_MAXUINT

/* Stands for as many columns as the rows have. */
#define EACH_CPU "CPU*"

struct _PlumbSysstatActivity
{
  GPtrArray *columns;
  guint key;
  const char *group;
  gboolean is_open_ended;
  gboolean is_inventory;
  gboolean has_short_rows;

  char *host;
  GHashTable *series_by_instance; /* To an array of guint, by column. */
};

/* Activities without instances, by the column that sysstat puts first. Their other columns may
 * recur elsewhere. */
static const char *const groups[][2] = {
  { "proc/s", "tasks" },
  { "pswpin/s", "swap" },
  { "kbswpfree", "swap" },
  { "pgpgin/s", "paging" },
  { "tps", "io" },
  { "kbmemfree", "memory" },
  { "frmpg/s", "memory" },
  { "kbhugfree", "memory" },
  { "dentunusd", "kernel" },
  { "runq-sz", "queue" },
  { "call/s", "nfs" },
  { "scall/s", "nfsd" },
  { "totsck", "sockets" },
  { "tcp6sck", "sockets" },
  { "irec/s", "ip" },
  { "ihdrerr/s", "ip" },
  { "imsg/s", "icmp" },
  { "ierr/s", "icmp" },
  { "active/s", "tcp" },
  { "atmptf/s", "tcp" },
  { "idgm/s", "udp" },
  { "irec6/s", "ip" },
  { "ihdrer6/s", "ip" },
  { "imsg6/s", "icmp" },
  { "ierr6/s", "icmp" },
  { "idgm6/s", "udp" },
  { "%scpu-10", "pressure" },
  { "%sio-10", "pressure" },
  { "%smem-10", "pressure" },
};

static gboolean
is_among (const char *word, const char *const *words)
{
  for (; *words != NULL; words++)
    if (g_ascii_strcasecmp (word, *words) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
is_key (const char *column)
{
  static const char *const keys[] = { "CPU",    "DEV", "IFACE", "FILESYSTEM", "MOUNTPOINT",
                                      "INTR",   "TTY", "FAN",   "TEMP",       "IN",
                                      "FCHOST", "BAT", "NODE",  NULL };

  return is_among (column, keys);
}

/* A column that holds no metric. */
static gboolean
is_description (const char *column)
{
  static const char *const descriptions[] = { "DEVICE", "status", "interval", "timestamp", NULL };

  return is_among (column, descriptions) || strcasestr (column, "hostname") != NULL;
}

static const char *
find_group (const char *column)
{
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_ascii_strcasecmp (column, groups[i][0]) == 0)
      return groups[i][1];

  return NULL;
}

/* A spreadsheet may have formatted a processor's number, and sadf's for all of them is -1. */
static void
append_instance (GString *name, const char *group, const char *instance)
{
  double number;

  if (g_ascii_strcasecmp (group, "CPU") != 0
      || plumb_number_parse (instance, -1, PLUMB_DECIMAL_POINT, &number, NULL) != PLUMB_CELL_NUMBER)
    g_string_append_printf (name, "/%s", g_str_equal (instance, "-1") ? "all" : instance);
  else if (number < 0)
    g_string_append (name, "/all");
  else
    g_string_append_printf (name, "/%.0f", number);
}

static guint
declare (const PlumbSysstatActivity *self,
         const char *instance,
         guint index,
         PlumbSeriesBuilder *builder)
{
  guint last = self->columns->len - 1;
  const char *column = g_ptr_array_index (self->columns, MIN (index, last));
  g_autoptr (GString) name = g_string_new (self->host);

  if (index == self->key || is_description (column))
    return PLUMB_NO_SERIES;

  if (self->group != NULL)
    g_string_append_printf (name, "/%s", self->group);
  if (self->key != NO_KEY)
    append_instance (name, self->group, instance);
  g_string_append_printf (name, "/%s", column);
  if (self->is_open_ended && index >= last)
    g_string_append_printf (name, "%u", index - last + 1);

  return plumb_series_builder_declare (builder, name->str, *column == '%' ? "%" : NULL,
                                       PLUMB_KIND_GAUGE);
}

static const GArray *
get_series (PlumbSysstatActivity *self,
            const char *host,
            const char *instance,
            guint n_values,
            PlumbSeriesBuilder *builder)
{
  GArray *series;

  if (g_strcmp0 (host, self->host) != 0)
    {
      g_free (self->host);
      self->host = g_strdup (host);
      g_hash_table_remove_all (self->series_by_instance);
    }

  series = g_hash_table_lookup (self->series_by_instance, instance);
  if (series == NULL)
    {
      series = g_array_new (FALSE, FALSE, sizeof (guint));
      g_hash_table_insert (self->series_by_instance, g_strdup (instance), series);
    }

  /* The rows of an open-ended activity may differ in length. */
  if (series->len > n_values)
    g_array_set_size (series, n_values);
  while (series->len < n_values)
    {
      guint number = declare (self, instance, series->len, builder);

      g_array_append_val (series, number);
    }

  return series;
}

static gboolean
check_column (const char *column, GError **error)
{
  if (!g_str_has_suffix (column, "[...]"))
    return TRUE;

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("These rows do not say which value is which; run sadf without -h"));

  return FALSE;
}

gboolean
plumb_sysstat_check_unrounded (const PlumbToolLines *row,
                               guint first,
                               const GArray *series,
                               GError **error)
{
  for (guint i = 0; i < series->len; i++)
    {
      const PlumbCsvField *field = &row->fields[first + i];

      if (isnan (row->values[first + i]) && g_ascii_isdigit (*field->text)
          && strchr ("BkMGTP", field->text[field->length - 1]) != NULL
          && g_array_index (series, guint, i) != PLUMB_NO_SERIES)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("“%s” is rounded for reading; run the tool without -h and --human"),
                       field->text);
          return FALSE;
        }
    }

  return TRUE;
}

PlumbSysstatActivity *
plumb_sysstat_activity_new (const PlumbToolLines *header, guint first, GError **error)
{
  PlumbSysstatActivity *self;

  for (guint i = first; i < header->record.n_fields; i++)
    if (!check_column (plumb_tool_lines_get (header, i), error))
      return NULL;

  self = g_new0 (PlumbSysstatActivity, 1);
  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->series_by_instance =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  self->key = NO_KEY;

  for (guint i = first; i < header->record.n_fields; i++)
    {
      char *column = g_strdup (plumb_tool_lines_get (header, i));

      if (self->group == NULL)
        self->group = find_group (column);
      if (self->key == NO_KEY && is_key (column))
        {
          self->key = self->columns->len;
          self->group = column;
        }

      self->is_inventory |= g_str_equal (column, "idvendor");
      self->is_open_ended = g_str_equal (column, EACH_CPU);
      g_ptr_array_add (self->columns, column);
    }

  return self;
}

void
plumb_sysstat_activity_free (PlumbSysstatActivity *self)
{
  g_ptr_array_unref (self->columns);
  g_hash_table_unref (self->series_by_instance);
  g_free (self->host);
  g_free (self);
}

gboolean
plumb_sysstat_activity_read_row (PlumbSysstatActivity *self,
                                 const PlumbToolLines *row,
                                 guint first,
                                 const char *host,
                                 double seconds,
                                 PlumbSeriesBuilder *builder,
                                 GError **error)
{
  guint n_columns = self->columns->len;
  guint n_values = row->record.n_fields - first;
  const char *instance = self->key != NO_KEY ? plumb_tool_lines_get (row, first + self->key) : "";
  const GArray *series;

  if (self->is_inventory)
    return TRUE;

  /* Where blanks set columns apart, a mount point or a description at the end may hold some. */
  if (n_values > n_columns && n_columns > 0 && row->separator == ' '
      && (self->key == n_columns - 1
          || is_description (g_ptr_array_index (self->columns, n_columns - 1))))
    {
      if (self->key == n_columns - 1)
        instance = plumb_tool_lines_join (row, first + self->key, row->record.n_fields);
      n_values = n_columns;
    }

  /* Old versions print too few values for a processor that is offline. */
  if (n_values < n_columns && row->separator == ' ' && !row->is_unfinished)
    {
      if (!self->has_short_rows)
        plumb_samples_add_note (
            row->reading->samples,
            _ ("Rows with fewer values than their header, such as line %u, were left out."),
            (guint) row->record.line);
      self->has_short_rows = TRUE;
      return TRUE;
    }

  if ((row->separator == ' ' ? n_values : row->n_written - first) < n_columns
      || (n_values > n_columns && !self->is_open_ended))
    return plumb_tool_lines_reject (row, error);

  series = get_series (self, host, instance, n_values, builder);

  return plumb_sysstat_check_unrounded (row, first, series, error)
         && plumb_tool_lines_add_row (row, first, series, seconds, builder, error);
}
