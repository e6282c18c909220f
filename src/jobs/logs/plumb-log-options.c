/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-log-options.h"

#include <glib/gi18n.h>

#include "options/plumb-option-types.h"

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("site", text, PlumbLogOptions, site),
      .help = N_ ("The site of all logs, or of those whose path matches FILES"),
      .placeholder = N_ ("[FILES=]NAME"),
      .is_per_file = TRUE,
      .label = N_ ("Site"),
      .tooltip = N_ ("Logs of one site are joined, and shown together across sites"),
  },
  {
      PLUMB_OPTION ("gateway", text, PlumbLogOptions, gateway),
      .help = N_ ("The host that wrote a Globus log"),
      .placeholder = N_ ("[FILES=]NAME"),
      .is_per_file = TRUE,
      .label = N_ ("Gateway"),
      .tooltip = N_ ("The host that wrote this log"),
  },
  {
      PLUMB_OPTION ("zone", text, PlumbLogOptions, zone),
      .help = N_ ("The time zone of times that name none"),
      .placeholder = N_ ("[FILES=]ZONE"),
      .is_per_file = TRUE,
      .label = N_ ("Time Zone, if Not This Computer’s"),
      .tooltip = N_ ("Such as UTC, Europe/Amsterdam or +02:00"),
  },
  {
      PLUMB_OPTION ("pattern", texts, PlumbLogOptions, patterns),
      .help = N_ ("Read any log with a regular expression that has named groups"),
      .placeholder = N_ ("REGEX"),
  },
  {
      PLUMB_OPTION ("columns", text, PlumbLogOptions, columns),
      .help = N_ ("The titles of an event table’s columns"),
      .placeholder = N_ ("CASE,ACTIVITY[,TIME]"),
      .label = N_ ("Columns for Case, Activity and Time"),
      .tooltip = N_ ("The titles of an event table’s columns, with commas between them"),
  },
  {
      PLUMB_OPTION ("date-order", choice, PlumbLogOptions, date_order),
      .choices = plumb_date_order_names,
      .choice_labels = PLUMB_STRINGS (N_ ("Automatic"),
                                      N_ ("Day, Month, Year"),
                                      N_ ("Month, Day, Year"),
                                      N_ ("Year, Month, Day")),
      .help = N_ ("The order of day, month and year"),
      .label = N_ ("Date Order"),
      .tooltip = N_ ("For dates such as 01/02/2024"),
  },
  {
      PLUMB_OPTION ("epoch", choice, PlumbLogOptions, epoch_unit),
      .choices = plumb_epoch_unit_names,
      .help = N_ ("What a time that is a number counts"),
  },
  {
      PLUMB_OPTION ("encoding", text, PlumbLogOptions, encoding),
      .help = N_ ("The text encoding, if it is not detected correctly"),
      .label = N_ ("Text Encoding"),
      .tooltip = N_ ("Such as UTF-8, UTF-16LE or WINDOWS-1252"),
  },
  { NULL },
};

const PlumbOptionSet plumb_log_option_set = { options, sizeof (PlumbLogOptions) };

void
plumb_log_options_copy (PlumbLogOptions *self, const PlumbLogOptions *source)
{
  plumb_options_init (&plumb_log_option_set, self, source);
}

void
plumb_log_options_clear (PlumbLogOptions *self)
{
  plumb_options_clear (&plumb_log_option_set, self);
}
