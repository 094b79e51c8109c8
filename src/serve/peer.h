/* Which account of this machine is at the other end of a connection. */
#ifndef SERVE_PEER_H
#define SERVE_PEER_H

#include <stdbool.h>

/* Whether this system tells. Linux does. */
bool serve_peers_are_known(void);
/* Whether the client's socket belongs to the user who runs this process. False in any doubt. */
bool serve_peer_is_own_user(int socket);

#endif
