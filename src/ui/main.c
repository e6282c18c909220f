/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-allocator.h"
#include "base/plumb-init.h"
#include "ui/app/plumb-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (PlumbApplication) application = NULL;

  plumb_init ();
  plumb_allocator_init ();
  application = plumb_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
