/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GIO's entity tag is only the time of the last change, which two quick saves can share. This one
 * adds the size and a hash of the file's end, where a project has the checksum of all its content.
 * The inode is left out, since some file systems number theirs anew at each mount. */

#include "config.h"

#include "io/plumb-file-tag.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define END_BYTES 4096

PlumbFileTag
plumb_file_tag_of_fd (int fd)
{
  PlumbFileTag tag = { "" };
  struct stat status;
  char end[END_BYTES];
  gssize length;

  if (fstat (fd, &status) != 0)
    return tag;

  length = pread (fd, end, sizeof end, MAX (status.st_size - END_BYTES, 0));
  g_snprintf (tag.text, sizeof tag.text,
              "%" G_GINT64_FORMAT ".%09ld %" G_GINT64_FORMAT " %" G_GINT64_MODIFIER "x",
              (gint64) status.st_mtim.tv_sec, status.st_mtim.tv_nsec, (gint64) status.st_size,
              (guint64) XXH3_64bits (end, MAX (length, 0)));

  return tag;
}

PlumbFileTag
plumb_file_tag_of_path (const char *path)
{
  /* Opening a named pipe would disturb the program at its other end. */
  int fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? open (path, O_RDONLY | O_CLOEXEC) : -1;
  PlumbFileTag tag = { "" };

  if (fd >= 0)
    {
      tag = plumb_file_tag_of_fd (fd);
      close (fd);
    }

  return tag;
}
