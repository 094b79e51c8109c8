/* Opening an archive that must stay as it is. */
#ifndef SY_ARCHIVE_OPEN_H
#define SY_ARCHIVE_OPEN_H

#include "sayso.h"

/* As sayso_archive_open. With `as_it_is`, SAYSO_ARCHIVE_READ upgrades no older format. */
sayso_status sy_archive_open(const char *path, sayso_archive_mode mode, bool as_it_is,
                             sayso_archive **archive, sayso_error *error);

#endif
