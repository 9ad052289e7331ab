/* Resident samples lie in pages, since a device limits the size of one buffer. A page holds the
 * same stretch of every channel, one channel after another. */

#include "compute/gpu/tw-gpu-resident.h"

#include "compute/gpu/tw-gpu-fault.h"
#include "compute/gpu/tw-gpu-kernel.h"

enum {
  MAX_PAGE_BYTES = 256 << 20,
  EACH = 8 /* samples that a work-item unpacks */
};

typedef struct {
  TwGpu *gpu;
  const TwGpuKernel *unpack, *find_levels;
  size_t bytes;       /* that it adds to the device's count */
  size_t page_length; /* samples of one channel, in every page but the last */
  GPtrArray *buffers;
  GMutex write_mutex; /* OpenCL does not let two streams write to one buffer at once */
} Pages;

/* The part of a run of samples that lies in one page. */
typedef struct {
  gpointer buffer;
  size_t start, count; /* in samples of the buffer */
  size_t channel_length;
} Piece;

typedef struct {
  const TwResidentSignal *to;
  const float *samples;
  size_t count;
} Write;

static Piece find_piece(const TwResidentSignal *signal, size_t offset, size_t most_samples) {
  const Pages *pages = signal->resident->state;
  size_t first = signal->first + offset, within = first % pages->page_length;
  size_t length = MIN(pages->page_length, signal->resident->length - (first - within));
  return (Piece){.buffer = pages->buffers->pdata[first / pages->page_length],
                 .start = signal->channel * length + within,
                 .count = MIN(most_samples, length - within),
                 .channel_length = length};
}

/* Shortens the resident to what there is room for, and books that room. */
static void claim_room(TwResident *resident, Pages *pages) {
  TwGpu *gpu = pages->gpu;
  size_t free_bytes = gpu->driver->count_free_bytes(gpu);
  size_t frame_bytes = resident->n_channels * resident->width;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gpu->mutex);
  size_t share = MIN(free_bytes + gpu->resident_bytes, gpu->limits.memory_bytes) / 2;
  size_t room = share - MIN(share, gpu->resident_bytes);
  resident->length = MIN(resident->length, room / frame_bytes);
  pages->page_length = MAX(MIN(gpu->limits.buffer_bytes, MAX_PAGE_BYTES) / frame_bytes, 1);
  pages->bytes = resident->length * frame_bytes;
  gpu->resident_bytes += pages->bytes;
}

static gboolean allocate(TwResident *resident, Pages *pages, GError **error) {
  claim_room(resident, pages);
  if (resident->length == 0 || tw_gpu_fault_strikes(TW_GPU_FAULT_MEMORY))
    return tw_gpu_fail_memory(pages->gpu, error);
  for (size_t first = 0; first < resident->length; first += pages->page_length) {
    size_t length = MIN(pages->page_length, resident->length - first);
    gpointer buffer =
        tw_gpu_new_buffer(pages->gpu, length * resident->n_channels * resident->width, error);
    if (!buffer)
      return FALSE;
    g_ptr_array_add(pages->buffers, buffer);
  }
  return TRUE;
}

static const TwGpuKernel *get_kernel(const TwResident *resident, const char *name,
                                     GCancellable *cancellable, GError **error) {
  g_autofree char *defines =
      g_strdup_printf("#define WIDTH %d\n#define EACH %d\n", resident->width, EACH);
  TwGpuKernelSpec spec = {.files = "resident", .name = name, .defines = defines};
  return tw_gpu_kernel_get(resident->device->state, &spec, cancellable, error);
}

gboolean tw_gpu_keep(TwResident *resident, GCancellable *cancellable, GError **error) {
  Pages *pages = resident->state = g_new0(Pages, 1);
  pages->gpu = resident->device->state;
  pages->buffers = g_ptr_array_new();
  g_mutex_init(&pages->write_mutex);
  if ((pages->unpack = get_kernel(resident, "unpack", cancellable, error)) &&
      (pages->find_levels = get_kernel(resident, "find_levels", cancellable, error)) &&
      allocate(resident, pages, error))
    return TRUE;
  tw_gpu_free_resident(resident);
  return FALSE;
}

void tw_gpu_free_resident(TwResident *resident) {
  Pages *pages = resident->state;
  for (guint i = 0; i < pages->buffers->len; i++)
    tw_gpu_free_buffer(pages->gpu, pages->buffers->pdata[i]);
  g_mutex_lock(&pages->gpu->mutex);
  pages->gpu->resident_bytes -= pages->bytes;
  g_mutex_unlock(&pages->gpu->mutex);
  g_ptr_array_unref(pages->buffers);
  g_mutex_clear(&pages->write_mutex);
  g_free(pages);
}

static void pack(TwWidth width, const float *restrict samples, size_t count, void *restrict to) {
  if (width == TW_WIDTH_FLOAT)
    memcpy(to, samples, count * sizeof *samples);
  else if (width == TW_WIDTH_16_BITS)
    for (size_t i = 0; i < count; i++)
      ((gint16 *)to)[i] = (gint16)(samples[i] * tw_width_get_scale(TW_WIDTH_16_BITS));
  else
    for (size_t i = 0; i < count; i++) {
      gint32 value = GINT32_TO_LE((gint32)(samples[i] * tw_width_get_scale(TW_WIDTH_24_BITS)));
      memcpy((char *)to + i * TW_WIDTH_24_BITS, &value, TW_WIDTH_24_BITS);
    }
}

static void run_write(TwGpuQueue *queue, size_t task, gpointer data) {
  const Write *write = data;
  TwWidth width = write->to->resident->width;
  Pages *pages = write->to->resident->state;
  for (size_t done = 0; done < write->count && !queue->error;) {
    Piece piece =
        find_piece(write->to, done, MIN(write->count - done, TW_GPU_PINNED_BYTES / width));
    pack(width, write->samples + done, piece.count, queue->pinned);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pages->write_mutex);
    queue->gpu->driver->write(queue->stream, piece.buffer, piece.start * width, queue->pinned,
                              piece.count * width, &queue->error);
    done += piece.count;
  }
}

gboolean tw_gpu_write_resident(const TwResidentSignal *to, const float *samples, size_t count,
                               GCancellable *cancellable, GError **error) {
  return tw_gpu_run_task(to->resident->device->state, run_write,
                         &(Write){.to = to, .samples = samples, .count = count}, cancellable,
                         error);
}

void tw_gpu_unpack(TwGpuQueue *queue, const TwResidentSignal *signal, size_t offset, size_t count) {
  const Pages *pages = signal->resident->state;
  for (size_t done = 0; done < count;) {
    Piece piece = find_piece(signal, offset + done, count - done);
    size_t block_items = pages->unpack->block_items;
    tw_gpu_launch(queue, pages->unpack, tw_divide_up(piece.count, EACH * block_items) * block_items,
                  TW_GPU_LIGHT_WORK, tw_arg_buffer(piece.buffer), tw_arg_buffer(queue->data),
                  tw_arg_uint(piece.count), tw_arg_uint(piece.start), tw_arg_uint(done),
                  tw_arg_uint(piece.channel_length), tw_arg_float(signal->next_weight));
    done += piece.count;
  }
}

size_t tw_gpu_count_cell_table(const TwCells *cells, size_t n_bins) {
  return cells->n_cells + 1 + n_bins;
}

void tw_gpu_fill_cell_table(const TwCells *cells, size_t n_bins, guint32 *table) {
  memcpy(table, cells->edges, (cells->n_cells + 1) * sizeof *cells->edges);
  memcpy(table + cells->n_cells + 1, cells->weights, n_bins * sizeof *cells->weights);
}

void tw_gpu_find_levels(TwGpuQueue *queue, const TwResident *resident, const TwCells *cells,
                        size_t table_start, size_t n_rows, size_t pitch) {
  const Pages *pages = resident->state;
  size_t n_values = n_rows * cells->n_cells;
  tw_gpu_launch(queue, pages->find_levels, n_values,
                TW_GPU_LIGHT_WORK + 4.0 * pitch / cells->n_cells, tw_arg_buffer(queue->data),
                tw_arg_buffer(queue->spare), tw_arg_uint(n_values), tw_arg_uint(pitch),
                tw_arg_uint(cells->n_cells), tw_arg_buffer(queue->table), tw_arg_uint(table_start),
                tw_arg_float(cells->gain_db), tw_arg_float(cells->floor_db));
}
