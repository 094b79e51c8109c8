/* Which words keep their full stop. */
#include <string.h>

#include "text/steps.h"

static const char LEADING[] =
    " mr mrs ms mx dr prof rev fr sen sens rep reps gov govs gen lt col maj capt cmdr cdr sgt cpl"
    " pvt pfc spc adm brig det insp supt pres hon rt atty amb msgr messrs mme mlle engr cllr asst"
    " mt ft v vs e.g i.e cf approx ";
static const char OTHERS[] =
    " st jr sr inc corp ltd co bros plc dept univ ave blvd rd hwy etc jan feb aug sept sep oct nov"
    " dec apr ph.d calif fla ariz colo conn kan mich minn neb nev okla tenn wis wyo ala ga ky md"
    " va vt mont ind esq pty ";
/* These are ordinary words too: "No. 10", "Mar. 3". */
static const char BEFORE_NUMBERS[] = " no nos mar jun jul art vol fig p pp sec rs ";
/* So are these: "Springfield, Mass., on Monday", "D-Wash.". */
static const char STATES[] = " mass ill miss wash ore pa la del ark mo tex ";

bool sy_listed(const char *list, const char *word, size_t size) {
    char wanted[20] = " ";
    if (size + 3 > sizeof wanted)
        return false;
    for (size_t i = 0; i < size; i++)
        wanted[i + 1] = (char)(word[i] >= 'A' && word[i] <= 'Z' ? word[i] + 0x20 : word[i]);
    wanted[size + 1] = ' ';
    return strstr(list, wanted) != NULL;
}

bool sy_abbreviation_leads(const char *word, size_t size) { return sy_listed(LEADING, word, size); }

bool sy_is_abbreviation(const char *word, size_t size, const char *after, size_t after_size) {
    if (size > 6 || (after_size && after[0] == '.'))
        return false;
    bool capital = word[0] >= 'A' && word[0] <= 'Z';
    if (size == 1 && capital)
        return true;
    if (sy_listed(LEADING, word, size) || sy_listed(OTHERS, word, size))
        return capital || sy_listed(" v vs etc cf approx ", word, size);
    size_t next = after_size > 1 && after[0] == ' ' ? 1 : 0;
    if (next >= after_size)
        return false;
    if (after[next] >= '0' && after[next] <= '9')
        return sy_listed(BEFORE_NUMBERS, word, size);
    bool goes_on =
        after[next] == ',' || after[next] == ')' || (after[next] >= 'a' && after[next] <= 'z');
    return capital && goes_on && sy_listed(STATES, word, size);
}
