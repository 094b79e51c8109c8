/* What each rule is called, why it exists, and an example of it. The tests run the examples. */
#include "check/rules.h"

#include <string.h>

#include "base/arena.h"
#include "sayso.h"

static const sayso_rule rules[SY_RULES] = {
    [SY_RULE_ANONYMOUS_NO_REASON] =
        {"anonymous-no-reason", SAYSO_SEVERITY_WARNING,
         "A source's name is withheld and no reason is given.",
         "Readers cannot weigh a source that they cannot see, so they are owed the reason. An "
         "organization's spokesperson speaks for it on the record, and is not such a source.",
         "The depot will shut in May, said a manager who asked not to be named.",
         "The depot will shut in May, said a manager who asked not to be named because she "
         "feared dismissal.",
         "AP, NPR, SPJ", "No reason for anonymity"},
    [SY_RULE_ANONYMOUS_FORMULA] =
        {"anonymous-formula", SAYSO_SEVERITY_SUGGESTION,
         "The reason for withholding a name is a formula.",
         "A stock phrase fits nearly every unnamed source, and so tells readers nothing about "
         "this one's motive or what they stand to lose.",
         "The depot will shut, said a manager who asked not to be named because she was not "
         "authorized to speak.",
         "The depot will shut, said a manager who asked not to be named because a colleague was "
         "dismissed for talking to reporters.",
         "New York Times", "Stock reason for anonymity"},
    [SY_RULE_ANONYMOUS_LEAD] =
        {"anonymous-lead", SAYSO_SEVERITY_WARNING,
         "The headline or the opening paragraph rests on anonymous sources.",
         "If they are wrong, the whole story is wrong. Such a story needs a senior editor who "
         "knows who the sources are and how they know.",
         "The depot will shut in May, according to two people familiar with the plan.",
         "The depot will shut in May, its director, Odile Farrant, said on Monday.",
         "New York Times", "Story opens on an unnamed source"},
    [SY_RULE_ANONYMOUS_ATTACK] =
        {"anonymous-attack", SAYSO_SEVERITY_ERROR,
         "An anonymous source gives an opinion of, or attacks, someone named.",
         "Anonymity is for facts that cannot be had otherwise. An opinion is worth only as much "
         "as whoever holds it, and its target cannot answer an unseen critic.",
         "Odile Farrant runs the depot. “She is an incompetent bully,” said a manager who asked "
         "not to be named.",
         "Odile Farrant runs the depot. “She is an incompetent bully,” said Tom Brandreth, a "
         "former manager.",
         "AP, NPR, New York Times", "Attack by an unnamed source"},
    [SY_RULE_NO_REPLY] =
        {"no-reply", SAYSO_SEVERITY_ERROR,
         "A named party is accused of wrongdoing, and neither speaks nor was asked.",
         "Whoever is accused should have the chance to answer before publication, and readers "
         "should be told that they had it. An answer from a lawyer or spokesperson counts, as "
         "does a refusal or a failed attempt. A conviction or a court's finding is no fresh "
         "accusation.",
         "Tom Brandreth, a former manager, accused Kestrel Haulage of falsifying safety records.",
         "Tom Brandreth, a former manager, accused Kestrel Haulage of falsifying safety records. "
         "A spokeswoman for the company declined to comment.",
         "BBC, SPJ", "No reply from the accused"},
    [SY_RULE_SINGLE_SOURCE] =
        {"single-source", SAYSO_SEVERITY_SUGGESTION,
         "The story rests on one source; a warning where that one is anonymous.",
         "One source may be mistaken, or have a stake. A second, independent one is the "
         "cheapest protection against a correction.",
         "The depot will shut in May, said Odile Farrant, its director.",
         "The depot will shut in May, said Odile Farrant, its director. Tom Brandreth, a union "
         "officer, said staff had been given the same date.",
         "BBC", "Only one source"},
    [SY_RULE_VAGUE_ATTRIBUTION] =
        {"vague-attribution", SAYSO_SEVERITY_SUGGESTION,
         "A claim is put down to nobody in particular, with nobody named to bear it out.",
         "“Experts say”, “reportedly” and “it is understood” sound like sourcing, but give "
         "readers nothing that they could check.",
         "Experts say the depot's roof is unsafe.",
         "Experts say the depot's roof is unsafe. “It could fall in any storm,” said Priya "
         "Lindgren, a structural engineer.",
         "AP, NPR", "Who says so?"},
    [SY_RULE_SECOND_HAND] =
        {"second-hand", SAYSO_SEVERITY_SUGGESTION,
         "A statement is taken from another outlet or relayed by a third party.",
         "Words change as they are passed on, and whoever repeats another's mistake owns it too.",
         "“The depot will shut,” Odile Farrant was quoted as saying by the Marsh Gazette.",
         "“The depot will shut,” Odile Farrant said in an interview.", NULL, "Heard second-hand"},
    [SY_RULE_LOADED_VERB] =
        {"loaded-verb", SAYSO_SEVERITY_SUGGESTION, "A verb of speech takes sides.",
         "“Claimed” casts doubt, “admitted” implies guilt, and “refuted” declares a winner. "
         "“Said” leaves the judgement to the reader.",
         "Odile Farrant claimed that the depot was losing money.",
         "Odile Farrant said that the depot was losing money.", "Reuters, NPR", "Verb takes sides"},
    [SY_RULE_FIRST_REFERENCE] =
        {"first-reference", SAYSO_SEVERITY_WARNING, "A speaker is never given a full name.",
         "A bare surname usually means that the paragraph which introduced the speaker was cut.",
         "The depot shut on Monday. “We had no choice,” Farrant said.",
         "The depot shut on Monday. “We had no choice,” said Odile Farrant, its director.",
         "Reuters, AP", "No full name"},
    [SY_RULE_ORPHAN_QUOTE] =
        {"orphan-quote", SAYSO_SEVERITY_WARNING,
         "A quotation has no speaker that a reader could find.",
         "Readers will give the words to whoever was named last, or to nobody. It often follows "
         "from a paragraph being moved or cut.",
         "The depot shut on Monday.\n\n“We had no choice at all in the end.”",
         "The depot shut on Monday.\n\n“We had no choice at all in the end,” said Odile Farrant.",
         "Reuters, AP", "Quotation with no speaker"},
    [SY_RULE_NAME_SPELLING] =
        {"name-spelling", SAYSO_SEVERITY_WARNING, "One person's name is spelled two ways.",
         "At least one spelling is wrong, and a misspelt name is among the commonest "
         "corrections.",
         "Odile Farrant runs the depot. “We had no choice,” Farrent said.",
         "Odile Farrant runs the depot. “We had no choice,” Farrant said.", NULL,
         "Name spelled two ways"},
    [SY_RULE_UNCLOSED_QUOTE] =
        {"unclosed-quote", SAYSO_SEVERITY_WARNING, "A quotation opens and never closes.",
         "Readers cannot tell where the speaker's words end and the writer's begin. A quotation "
         "that runs on into a paragraph with an opening mark of its own is fine.",
         "“We had no choice, said Odile Farrant.", "“We had no choice,” said Odile Farrant.", NULL,
         "Quotation never closes"},
    [SY_RULE_UNATTRIBUTED_ACCUSATION] =
        {"unattributed-accusation", SAYSO_SEVERITY_ERROR,
         "The writer states serious wrongdoing by a named party as fact, with no source or "
         "finding.",
         "Until a court has ruled or the party admits it, the newsroom answers for a charge that "
         "it makes in its own voice. Say who alleges it.",
         "Tom Brandreth ran the depot. He forged 31 checks and stole $48,000.",
         "Tom Brandreth ran the depot. He forged 31 checks and stole $48,000, prosecutors said.",
         NULL, "Accusation stated as fact"},
    [SY_RULE_FIGURE_MISMATCH] =
        {"figure-mismatch", SAYSO_SEVERITY_WARNING,
         "One quantity is given two values, with no explanation.",
         "A toll, a sum or an age that was updated in one place and not in another leaves one of "
         "them wrong.",
         "The depot will cut 240 jobs. The loss of 420 jobs will hurt the town.",
         "The depot will cut 240 jobs. The loss of 240 jobs will hurt the town.", NULL,
         "Figures disagree"},
    [SY_RULE_QUOTE_ALTERED] =
        {"quote-altered", SAYSO_SEVERITY_ERROR,
         "With --against: a quotation's words differ from the material, or were cut or joined "
         "without a mark.",
         "Quotation marks promise the speaker's own words. Fillers may go, but a changed word or a "
         "silent cut can change what was meant. Where the words only sound alike, this is a "
         "suggestion to listen again.",
         "Odile Farrant: We will probably shut the depot in May.\n\n“We will shut the depot in "
         "May,” Odile Farrant said.",
         "Odile Farrant: We will probably shut the depot in May.\n\n“We will probably shut the "
         "depot in May,” Odile Farrant said.",
         NULL, "Quotation differs from what was said"},
    [SY_RULE_QUOTE_NOT_FOUND] =
        {"quote-not-found", SAYSO_SEVERITY_ERROR,
         "With --against: a speaker who is in the material never says these words.",
         "A quotation that is in no transcript or note may be a paraphrase that gained quotation "
         "marks, or may come from a conversation that the editor has not seen.",
         "Odile Farrant: We will probably shut the depot in May.\n\n“Nobody here is losing a job,” "
         "Odile Farrant said.",
         "Odile Farrant: We will probably shut the depot in May.\n\n“We will probably shut the "
         "depot in May,” Odile Farrant said.",
         NULL, "Quotation is not in the material"},
    [SY_RULE_QUOTE_SPEAKER] = {"quote-speaker", SAYSO_SEVERITY_ERROR,
                               "With --against: someone else says these words.",
                               "Words are easily given to the wrong voice in a call with several "
                               "people, and a reporter's own question can turn into the answer.",
                               "Tom Brandreth: We will probably shut the depot in May.\n\n“We will "
                               "probably shut the depot in May,” Odile Farrant said.",
                               "Tom Brandreth: We will probably shut the depot in May.\n\n“We will "
                               "probably shut the depot in May,” Tom Brandreth said.",
                               NULL, "Someone else said this"},
};

const char *sayso_severity_name(sayso_severity severity) {
    static const char *const names[] = {"off", "suggestion", "warning", "error"};
    return (size_t)severity < SY_COUNT(names) ? names[severity] : NULL;
}

const char *sayso_accusation_status_name(sayso_accusation_status status) {
    static const char *const names[] = {"assertion", "allegation", "charge", "finding"};
    return (size_t)status < SY_COUNT(names) ? names[status] : NULL;
}

const char *sayso_reply_name(sayso_reply reply) {
    static const char *const names[] = {"none", "sought", "declined", "answered", "not-needed"};
    return (size_t)reply < SY_COUNT(names) ? names[reply] : NULL;
}

const sayso_rule *sayso_rule_at(uint32_t index) { return index < SY_RULES ? &rules[index] : NULL; }

const sayso_rule *sayso_rule_named(const char *name) {
    for (size_t i = 0; name && i < SY_RULES; i++)
        if (!strcmp(rules[i].name, name))
            return &rules[i];
    return NULL;
}
