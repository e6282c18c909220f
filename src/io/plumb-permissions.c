/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-permissions.h"

#include <glib.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* The attribute is little-endian. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define ACL_ATTRIBUTE "system.posix_acl_access"
#define NO_ID ((guint32) ACL_UNDEFINED_ID)

typedef struct posix_acl_xattr_entry Entry;

/* The kernel limits the attribute's size, so this has room to spare for the entries added here. */
typedef struct
{
  struct posix_acl_xattr_header header;
  Entry entries[XATTR_SIZE_MAX / sizeof (Entry) + 8];
  gsize n_entries;
} Acl;

/* Adds the entry, without any rights, if it is missing. */
static Entry *
get_entry (Acl *acl, guint16 tag, guint32 id)
{
  for (gsize i = 0; i < acl->n_entries; i++)
    if (acl->entries[i].e_tag == tag && acl->entries[i].e_id == id)
      return &acl->entries[i];

  acl->entries[acl->n_entries] = (Entry){ .e_tag = tag, .e_id = id };

  return &acl->entries[acl->n_entries++];
}

/* A file without a list is described by the three entries that its mode stands for. */
static Acl *
read_acl (int fd, mode_t mode)
{
  Acl *acl = g_new0 (Acl, 1);
  gssize size = fgetxattr (fd, ACL_ATTRIBUTE, acl, XATTR_SIZE_MAX);

  if (size > (gssize) sizeof acl->header)
    {
      acl->n_entries = (size - sizeof acl->header) / sizeof (Entry);
      return acl;
    }

  acl->header.a_version = POSIX_ACL_XATTR_VERSION;
  get_entry (acl, ACL_USER_OBJ, NO_ID)->e_perm = (mode & S_IRWXU) >> 6;
  get_entry (acl, ACL_GROUP_OBJ, NO_ID)->e_perm = (mode & S_IRWXG) >> 3;
  get_entry (acl, ACL_OTHER, NO_ID)->e_perm = mode & S_IRWXO;

  return acl;
}

static int
compare_entries (const void *a, const void *b)
{
  const Entry *first = a, *second = b;

  return first->e_tag != second->e_tag
             ? first->e_tag - second->e_tag
             : (first->e_id > second->e_id) - (first->e_id < second->e_id);
}

/* Writing even a list of three entries matters: it removes the one inherited from the folder. */
static void
write_acl (int fd, Acl *acl, mode_t mode)
{
  if (acl->n_entries > 3)
    get_entry (acl, ACL_MASK, NO_ID)->e_perm = (mode & S_IRWXG) >> 3;

  qsort (acl->entries, acl->n_entries, sizeof (Entry), compare_entries);
  fsetxattr (fd, ACL_ATTRIBUTE, acl, sizeof acl->header + acl->n_entries * sizeof (Entry), 0);
}

void
plumb_permissions_copy (int old_fd, int new_fd)
{
  g_autofree Acl *acl = NULL;
  struct stat old;
  gboolean keeps_owner, keeps_group;
  mode_t mode, others;

  if (fstat (old_fd, &old) != 0)
    return;

  keeps_group = fchown (new_fd, -1, old.st_gid) == 0;
  keeps_owner = fchown (new_fd, old.st_uid, -1) == 0;
  mode = old.st_mode & ACCESSPERMS;
  others = mode & S_IRWXO;
  acl = read_acl (old_fd, mode);

  if (!keeps_owner)
    get_entry (acl, ACL_USER, old.st_uid)->e_perm = (mode & S_IRWXU) >> 6;

  /* The user's own group takes the old one's place, but must not gain its rights. */
  if (!keeps_group)
    {
      Entry *owning_group = get_entry (acl, ACL_GROUP_OBJ, NO_ID);

      get_entry (acl, ACL_GROUP, old.st_gid)->e_perm |= owning_group->e_perm;
      owning_group->e_perm = others;
    }

  /* The mode is what remains on a file system without such lists. */
  fchmod (new_fd, keeps_group ? mode : (mode & ~S_IRWXG) | others << 3);
  write_acl (new_fd, acl, mode);
}
