/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-command.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#include "base/plumb-allocator.h"
#include "base/plumb-helper.h"
#include "base/plumb-init.h"
#include "cli/plumb-option-arguments.h"

#define PROGRAM "plumbline-cli"

static void
print_usage (const PlumbCommand *commands, FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: plumbline-cli COMMAND [OPTION…]"));
  for (; commands->name != NULL; commands++)
    fprintf (stream, "  %-16s %s\n", commands->name, _ (commands->summary));
  fprintf (stream, "\n%s\n", _ ("“plumbline-cli COMMAND --help” lists a command’s options."));
}

/* How many of @words the command's name takes up: none if they name another. */
static guint
match (const PlumbCommand *command, char **words)
{
  g_auto (GStrv) name = g_strsplit (command->name, " ", -1);
  guint n_words = 0;

  for (; name[n_words] != NULL; n_words++)
    if (g_strcmp0 (name[n_words], words[n_words]) != 0)
      return 0;

  return n_words;
}

static PlumbExit
run_extras (char **argv)
{
  g_autofree char *path = plumb_helper_get_path (PROGRAM "-extras");

  execv (path, argv);
  plumb_command_note (_ ("Could not start “%s”: %s"), path, g_strerror (errno));

  return PLUMB_EXIT_FAILED;
}

static PlumbExit
run (const PlumbCommand *command, char **words)
{
  g_autofree char *title = g_strconcat (PROGRAM " ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (command->operands));
  g_auto (GStrv) arguments = g_strdupv (words);
  g_autoptr (GError) error = NULL;
  PlumbExit status;

  g_set_prgname (title);
  g_option_context_set_summary (context, _ (command->summary));
  status = command->run (context, &arguments, &error);

  if (error != NULL)
    {
      plumb_command_note ("%s: %s", PROGRAM, error->message);
      plumb_option_arguments_advise_on (error);
      if (error->domain == G_OPTION_ERROR)
        plumb_command_note (_ ("Try “%s --help”."), title);
      return PLUMB_EXIT_FAILED;
    }

  if (fflush (stdout) != 0 || ferror (stdout))
    {
      plumb_command_note (_ ("Could not write the result: %s"), g_strerror (errno));
      return PLUMB_EXIT_FAILED;
    }

  return status;
}

PlumbExit
plumb_command_dispatch (const PlumbCommand *commands, char **argv)
{
  const char *first = argv[1] != NULL ? argv[1] : "";

  plumb_init ();
  plumb_allocator_init ();

  /* Cron and containers run in the C locale, in which GLib would refuse a non-ASCII argument. */
  if (g_str_equal (nl_langinfo (CODESET), "ANSI_X3.4-1968"))
    setlocale (LC_CTYPE, "C.UTF-8");

  for (const PlumbCommand *command = commands; command->name != NULL; command++)
    {
      guint n_words = match (command, argv + 1);
      PlumbExit status;

      if (n_words == 0)
        continue;

      status = command->run != NULL ? run (command, argv + n_words) : PLUMB_EXIT_HAND_OVER;

      return status == PLUMB_EXIT_HAND_OVER ? run_extras (argv) : status;
    }

  if (g_str_equal (first, "--version"))
    {
      puts (PROGRAM " " PACKAGE_VERSION);
      return PLUMB_EXIT_DONE;
    }

  if (g_str_equal (first, "--help") || g_str_equal (first, "-h") || g_str_equal (first, "help"))
    {
      print_usage (commands, stdout);
      return PLUMB_EXIT_DONE;
    }

  if (*first != '\0')
    plumb_command_note (_ ("“%s” is not a whole command."), first);
  print_usage (commands, stderr);

  return PLUMB_EXIT_FAILED;
}
