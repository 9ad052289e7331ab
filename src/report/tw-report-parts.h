#pragma once

#include "report/tw-json.h"
#include "report/tw-report.h"
#include "report/tw-table.h"

/* What the reports share. */

/* How those results were made: as the JSON member `name`, or as CSV comments. */
void tw_report_add_settings(JsonBuilder *builder, const char *name, const TwOrigin *origin,
                            TwResults results);
void tw_report_print_settings(FILE *out, const char *prefix, const TwOrigin *origin,
                              TwResults results);
void tw_report_print_comment(FILE *out, const char *prefix, const char *name, const char *text);

/* The members "file" and "warnings". */
void tw_report_add_entry(JsonBuilder *builder, const TwReport *report, const TwReportEntry *entry);

/* A number, or "mid" or "side". */
void tw_report_add_channel(JsonBuilder *builder, const char *name, int channel);

/* Begins a trace's object in an array, or its row in a table. */
void tw_report_begin_trace(JsonBuilder *builder, const TwOrigin *origin, int trace);
void tw_report_begin_row(TwTable *table, const TwReport *report, const TwReportEntry *entry,
                         const TwOrigin *origin, int trace);

void tw_report_add_band(JsonBuilder *builder, TwBand band);
void tw_report_tabulate_band(TwTable *table, TwBand band);

/* The unit, and the calibration and microphone if they apply. */
void tw_report_tabulate_scaling(TwTable *table, const TwScaling *scaling);

/* One object, or an array of them, with the members that `add_members` gives each entry. */
GBytes *tw_report_format_json(const TwReport *report,
                              void (*add_members)(JsonBuilder *builder, const TwReport *report,
                                                  const TwReportEntry *entry));

/* Sideways if it is of one file with few traces. */
void tw_report_print_table(const TwReport *report, const TwTable *table, FILE *out);
