"""The labels, in the order of src/nn/labels.h, and how each corpus's own labels map to them."""

ROLES = ("source", "cue", "content")
SOURCE, CUE, CONTENT = 1, 2, 3

ENTITY_TYPES = {
    "Person": 1,
    "Organization": 2,
    "Location": 3,
    "Facility": 3,
    "NORP": 4,
    "Misc": 5,
    "Product": 5,
}
PERSON = ENTITY_TYPES["Person"]

# Penn Treebank tags; any other is part 0.
_PENN = [
    "NN",
    "NNS",
    "NNP",
    "NNPS",
    "PRP EX",
    "PRP$",
    "POS",
    "DT PDT",
    "JJ JJR JJS",
    "CD",
    "RB RBR RBS",
    "IN",
    "CC",
    "WDT WP WP$ WRB",
    "TO",
    "MD",
    "VB",
    "VBP VBZ",
    "VBD",
    "VBN",
    "VBG",
]
PARTS_OF_SPEECH = {tag: part for part, tags in enumerate(_PENN, 1) for tag in tags.split()}

# Tag 0 is outside; a span of label n has 2n - 1 on its first token and 2n on the rest.
TAG_COUNTS = {"role": 2 * len(ROLES) + 1, "entity": 2 * 5 + 1, "part": len(_PENN) + 1}
UNKNOWN = 255

# The flags and kinds of src/text/text.h that training reads.
CAPITALIZED, SPACE_BEFORE, STARTS_SENTENCE, STARTS_PARAGRAPH = 1, 4, 16, 32
OPEN_QUOTE, CLOSE_QUOTE = 5, 6
