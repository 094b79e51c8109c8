#include "serve/peer.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const char *const tables[] = {"/proc/net/tcp", "/proc/net/tcp6"};

/* A table that changes while it is read may leave out a row. */
enum { MOST_READINGS = 5, END_BYTES = 40 };

typedef enum { NOT_LISTED, OWN_USER, OTHER_USER } owner;

bool serve_peers_are_known(void) { return !access(tables[0], R_OK); }

/* An address and port as a table has them. That of IPv6 also lists sockets that speak IPv4, by
 * their mapped addresses. */
static void spell_end(const struct sockaddr_storage *end, bool in_six, char text[END_BYTES]) {
    const struct sockaddr_in *four = (const struct sockaddr_in *)end;
    const struct sockaddr_in6 *six = (const struct sockaddr_in6 *)end;
    uint32_t words[4] = {0, 0, htonl(0xFFFF), four->sin_addr.s_addr};
    if (end->ss_family == AF_INET6)
        memcpy(words, &six->sin6_addr, sizeof words);
    for (int i = in_six ? 0 : 3; i < 4; i++)
        text += sprintf(text, "%08X", words[i]);
    sprintf(text, ":%04X", ntohs(end->ss_family == AF_INET6 ? six->sin6_port : four->sin_port));
}

static owner look_up(const struct sockaddr_storage *client, const struct sockaddr_storage *server,
                     bool in_six) {
    char from[END_BYTES], to[END_BYTES], row[256];
    spell_end(client, in_six, from);
    spell_end(server, in_six, to);
    owner found = NOT_LISTED;
    FILE *table = fopen(tables[in_six], "re");
    while (table && !found && fgets(row, sizeof row, table)) {
        char local[END_BYTES], remote[END_BYTES], user[16], inode[24];
        /* A socket that its owner has closed has no inode, and is listed as root's. */
        if (sscanf(row, "%*s %39s %39s %*s %*s %*s %*s %15s %*s %23s", local, remote, user,
                   inode) == 4 &&
            !strcmp(local, from) && !strcmp(remote, to) && strcmp(inode, "0"))
            found = strtoul(user, NULL, 10) == geteuid() ? OWN_USER : OTHER_USER;
    }
    if (table)
        fclose(table);
    return found;
}

bool serve_peer_is_own_user(int socket) {
    struct sockaddr_storage client = {0}, server = {0};
    if (getpeername(socket, (struct sockaddr *)&client, &(socklen_t){sizeof client}) ||
        getsockname(socket, (struct sockaddr *)&server, &(socklen_t){sizeof server}))
        return false;
    owner found = NOT_LISTED;
    for (int reading = 0; reading < MOST_READINGS && !found; reading++) {
        if (client.ss_family == AF_INET)
            found = look_up(&client, &server, false);
        if (!found)
            found = look_up(&client, &server, true);
    }
    return found == OWN_USER;
}
