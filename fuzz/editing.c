/* The targets that start from a transcript, a Word file to comment on, or an editor's messages. */
#include <jansson.h>
#include <string.h>

#include "lsp/server.h"
#include "targets.h"

/* It quotes what the seeds say, some of it wrongly. */
static const sayso_result *quoting_draft(void) {
    static const char draft[] =
        "“The ferry is safe, and we checked it twice,” Ana Ruiz said.\n\n“Nobody ever checked the "
        "hull,” Tom Vale said. An official said: “The logs were rewritten last week.”";
    static sayso_result *result;
    return result = result ? result : fuzz_analyze(draft, sizeof draft - 1);
}

bool fuzz_transcript(const char *bytes, size_t size) {
    sayso_material *material = NULL;
    sayso_findings *findings = NULL;
    REQUIRE(!sayso_material_new(&material, NULL));
    bool read = !sayso_material_add_memory(material, bytes, size, NULL, NULL, NULL);
    if (read) {
        char *json = NULL;
        REQUIRE(!sayso_check_against(quoting_draft(), NULL, material, &findings, NULL));
        REQUIRE(!sayso_findings_json(quoting_draft(), findings, &json, &size, NULL));
        fuzz_check_output(json, size);
    }
    sayso_findings_free(findings);
    sayso_material_free(material);
    return read;
}

/* The first article, analysed; or NULL. */
static sayso_result *read_draft(const char *file, size_t size) {
    sayso_reader *reader = NULL;
    const sayso_article *article = NULL;
    REQUIRE(!sayso_reader_open_memory(file, size, "input", NULL, &reader, NULL));
    bool read = !sayso_reader_next(reader, &article, NULL) && article;
    sayso_result *result = read ? fuzz_analyze(article->text, article->text_size) : NULL;
    sayso_reader_free(reader);
    return result;
}

/* A copy may be refused, but one that is made must read as the draft did. */
static bool copy_reads_alike(const char *file, size_t size, const sayso_result *draft) {
    sayso_findings *findings = NULL;
    char *copy = NULL;
    REQUIRE(!sayso_check(draft, NULL, &findings, NULL));
    bool made =
        !sayso_findings_docx(file, size, &(sayso_checked){draft, findings}, 1, &copy, &size, NULL);
    sayso_result *again = made ? read_draft(copy, size) : NULL;
    REQUIRE(!made || (again && !strcmp(again->article.text, draft->article.text)));
    sayso_result_free(again);
    sayso_findings_free(findings);
    free(copy);
    return made;
}

bool fuzz_word_copy(const char *bytes, size_t size) {
    static const char *const paths[] = {"word/document.xml", "[Content_Types].xml",
                                        "word/_rels/document.xml.rels", "word/comments.xml", NULL};
    char *file = fuzz_zip(paths, bytes, &size);
    sayso_result *draft = read_draft(file, size);
    bool made = draft && copy_reads_alike(file, size, draft);
    sayso_result_free(draft);
    free(file);
    return made;
}

static void take_reply(void *answered, sy_slice message) {
    json_t *reply = json_loadb(message.data, message.size, JSON_ALLOW_NUL, NULL);
    REQUIRE(json_is_object(reply));
    *(bool *)answered |= json_object_get(reply, "result") != NULL;
    json_decref(reply);
}

/* A message a line. After an empty line the server answers, as it does when the editor pauses. */
bool fuzz_lsp(const char *bytes, size_t size) {
    bool answered = false;
    sy_lsp_options options = {fuzz_builtin_model(), .style_fixed = true, .send = take_reply,
                              .context = &answered};
    sy_lsp *server = NULL;
    sy_lsp_state state = SY_LSP_RUNNING;
    REQUIRE(!sy_lsp_new(&options, &server, NULL));
    for (sy_slice rest = {bytes, size}, line;
         state < SY_LSP_EXITED && sy_slice_line(&rest, &line);) {
        if (line.size)
            sy_lsp_receive(server, line);
        if (!line.size || !rest.size)
            state = sy_lsp_respond(server);
    }
    sy_lsp_free(server);
    return answered;
}
