#pragma once

#include "compute/gpu/tw-gpu-queue.h"

/* Puts `count` samples of the signal, from `offset` on, into queue->data as floats. */
void tw_gpu_unpack(TwGpuQueue *queue, const TwResidentSignal *signal, size_t offset, size_t count);

/* What tw_gpu_find_levels() needs in queue->table: this many values, which this writes. */
size_t tw_gpu_count_cell_table(const TwCells *cells, size_t n_bins);
void tw_gpu_fill_cell_table(const TwCells *cells, size_t n_bins, guint32 *table);

/* Puts levels into queue->spare, from rows of powers that lie `pitch` apart in queue->data. The
 * cells' table starts at value `table_start` of the queue's. */
void tw_gpu_find_levels(TwGpuQueue *queue, const TwResident *resident, const TwCells *cells,
                        size_t table_start, size_t n_rows, size_t pitch);
