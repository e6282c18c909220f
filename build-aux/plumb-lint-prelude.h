/* SPDX-License-Identifier: GPL-3.0-or-later */

/* clang-tidy reads this before each file. GLib gives every type five inline functions for clean-up,
 * and checking those of the libraries' types took a third of its time. It never follows calls to
 * them, so their declarations are enough. */

#include "config.h"

#include <glib.h>

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)                                  \
  typedef Type *Type##_autoptr;                                                                    \
  typedef GList *Type##_listautoptr;                                                               \
  void glib_autoptr_cleanup_##Type (Type **pointer);                                               \
  void glib_listautoptr_cleanup_##Type (GList **list);
