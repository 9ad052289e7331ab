#pragma once

#include "base/tw-names.h"

/* A lesson's text marks a term as {bin}, or as {bins|bin} where the word differs from its name. */

/* Each term's name and its definition, ending in an empty row. */
extern const TwName tw_glossary[];

/* The translated definition, or NULL. */
const char *tw_glossary_define(const char *term);

/* Turns the marked terms into links for a GtkLabel: the address is the term's name, and the title
 * its definition. */
char *tw_glossary_link_terms(const char *markup);
