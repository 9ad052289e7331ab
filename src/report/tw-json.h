#pragma once

#include <json-glib/json-glib.h>
#include <stdio.h>

/* One member of the object that is being built. */

/* Null if the value is NULL. */
void tw_json_add_string(JsonBuilder *builder, const char *name, const char *value);

static inline void tw_json_add_int(JsonBuilder *builder, const char *name, gint64 value) {
  json_builder_add_int_value(json_builder_set_member_name(builder, name), value);
}

static inline void tw_json_add_double(JsonBuilder *builder, const char *name, double value) {
  json_builder_add_double_value(json_builder_set_member_name(builder, name), value);
}

/* Null for NAN, which stands for a figure that does not exist. */
void tw_json_add_reading(JsonBuilder *builder, const char *name, double value);

/* An integer if it is whole, for a member that strict readers expect to be one. */
void tw_json_add_number(JsonBuilder *builder, const char *name, double value);

static inline void tw_json_begin_array(JsonBuilder *builder, const char *name) {
  json_builder_begin_array(json_builder_set_member_name(builder, name));
}

void tw_json_add_strings(JsonBuilder *builder, const char *name, char **values);

/* Indented text that ends its line. */
GBytes *tw_json_format(JsonNode *root);

/* A builder inside its outermost object; and that object closed and formatted. */
JsonBuilder *tw_json_begin(void);
GBytes *tw_json_end(JsonBuilder *builder);

/* Opens an object in `out` and prints the builder's members, each followed by a comma. It is for
 * arrays of millions of numbers, which as JSON nodes would take gigabytes: the caller prints those
 * and closes the object. */
void tw_json_print_opening(JsonBuilder *builder, FILE *out);
