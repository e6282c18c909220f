/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The workbook, relationships, shared strings and styles parts of ECMA-376, Part 1, section 18. */

#include "config.h"

#include "metrics/import/xlsx/plumb-xlsx-workbook.h"

#include <stdlib.h>
#include <string.h>

#include "metrics/import/xlsx/plumb-xlsx-package.h"

#define RELATIONS_PATH "xl/_rels/workbook.xml.rels"

/* Quoted and escaped text, padding, and colours, locales and conditions in brackets. */
#define LITERALS "\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^]]*\\]|general|e[+-]"

typedef struct
{
  PlumbXlsxWorkbook *workbook;
  GHashTable *sheet_path_by_id;
  GHashTable *format_by_id;
  GRegex *literals;
  char *strings_path;
  char *styles_path;
  GString *string;
  gboolean in_cell_styles;
  gboolean in_phonetics;
} Opening;

static void
clear_opening (Opening *opening)
{
  g_hash_table_unref (opening->sheet_path_by_id);
  g_hash_table_unref (opening->format_by_id);
  g_regex_unref (opening->literals);
  g_free (opening->strings_path);
  g_free (opening->styles_path);
  g_string_free (opening->string, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Opening, clear_opening)

static const char *
get_text (const PlumbXmlElement *element, const char *attribute)
{
  const char *value = plumb_xml_element_get (element, attribute);

  return value != NULL ? value : "";
}

static void
start_relation (const char *name, const PlumbXmlElement *element, gpointer user_data)
{
  Opening *opening = user_data;
  g_autofree char *rooted = g_canonicalize_filename (get_text (element, "Target"), "/xl");
  const char *type = get_text (element, "Type");

  if (g_str_has_suffix (type, "/worksheet"))
    g_hash_table_insert (opening->sheet_path_by_id, g_strdup (get_text (element, "Id")),
                         g_strdup (rooted + 1));
  else if (g_str_has_suffix (type, "/sharedStrings") && opening->strings_path == NULL)
    opening->strings_path = g_strdup (rooted + 1);
  else if (g_str_has_suffix (type, "/styles") && opening->styles_path == NULL)
    opening->styles_path = g_strdup (rooted + 1);
}

static void
start_in_workbook (const char *name, const PlumbXmlElement *element, gpointer user_data)
{
  Opening *opening = user_data;

  if (g_str_equal (name, "workbookPr"))
    {
      const char *value = get_text (element, "date1904");

      opening->workbook->counts_from_1904 |=
          g_str_equal (value, "1") || g_str_equal (value, "true");
    }
  else if (g_str_equal (name, "sheet") && !g_str_has_suffix (get_text (element, "state"), "idden"))
    {
      const char *path = g_hash_table_lookup (opening->sheet_path_by_id, get_text (element, "id"));

      if (path == NULL)
        return;

      g_ptr_array_add (opening->workbook->sheet_paths, g_strdup (path));
      g_ptr_array_add (opening->workbook->sheet_names, g_strdup (get_text (element, "name")));
    }
}

static void
start_in_strings (const char *name, const PlumbXmlElement *element, gpointer user_data)
{
  Opening *opening = user_data;

  opening->in_phonetics |= g_str_equal (name, "rPh");
}

static gboolean
end_in_strings (const char *name, const GString *text, gpointer user_data, GError **error)
{
  Opening *opening = user_data;

  if (g_str_equal (name, "t") && !opening->in_phonetics)
    g_string_append_len (opening->string, text->str, text->len);
  else if (g_str_equal (name, "rPh"))
    opening->in_phonetics = FALSE;
  else if (g_str_equal (name, "si"))
    {
      g_ptr_array_add (opening->workbook->strings, g_strdup (opening->string->str));
      g_string_truncate (opening->string, 0);
    }

  return TRUE;
}

static PlumbXlsxFormat
classify_code (const Opening *opening, const char *code)
{
  g_autofree char *lower = g_ascii_strdown (code, -1);
  g_autofree char *bare = g_regex_replace_literal (opening->literals, lower, -1, 0, "", 0, NULL);

  if (bare == NULL)
    return PLUMB_XLSX_PLAIN;
  if (strchr (bare, '[') != NULL)
    return PLUMB_XLSX_ELAPSED;
  if (strpbrk (bare, "ymdhs") != NULL)
    return PLUMB_XLSX_TIME;

  return strchr (bare, '%') != NULL ? PLUMB_XLSX_PERCENT : PLUMB_XLSX_PLAIN;
}

/* The formats from 27 to 36 and from 50 to 58 are East Asian ones. */
static PlumbXlsxFormat
classify_built_in (guint64 id)
{
  if (id == 9 || id == 10)
    return PLUMB_XLSX_PERCENT;
  if (id == 46)
    return PLUMB_XLSX_ELAPSED;

  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47)
                 || (id >= 50 && id <= 58)
             ? PLUMB_XLSX_TIME
             : PLUMB_XLSX_PLAIN;
}

static void
start_in_styles (const char *name, const PlumbXmlElement *element, gpointer user_data)
{
  Opening *opening = user_data;

  if (g_str_equal (name, "cellXfs"))
    opening->in_cell_styles = TRUE;
  else if (g_str_equal (name, "numFmt"))
    {
      PlumbXlsxFormat format = classify_code (opening, get_text (element, "formatCode"));

      g_hash_table_insert (opening->format_by_id, g_strdup (get_text (element, "numFmtId")),
                           GUINT_TO_POINTER (format));
    }
  else if (g_str_equal (name, "xf") && opening->in_cell_styles)
    {
      const char *id = get_text (element, "numFmtId");
      gpointer custom;
      PlumbXlsxFormat format =
          g_hash_table_lookup_extended (opening->format_by_id, id, NULL, &custom)
              ? GPOINTER_TO_UINT (custom)
              : classify_built_in (g_ascii_strtoull (id, NULL, 10));

      g_array_append_val (opening->workbook->formats, format);
    }
}

static gboolean
end_in_styles (const char *name, const GString *text, gpointer user_data, GError **error)
{
  Opening *opening = user_data;

  if (g_str_equal (name, "cellXfs"))
    opening->in_cell_styles = FALSE;

  return TRUE;
}

PlumbXlsxWorkbook *
plumb_xlsx_workbook_open (GBytes *package, const PlumbMonitor *monitor, GError **error)
{
  static const PlumbXmlHandler relations = { start_relation }, workbook = { start_in_workbook },
                               strings = { start_in_strings, end_in_strings },
                               styles = { start_in_styles, end_in_styles };
  g_autoptr (PlumbXlsxWorkbook) self = g_new0 (PlumbXlsxWorkbook, 1);
  g_auto (Opening) opening = {
    .workbook = self,
    .sheet_path_by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .format_by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .literals = g_regex_new (LITERALS, 0, 0, NULL),
    .string = g_string_new (NULL),
  };

  self->package = g_bytes_ref (package);
  self->sheet_names = g_ptr_array_new_with_free_func (g_free);
  self->sheet_paths = g_ptr_array_new_with_free_func (g_free);
  self->strings = g_ptr_array_new_with_free_func (g_free);
  self->formats = g_array_new (FALSE, FALSE, sizeof (PlumbXlsxFormat));

  if (!plumb_xlsx_package_parse (package, RELATIONS_PATH, &relations, &opening, monitor, error)
      || !plumb_xlsx_package_parse (package, PLUMB_XLSX_WORKBOOK_PATH, &workbook, &opening, monitor,
                                    error)
      || (opening.strings_path != NULL
          && !plumb_xlsx_package_parse (package, opening.strings_path, &strings, &opening, monitor,
                                        error))
      || (opening.styles_path != NULL
          && !plumb_xlsx_package_parse (package, opening.styles_path, &styles, &opening, monitor,
                                        error)))
    return NULL;

  return g_steal_pointer (&self);
}

void
plumb_xlsx_workbook_free (PlumbXlsxWorkbook *self)
{
  g_bytes_unref (self->package);
  g_ptr_array_unref (self->sheet_names);
  g_ptr_array_unref (self->sheet_paths);
  g_ptr_array_unref (self->strings);
  g_array_unref (self->formats);
  g_free (self);
}
