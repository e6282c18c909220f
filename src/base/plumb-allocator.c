/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each library meets a failed allocation in its own way: GLib aborts, GSL and YAJL go on with a
 * null pointer, and OpenBLAS tries again for ever. Few have a hook, but all end up in malloc(). So
 * the program defines that family of functions itself, as ELF allows, and passes each call on to
 * the C library, or to whichever allocator was preloaded. */

#include "config.h"

#include "base/plumb-allocator.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXIT_OUT_OF_MEMORY 2
#define THREAD_STACK_BYTES (16 << 20)

static char message[1024] = "There is not enough memory\n";
static _Atomic PlumbOutOfMemoryFunc handler;
static _Thread_local gboolean allows_failure;

/* Files being written have no name yet, and so vanish with the process. */
G_NORETURN static void
exit_out_of_memory (void)
{
  static atomic_flag is_said = ATOMIC_FLAG_INIT;

  /* The first thread to get here ends the others. */
  while (atomic_flag_test_and_set (&is_said))
    pause ();

  G_GNUC_UNUSED gssize written = write (STDERR_FILENO, message, strlen (message));

  _exit (EXIT_OUT_OF_MEMORY);
}

/* Two failures bypass malloc(), and GLib aborts on both: there is no room for a thread's stack, or
 * an array has outgrown its size. */
static void
on_glib_error (const char *domain, GLogLevelFlags level, const char *text, gpointer user_data)
{
  if (mmap (NULL, THREAD_STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
          == MAP_FAILED
      || strstr (text, "overflow") != NULL)
    exit_out_of_memory ();

  g_log_default_handler (domain, level, text, NULL);
}

void
plumb_allocator_init (void)
{
  g_snprintf (message, sizeof message, "%s: %s\n", program_invocation_short_name,
              _ ("There is not enough memory"));
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
}

void
plumb_allocator_set_handler (PlumbOutOfMemoryFunc func)
{
  handler = func;
}

void
plumb_allocator_allow_failure (gboolean allows)
{
  allows_failure = allows;
}

/* OpenBLAS asks this as it loads, and would otherwise start a thread with a buffer of 128 MiB for
 * each core. Plumbline never uses those, and a failure to start one ends the program. */
int openblas_num_threads_env (void);

int
openblas_num_threads_env (void)
{
  return 1;
}

/* The sanitizers define malloc() themselves. GCC and Clang announce them differently. */
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)                                \
    && !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)

static gboolean
should_retry (int code)
{
  PlumbOutOfMemoryFunc func = handler;

  if (code != ENOMEM || allows_failure)
    return FALSE;
  if (func == NULL || !func ())
    exit_out_of_memory ();

  return TRUE;
}

/* The definition of @function that the one in this file hides. */
#define NEXT(function)                                                                             \
  ({                                                                                               \
    static __typeof__ (&function) _Atomic next;                                                    \
    if (G_UNLIKELY (next == NULL))                                                                 \
      next = (__typeof__ (&function)) dlsym (RTLD_NEXT, #function);                                \
    atomic_load (&next);                                                                           \
  })

#define RETURN_ALLOCATED(call)                                                                     \
  void *memory;                                                                                    \
  while ((memory = (call)) == NULL && should_retry (errno))                                        \
    continue;                                                                                      \
  return memory

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

void *
malloc (size_t size)
{
  RETURN_ALLOCATED (NEXT (malloc) (size));
}

void *
calloc (size_t n_elements, size_t size)
{
  RETURN_ALLOCATED (NEXT (calloc) (n_elements, size));
}

void *
realloc (void *old, size_t size)
{
  /* Shrinking to nothing returns NULL without having failed. */
  if (size == 0)
    return NEXT (realloc) (old, size);

  RETURN_ALLOCATED (NEXT (realloc) (old, size));
}

void *
aligned_alloc (size_t alignment, size_t size)
{
  RETURN_ALLOCATED (NEXT (aligned_alloc) (alignment, size));
}

void *
memalign (size_t alignment, size_t size)
{
  RETURN_ALLOCATED (NEXT (memalign) (alignment, size));
}

int
posix_memalign (void **memory, size_t alignment, size_t size)
{
  int code;

  while ((code = NEXT (posix_memalign) (memory, alignment, size)) != 0 && should_retry (code))
    continue;

  return code;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

#endif
