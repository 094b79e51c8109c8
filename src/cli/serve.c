/* sayso serve: all of this in a browser. */
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "cli/archive.h"
#include "serve/peer.h"
#include "serve/serve.h"

extern char **environ;

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

/* With room for a line ending, and for one byte too many. */
typedef char token_line[SERVE_MAX_TOKEN_BYTES + 4];

/* Where the system does not tell who connects, only a secret keeps other accounts out. */
static bool make_token(cli_call *call, token_line line, const char **token) {
    unsigned char secret[16];
    if (getentropy(secret, sizeof secret)) {
        cli_fail(call, "cannot make a token: %s", strerror(errno));
        return false;
    }
    for (size_t i = 0; i < sizeof secret; i++)
        sprintf(line + 2 * i, "%02x", secret[i]);
    fprintf(stderr, "sayso: this system cannot tell who connects, so clients need this token: %s\n",
            line);
    *token = line;
    return true;
}

static bool choose_token(cli_call *call, token_line line, const char **token) {
    const char *path = cli_value(call, "token-file"), *inherited = getenv("SAYSO_TOKEN");
    *token = cli_value(call, "token");
    if (!*token && !path && inherited && *inherited)
        *token = inherited;
    if (*token || !path)
        return *token || serve_peers_are_known() || make_token(call, line, token);
    FILE *file = fopen(path, "r");
    if (!file) {
        cli_fail(call, "%s: %s", path, strerror(errno));
        return false;
    }
    if (!fgets(line, sizeof(token_line), file))
        line[0] = '\0';
    fclose(file);
    line[strcspn(line, "\r\n")] = '\0';
    *token = line;
    return true;
}

static bool choose_settings(cli_call *call, token_line line, serve_settings *settings) {
    const char *host = cli_value(call, "host");
    *settings = (serve_settings){
        .address = host && strcmp(host, "localhost") ? host : "127.0.0.1",
        .port = (uint16_t)cli_number(call, "port", SERVE_DEFAULT_PORT),
        .db = call->db,
        .read_only = cli_flag(call, "read-only"),
        .max_upload_bytes = (size_t)cli_number(call, "max-upload", SERVE_DEFAULT_UPLOAD_MIB) << 20,
        .jobs = (uint32_t)cli_number(call, "jobs", 0)};
    for (int i = 0; i < SERVE_MAX_NAMES && cli_value_at(call, "allow-host", i); i++)
        settings->names[settings->name_count++] = cli_value_at(call, "allow-host", i);
    sayso_error error;
    if (cli_value_at(call, "allow-host", SERVE_MAX_NAMES))
        cli_wrong_call(call, "--allow-host can be given at most %d times", SERVE_MAX_NAMES);
    else if (choose_token(call, line, &settings->token) && serve_vet_settings(settings, &error))
        cli_wrong_call(call, "%s", error.message);
    return !call->failed;
}

/* A missing archive is made by the first upload; a wrong file is better refused now. */
static bool vet_archive(cli_call *call, bool must_exist) {
    if (must_exist || !access(call->db, F_OK) || errno != ENOENT)
        sayso_archive_close(cli_open_archive(call, SAYSO_ARCHIVE_READ));
    return !call->failed;
}

static void open_browser(const cli_call *call, char *url) {
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    /* In a group of its own, the browser outlives a Ctrl-C that stops the server. */
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    int failure =
        posix_spawnp(NULL, OPENER, NULL, &attributes, (char *[]){OPENER, url, NULL}, environ);
    if (failure)
        cli_note(call, "cannot open a browser with " OPENER ": %s", strerror(failure));
    posix_spawnattr_destroy(&attributes);
}

static void announce(cli_call *call, const serve_settings *settings, uint16_t port) {
    const char *address = settings->address;
    char url[96];
    if (!strcmp(address, "0.0.0.0") || !strcmp(address, "::"))
        address = "localhost";
    snprintf(url, sizeof url, strchr(address, ':') ? "http://[%s]:%u/" : "http://%s:%u/", address,
             (unsigned)port);
    cli_note(call, "serving %s%s; open this address in a browser, and stop with Ctrl-C", call->db,
             settings->token ? " to those who have the token" : "");
    if (cli_print(call, "%s\n", url))
        cli_flush(call);
    if (cli_flag(call, "open"))
        open_browser(call, url);
}

static void serve_until_stopped(cli_call *call, const serve_settings *settings) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    serve_server *server;
    sayso_error error;
    if (serve_start(settings, &server, &error)) {
        cli_fail(call, "%s", error.message);
        return;
    }
    announce(call, settings, serve_port(server));
    int received;
    sigwait(&stops, &received);
    pthread_sigmask(SIG_UNBLOCK, &stops, NULL); /* a second Ctrl-C does not wait */
    serve_stop(server);
}

static int run(cli_call *call) {
    serve_settings settings;
    token_line line;
    if (!choose_settings(call, line, &settings) || !vet_archive(call, settings.read_only))
        return CLI_TROUBLE;
    const char *config = cli_value(call, "config");
    sayso_style *style;
    sayso_error error;
    if (config ? sayso_style_load(config, &style, &error) : sayso_style_find(".", &style, &error))
        return cli_fail(call, "%s", error.message);
    if (style)
        cli_note(call, "drafts are checked in the house style of %s", sayso_style_path(style));
    settings.style = style;
    settings.model = cli_model(call);
    if (settings.model)
        serve_until_stopped(call, &settings);
    sayso_style_free(style);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"open", CLI_FLAG, NULL, "open the application in a browser"},
    {"port", CLI_NUMBER, "N", "the port (default: 8750; 0 for any that is free)", 0, 65535},
    {"host", CLI_TEXT, "ADDRESS", "listen here instead of on 127.0.0.1; needs a token"},
    {"token-file", CLI_FILE, "FILE", "ask clients for the token on this file's first line"},
    {"token", CLI_TEXT, "TOKEN", "the same, but other users of this machine can see it"},
    {"allow-host", CLI_TEXT, "NAME", "also answer to this host name; needs a token"},
    {"read-only", CLI_FLAG, NULL, "refuse every change to the archive"},
    {"max-upload", CLI_NUMBER, "MIB", "the largest file that is taken (default: 64)", 1, 1024},
    {"config", CLI_FILE, "FILE", "the house style (default: the nearest .sayso.json)"},
    {0}};

const cli_command cli_serve_command = {
    .name = "serve",
    .order = 90,
    .summary = "all of this in a browser",
    .description =
        "Serves a web application and a JSON API for checking drafts, and for adding to, "
        "searching, tracing, auditing and correcting an archive. It prints its address, loads "
        "nothing from elsewhere, and stores no draft.\n"
        "It answers only you, on this machine. Other accounts, and with --host other machines, "
        "need a token, from --token-file, --token or the variable SAYSO_TOKEN.\n",
    .examples = "sayso serve --open\n"
                "sayso serve --db newsroom.db --read-only\n"
                "sayso serve --host 0.0.0.0 --token-file token.txt\n",
    .common = CLI_ANALYZES | CLI_DATABASE,
    .options = options,
    .run = run};
