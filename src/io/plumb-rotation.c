/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The copies of a log lie beside it, named as logrotate names them: "log.2" is older than "log.1",
 * a date as in "log-20240305" sorts as it reads, either may stand before the log's extension, and
 * any may be compressed. Names give the order, since not every compressor keeps a file's time.
 *
 * A copy that was last changed before the log was last read holds nothing new. Among the others,
 * the one in which reading stopped is known by its inode or its bytes. */

#include "config.h"

#include "io/plumb-rotation.h"

#include <glib/gstdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define MAX_NUMBER_DIGITS 5
#define MIN_DATE_LENGTH 8

/* From the oldest to the newest. */
typedef enum
{
  MARK_NUMBER,
  MARK_DATE,
  MARK_OTHER, /* Such as "log.old", which has no place in the order. */
} MarkKind;

typedef struct
{
  char *path;
  char *mark; /* What its name adds to the log's, apart from compression. */
  MarkKind kind;
  gboolean is_packed;
  guint64 inode;
  gint64 time;
} Copy;

static void
clear_copy (gpointer data)
{
  Copy *copy = data;

  g_free (copy->path);
  g_free (copy->mark);
}

static gboolean
strip_suffix (char *text, const char *suffix)
{
  gboolean has_suffix = g_str_has_suffix (text, suffix);

  if (has_suffix)
    text[strlen (text) - strlen (suffix)] = '\0';
  return has_suffix;
}

static gboolean
strip_compression (char *name)
{
  return strip_suffix (name, ".gz") || strip_suffix (name, ".xz") || strip_suffix (name, ".bz2")
         || strip_suffix (name, ".zst") || strip_suffix (name, ".lz4")
         || strip_suffix (name, ".zip");
}

/* A number needs its dot, since "head-2.log" is more likely the log of another machine. */
static MarkKind
classify_mark (const char *mark)
{
  gsize length = strlen (mark);

  if (length < 2 || strchr (".-_", *mark) == NULL || !g_ascii_isdigit (mark[1]))
    return MARK_OTHER;
  if (*mark == '.' && length <= 1 + MAX_NUMBER_DIGITS
      && mark[1 + strspn (mark + 1, DIGITS)] == '\0')
    return MARK_NUMBER;

  return length > MIN_DATE_LENGTH && mark[strspn (mark, DIGITS ".-_:T")] == '\0' ? MARK_DATE
                                                                                 : MARK_OTHER;
}

/* NULL if @name is not made from @base. */
static char *
dup_mark (const char *name, const char *base)
{
  const char *extension = strrchr (base, '.');
  g_autofree char *mark = NULL;

  if (g_str_has_prefix (name, base))
    return g_strdup (name + strlen (base));
  if (extension == NULL || strncmp (name, base, extension - base) != 0)
    return NULL;

  mark = g_strdup (name + (extension - base));
  return strip_suffix (mark, extension) && classify_mark (mark) != MARK_OTHER
             ? g_steal_pointer (&mark)
             : NULL;
}

static int
compare_copies (gconstpointer a, gconstpointer b)
{
  const Copy *first = a, *second = b;
  int order = (int) first->kind - (int) second->kind;

  if (order == 0 && first->kind == MARK_NUMBER)
    order = (int) (g_ascii_strtoll (second->mark + 1, NULL, 10)
                   - g_ascii_strtoll (first->mark + 1, NULL, 10));
  if (order == 0)
    order = strcmp (first->mark, second->mark);

  return order != 0 ? order : first->is_packed - second->is_packed;
}

static Copy *
get_copy (const GArray *copies, guint index)
{
  return &g_array_index (copies, Copy, index);
}

/* Oldest first. A file with the inode of @position is listed whatever its name. */
static GArray *
list_copies (const char *path, const PlumbFollowPosition *position)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *base = g_path_get_basename (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GArray *copies = g_array_new (FALSE, FALSE, sizeof (Copy));
  const char *name;

  g_array_set_clear_func (copies, clear_copy);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *plain_name = g_strdup (name);
      Copy copy = { g_build_filename (folder, name, NULL) };
      GStatBuf status;

      copy.is_packed = strip_compression (plain_name);
      copy.mark = dup_mark (plain_name, base);
      if (g_str_equal (name, base) || g_stat (copy.path, &status) != 0 || !S_ISREG (status.st_mode)
          || (copy.mark == NULL && status.st_ino != position->inode))
        {
          clear_copy (&copy);
          continue;
        }

      if (copy.mark == NULL)
        copy.mark = g_strdup (name);
      copy.kind = classify_mark (copy.mark);
      copy.inode = status.st_ino;
      copy.time = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
      g_array_append_val (copies, copy);
    }

  /* While a copy is being compressed it is there twice, and the plain one is whole. */
  g_array_sort (copies, compare_copies);
  for (guint i = copies->len; i > 1; i--)
    if (g_str_equal (get_copy (copies, i - 1)->mark, get_copy (copies, i - 2)->mark))
      g_array_remove_index (copies, i - 1);

  return copies;
}

/* NULL too if a rotation has given its name to another file since the listing. */
static PlumbGeneration *
open_copy (const Copy *copy)
{
  g_autoptr (PlumbGeneration) file = copy->is_packed ? plumb_generation_unpack (copy->path, NULL)
                                                     : plumb_generation_open (copy->path, NULL);

  return file != NULL && file->inode == copy->inode ? g_steal_pointer (&file) : NULL;
}

static PlumbGeneration *
open_at (const Copy *copy, const PlumbFollowPosition *position)
{
  g_autoptr (PlumbGeneration) file = open_copy (copy);

  return file != NULL
                 && plumb_generation_take_fingerprint (file, position->offset)
                        == position->fingerprint
             ? g_steal_pointer (&file)
             : NULL;
}

/* The live file still has all of a copy that has just been made, until it is truncated. */
static gboolean
is_part_of (const PlumbGeneration *file, const PlumbGeneration *live)
{
  guint64 size = plumb_generation_get_change (file).size;

  return live != NULL
         && plumb_generation_take_fingerprint (file, size)
                == plumb_generation_take_fingerprint (live, size);
}

static gboolean
is_newer (const Copy *copy, const PlumbFollowPosition *position)
{
  return position->time != 0 && copy->time > position->time && copy->kind != MARK_OTHER;
}

/* Every file has the bytes before its start, so there only its time tells. */
static gboolean
may_be_copy_of (const Copy *copy, const PlumbFollowPosition *position)
{
  if (position->offset == 0)
    return is_newer (copy, position);

  return position->time != 0 ? copy->time >= position->time
                             : position->offset >= PLUMB_FINGERPRINT_BYTES;
}

static PlumbGeneration *
find_position (const GArray *copies, const PlumbFollowPosition *position, guint *index)
{
  PlumbGeneration *file;

  for (*index = 0; *index < copies->len; ++*index)
    if (get_copy (copies, *index)->inode == position->inode
        && (file = open_at (get_copy (copies, *index), position)) != NULL)
      return file;

  for (*index = 0; *index < copies->len; ++*index)
    if (may_be_copy_of (get_copy (copies, *index), position)
        && (file = open_at (get_copy (copies, *index), position)) != NULL)
      return file;

  return NULL;
}

PlumbGeneration *
plumb_rotation_find (const char *path, const PlumbFollowPosition *position)
{
  g_autoptr (GArray) copies = list_copies (path, position);
  guint index;

  return find_position (copies, position, &index);
}

/* A copy that ends before the position may have been made just before its last lines were written.
 * Its lines have then been read, like those of all older copies. */
static guint
skip_short_copies (const GArray *copies, const PlumbFollowPosition *position, gboolean *has_gap)
{
  guint first = 0;

  for (guint i = 0; i < copies->len; i++)
    if (is_newer (get_copy (copies, i), position))
      {
        g_autoptr (PlumbGeneration) file = open_copy (get_copy (copies, i));

        if (file != NULL && plumb_generation_get_change (file).size < position->offset)
          first = i + 1;
      }

  *has_gap |= first > 0;
  return first;
}

/* Some loggers number their copies upwards, and the order of those is not known here. */
static gboolean
has_newer_before (const GArray *copies, guint index)
{
  for (guint i = 0; get_copy (copies, index)->kind != MARK_OTHER && i < index; i++)
    if (!get_copy (copies, i)->is_packed
        && get_copy (copies, i)->time > get_copy (copies, index)->time)
      return TRUE;

  return FALSE;
}

PlumbGeneration *
plumb_rotation_find_next (const char *path,
                          const PlumbFollowPosition *position,
                          const PlumbGeneration *live,
                          gboolean *has_gap)
{
  g_autoptr (GArray) copies = list_copies (path, position);
  guint index;
  g_autoptr (PlumbGeneration) own = find_position (copies, position, &index);

  if (own != NULL)
    *has_gap |= has_newer_before (copies, index);

  for (index = own != NULL ? index + 1 : skip_short_copies (copies, position, has_gap);
       index < copies->len; index++)
    {
      const Copy *copy = get_copy (copies, index);
      gboolean is_as_new = own != NULL && copy->kind != MARK_OTHER && copy->time >= position->time;
      g_autoptr (PlumbGeneration) file = NULL;

      if (!is_as_new && !is_newer (copy, position))
        continue;

      file = open_copy (copy);
      *has_gap |= file == NULL;
      if (file != NULL && !is_part_of (file, live))
        return g_steal_pointer (&file);
    }

  return NULL;
}

PlumbGeneration *
plumb_rotation_find_unseen (const char *path,
                            const PlumbFollowPosition *position,
                            const PlumbGeneration *live)
{
  g_autoptr (GArray) copies = list_copies (path, position);

  for (guint i = 0; i < copies->len; i++)
    if (is_newer (get_copy (copies, i), position))
      {
        g_autoptr (PlumbGeneration) file = open_at (get_copy (copies, i), position);

        if (file != NULL && !is_part_of (file, live))
          return g_steal_pointer (&file);
      }

  return NULL;
}
