#pragma once

/* What may be wrong with a file that can still be read. */
typedef enum {
  TW_FAULT_UNDERSTATED,
  TW_FAULT_CUT,
  TW_FAULT_DAMAGED,
  TW_FAULT_ENDS_AT_DAMAGE,
  TW_FAULT_GAPS,
  TW_FAULT_BROKEN_CHUNK,
  TW_FAULT_JOINED,
  TW_FAULT_MONO_AND_STEREO,
  TW_FAULT_MIXED,
  TW_FAULT_UNREAD,
  TW_FAULT_LOW_BITS,
  TW_FAULT_MAYBE_LOW_BITS,
  TW_FAULT_SAMPLE_SIZE,
  TW_FAULT_VOC_BLOCKS,
  TW_FAULT_HEADERLESS,
  TW_N_FAULTS,
} TwFault;

/* The warning, translated. */
const char *tw_fault_describe(TwFault fault);
