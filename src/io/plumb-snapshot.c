/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Users' files are copied and never mapped, because log rotation may truncate one at any moment. A
 * mapping would then read as zeros in its last page, raise SIGBUS beyond that, and show new bytes
 * once the file had grown again.
 *
 * The copy on disk is for large files. Learning from ten columns of a 2 GB table takes 76 MiB with
 * it and 2 GiB without, and it costs about 0.7 s a gigabyte. */

#include "config.h"

#include "io/plumb-snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/plumb-error.h"
#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"

#define PIECE_BYTES (2 * PLUMB_HUGE_PAGE_BYTES)

/* What read_fully() returns when the file ends early. Values of errno are positive. */
#define CUT_SHORT (-1)

typedef struct
{
  int fd;
  char *data;
  gsize size;
  atomic_int failure;
} Copy;

/* Returns 0, CUT_SHORT or a value of errno. */
static int
read_fully (int fd, char *data, gsize size, gsize offset)
{
  for (gsize done = 0; done < size;)
    {
      gssize n_read =
          TEMP_FAILURE_RETRY (pread (fd, data + done, size - done, (off_t) (offset + done)));

      if (n_read <= 0)
        return n_read < 0 ? errno : CUT_SHORT;
      done += n_read;
    }

  return 0;
}

/* Turns what read_fully() returned into an error. */
static gboolean
check_failure (int failure, GError **error)
{
  if (failure == CUT_SHORT)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
                         _ ("The file was cut short while it was being read; try again"));
  else if (failure != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (failure), g_strerror (failure));

  return failure == 0;
}

static gboolean
is_untouched (int fd, const struct stat *before)
{
  struct stat now;

  return fstat (fd, &now) == 0 && now.st_size == before->st_size
         && now.st_ctim.tv_sec == before->st_ctim.tv_sec
         && now.st_ctim.tv_nsec == before->st_ctim.tv_nsec;
}

/* A log that was only appended to and one that was truncated and has grown again look alike to
 * fstat(), so the copy of any file that has changed is compared with it. */
static gboolean
check_copy (int fd,
            const struct stat *status,
            const char *data,
            gboolean is_mapped,
            const PlumbMonitor *monitor,
            GError **error)
{
  g_autofree char *piece = NULL;
  int failure = 0;

  if (is_untouched (fd, status))
    return TRUE;

  piece = g_malloc (PIECE_BYTES);
  for (gsize offset = 0; failure == 0 && offset < (gsize) status->st_size; offset += PIECE_BYTES)
    {
      gsize size = MIN (PIECE_BYTES, status->st_size - offset);

      if (!plumb_monitor_check (monitor, error))
        return FALSE;

      failure = read_fully (fd, piece, size, offset);
      if (failure == 0 && memcmp (piece, data + offset, size) != 0)
        failure = CUT_SHORT;
      if (is_mapped)
        plumb_snapshot_release (data + offset, size);
    }

  return check_failure (failure, error);
}

static void
read_piece (gsize piece, guint worker, gpointer user_data)
{
  Copy *copy = user_data;
  gsize offset = piece * PIECE_BYTES;
  int failure =
      read_fully (copy->fd, copy->data + offset, MIN (PIECE_BYTES, copy->size - offset), offset);

  if (failure != 0)
    copy->failure = failure;
}

GBytes *
plumb_snapshot_in_memory (int fd,
                          const struct stat *status,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  gsize size = status->st_size;
  g_autofree char *data = plumb_alloc_large (size, 1);
  Copy copy = { fd, data, size };

  if (!plumb_parallel_for ((size + PIECE_BYTES - 1) / PIECE_BYTES, read_piece, &copy, monitor,
                           _ ("Opening the file"), error)
      || !check_failure (copy.failure, error)
      || !check_copy (fd, status, data, FALSE, monitor, error))
    return NULL;

  return g_bytes_new_take (g_steal_pointer (&data), size);
}

static gboolean
copy_file (int fd, gsize size, int copy, const PlumbMonitor *monitor, GError **error)
{
  for (off_t offset = 0; (gsize) offset < size;)
    {
      gssize n_copied;

      if (!plumb_monitor_step (monitor, _ ("Opening the file"), (double) offset / (double) size,
                               error))
        return FALSE;

      n_copied =
          TEMP_FAILURE_RETRY (sendfile (copy, fd, &offset, MIN (PIECE_BYTES, size - offset)));
      if (n_copied <= 0)
        return check_failure (n_copied < 0 ? errno : CUT_SHORT, error);
    }

  return TRUE;
}

GBytes *
plumb_snapshot_on_disk (int fd,
                        const struct stat *status,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  /* GLib's default is /tmp, which many systems keep in memory. */
  const char *folder = g_getenv ("TMPDIR") != NULL ? g_getenv ("TMPDIR") : "/var/tmp";
  g_autofree char *path = g_build_filename (folder, "plumbline-XXXXXX", NULL);
  int copy = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  g_autoptr (GMappedFile) mapping = NULL;

  if (copy < 0)
    {
      plumb_error_set_errno (error);
      return NULL;
    }

  unlink (path);
  if (copy_file (fd, status->st_size, copy, monitor, error))
    mapping = g_mapped_file_new_from_fd (copy, FALSE, error);
  close (copy);

  if (mapping == NULL
      || !check_copy (fd, status, g_mapped_file_get_contents (mapping), TRUE, monitor, error))
    return NULL;

  return g_mapped_file_get_bytes (mapping);
}

void
plumb_snapshot_release (const char *start, gsize size)
{
  gsize offset = GPOINTER_TO_SIZE (start) % sysconf (_SC_PAGESIZE);

  madvise ((char *) start - offset, size + offset, MADV_DONTNEED);
}
