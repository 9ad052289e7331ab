#include "audio/files/decoders/ffmpeg/tw-demuxer.h"

#include "audio/files/repair/tw-tags.h"
#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <libavcodec/avcodec.h>
#include <math.h>

#define IO_BUFFER_SIZE 32768
/* So many bytes tell one packet of a bare stream from another. */
#define PACKET_START_SIZE 7
#define MAX_TAG_CHARACTERS 80
/* Time stamps are rounded, and recorders' clocks jitter. Only a longer step is a gap. */
#define LEAST_GAP_SECONDS 0.03
/* A codec's delay and padding, which are trimmed from the ends, last no longer than this. */
#define MAX_TRIM_SECONDS 0.25
/* After so many failures in a row, a demuxer will not find its way again. */
#define MAX_FAILURES 64
/* What an AVI states when its writer could not know. */
#define PIPED_AVI_FRAMES (1 << 30)

static int on_read(void *data, uint8_t *bytes, int wanted) {
  TwDemuxer *demuxer = data;
  gint64 count = tw_part_read(demuxer->part, demuxer->input, demuxer->byte, wanted, bytes);
  demuxer->byte += count;
  return count > 0 ? (int)count : AVERROR_EOF;
}

static int64_t on_seek(void *data, int64_t offset, int whence) {
  TwDemuxer *demuxer = data;
  if (whence == AVSEEK_SIZE)
    return tw_part_get_size(demuxer->part);
  return whence == SEEK_SET && offset >= 0 ? demuxer->byte = offset : AVERROR(EINVAL);
}

static int refuse_to_open(AVFormatContext *format, AVIOContext **io, const char *address, int flags,
                          AVDictionary **options) {
  return AVERROR(EPERM);
}

static void note_error(TwDemuxer *demuxer) {
  AVIOContext *io = demuxer->io;
  gboolean is_at_end = io->eof_reached || avio_tell(io) >= tw_part_get_size(demuxer->part);
  demuxer->faults[is_at_end ? TW_FAULT_CUT : TW_FAULT_DAMAGED] = TRUE;
}

/* Some demuxers tell of damage only in the log. Decoders and others' demuxers write there too. */
static void on_log(void *context, int level, const char *text, va_list arguments) {
  if (level > AV_LOG_ERROR || !context || *(const AVClass **)context != avformat_get_class())
    return;
  const AVFormatContext *format = context;
  if (format->io_open == refuse_to_open && format->opaque)
    note_error(format->opaque);
}

void tw_demuxer_take_over_log(void) {
  av_log_set_callback(on_log);
}

static gboolean is_wanted(const AVInputFormat *kind) {
  static const char *const unwanted[] = {
      /* Lists of other files and addresses, and scripts. */
      "applehttp", "avisynth", "concat", "dash", "hls", "imf", "sdp", "vapoursynth", "vobsub",
      /* Scores that a synthesiser would play, perhaps for ever. */
      "libgme", "libmodplug", "libopenmpt", "sbg",
      /* Headerless kinds that the other decoders read, and that junk may look like. */
      "amrnb", "amrwb", "flac", "gsm", "mp3", NULL};
  return !g_strv_contains(unwanted, kind->name);
}

gboolean tw_demuxer_fail(const TwDemuxer *demuxer, int code, GError **error) {
  /* Translators: a file's name, a format such as "Matroska / WebM", and a reason in English. */
  return tw_fail(
      error, TW_ERROR_AUDIO,
      _("“%s” is in the format %s, but it is incomplete, damaged or protected (%s). Copy "
        "or export it again, or try converting it: ffmpeg -i INPUT output.wav"),
      demuxer->input->file->name, demuxer->container, av_err2str(code));
}

/* Looking into the streams would decode pictures too, were they allowed. */
static char *list_audio_decoders(void) {
  g_autoptr(GString) names = g_string_new(NULL);
  void *iterator = NULL;
  for (const AVCodec *codec; (codec = av_codec_iterate(&iterator));)
    if (codec->type == AVMEDIA_TYPE_AUDIO && av_codec_is_decoder(codec))
      g_string_append_printf(names, "%s,", codec->name);
  return av_strdup(names->str);
}

static gboolean open_container(TwDemuxer *demuxer, GError **error) {
  const AVInputFormat *kind = NULL;
  int score = av_probe_input_buffer2(demuxer->io, &kind, "", NULL, 0, 0);
  if (score < AVPROBE_SCORE_RETRY || !is_wanted(kind))
    return FALSE;
  demuxer->container = g_str_has_prefix(kind->name, "mov,") ? "MP4/M4A/QuickTime"
                       : kind->long_name                    ? kind->long_name
                                                            : kind->name;
  demuxer->format = avformat_alloc_context();
  demuxer->format->pb = demuxer->io;
  demuxer->format->io_open = refuse_to_open;
  demuxer->format->protocol_whitelist = av_strdup("none");
  demuxer->format->codec_whitelist = list_audio_decoders();
  int code = avformat_open_input(&demuxer->format, "", kind, NULL);
  if (code < 0)
    return tw_demuxer_fail(demuxer, code, error);

  /* Complaints about the header are left out: they are mostly of tags and of other streams. */
  demuxer->format->opaque = demuxer;
  /* Reads the first seconds ahead. What it fails to find, the decoder may yet. */
  avformat_find_stream_info(demuxer->format, NULL);
  return TRUE;
}

static char *read_tag(const AVStream *stream, const char *key) {
  const AVDictionaryEntry *entry = av_dict_get(stream->metadata, key, NULL, 0);
  if (!entry || !*entry->value || g_str_equal(entry->value, "und"))
    return NULL;
  g_autofree char *text = g_utf8_make_valid(entry->value, -1);
  for (char *at = text; *at; at++)
    *at = g_ascii_iscntrl(*at) ? ' ' : *at;
  return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_TAG_CHARACTERS));
}

static TwTrack describe_track(const AVStream *stream) {
  g_autofree char *encoding = g_ascii_strup(avcodec_get_name(stream->codecpar->codec_id), -1);
  return (TwTrack){.title = read_tag(stream, "title"),
                   .language = read_tag(stream, "language"),
                   .encoding = g_intern_string(encoding),
                   .sample_rate = stream->codecpar->sample_rate,
                   .channels = stream->codecpar->ch_layout.nb_channels};
}

/* The track that was asked for; else the file's default, among those that can be decoded. */
static int rank_track(const TwDemuxer *demuxer, const AVStream *stream, int number) {
  if (number == demuxer->part->track)
    return 4;
  if (!avcodec_find_decoder(stream->codecpar->codec_id))
    return 1;
  return stream->disposition & AV_DISPOSITION_DEFAULT ? 3 : 2;
}

static gboolean choose_track(TwDemuxer *demuxer, GError **error) {
  int best_rank = 0;
  for (unsigned i = 0; i < demuxer->format->nb_streams; i++) {
    AVStream *stream = demuxer->format->streams[i];
    stream->discard = AVDISCARD_ALL;
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_AUDIO)
      continue;
    TwTrack track = describe_track(stream);
    int number = (int)g_array_append_val(demuxer->tracks, track)->len;
    int rank = rank_track(demuxer, stream, number);
    if (rank > best_rank) {
      best_rank = rank;
      demuxer->stream = stream;
      demuxer->track = number;
    }
  }
  if (!demuxer->stream)
    return tw_fail(error, TW_ERROR_AUDIO, _("“%s” has no sound track."),
                   demuxer->input->file->name);
  demuxer->stream->discard = AVDISCARD_DEFAULT;
  return TRUE;
}

TwDemuxer *tw_demuxer_new(TwInput *input, const TwPart *part, GError **error) {
  g_autoptr(TwDemuxer) demuxer = g_new(TwDemuxer, 1);
  *demuxer = (TwDemuxer){.packet = av_packet_alloc(),
                         .tracks = tw_tracks_new(),
                         .input = input,
                         .part = part,
                         .next_time = NAN};
  demuxer->io = avio_alloc_context(av_malloc(IO_BUFFER_SIZE), IO_BUFFER_SIZE, 0, demuxer, on_read,
                                   NULL, on_seek);
  return open_container(demuxer, error) && choose_track(demuxer, error) ? g_steal_pointer(&demuxer)
                                                                        : NULL;
}

void tw_demuxer_free(TwDemuxer *demuxer) {
  avformat_close_input(&demuxer->format);
  av_free(demuxer->io->buffer);
  avio_context_free(&demuxer->io);
  av_packet_free(&demuxer->packet);
  g_array_unref(demuxer->tracks);
  g_free(demuxer);
}

/* Bare streams have no time stamps to show a loss. Their demuxers skip what they do not know, or
 * add it to a packet, in silence. */
static gboolean lost_bytes(TwDemuxer *demuxer) {
  const AVPacket *packet = demuxer->packet;
  const char *kind = demuxer->format->iformat->name;
  int last_size = demuxer->last_size;
  demuxer->last_size = packet->size;
  if (g_str_equal(kind, "ac3")) /* whose frames are all of about one size */
    return last_size > 0 && packet->size > last_size * 3 / 2;
  if (!g_strv_contains((const char *[]){"aac", "mlp", "truehd", NULL}, kind) ||
      packet->size < PACKET_START_SIZE)
    return FALSE;

  /* Each packet should lie right after the last, or after a tag. */
  TwInput *input = demuxer->input;
  gint64 due = last_size > 0 ? demuxer->next_byte : demuxer->part->offset + packet->pos;
  for (gint64 next; (next = tw_tags_skip(input, due)) > due;)
    due = next;
  demuxer->next_byte = due + packet->size;
  return memcmp(tw_input_peek(input, due, PACKET_START_SIZE), packet->data, PACKET_START_SIZE) != 0;
}

/* An incomplete packet means a cut if it is the container's last, and else damage. The container's
 * packets may hold several of ours, of which the first has a position, and the mark may come on the
 * one before. */
static gboolean goes_on_after_corruption(TwDemuxer *demuxer) {
  demuxer->packets_after_corruption += demuxer->was_corrupt && demuxer->packet->pos >= 0;
  demuxer->was_corrupt |= (demuxer->packet->flags & AV_PKT_FLAG_CORRUPT) != 0;
  return demuxer->packets_after_corruption > 1;
}

static gboolean is_shorter_than_stated(const TwDemuxer *demuxer) {
  const AVStream *stream = demuxer->stream;
  return demuxer->format->duration_estimation_method == AVFMT_DURATION_FROM_STREAM &&
         stream->duration != AV_NOPTS_VALUE && stream->nb_frames < PIPED_AVI_FRAMES &&
         (double)stream->duration * av_q2d(stream->time_base) > demuxer->seconds + MAX_TRIM_SECONDS;
}

static gboolean is_avi(const TwDemuxer *demuxer) {
  return g_str_equal(demuxer->format->iformat->name, "avi");
}

/* FFmpeg scales a cut AVI's stated duration down to fit, so only its stated size shows the cut. */
static gboolean is_cut_avi(const TwDemuxer *demuxer) {
  guint64 size = tw_input_number(demuxer->input, demuxer->part->offset + 4, 4, FALSE);
  return is_avi(demuxer) && size != G_MAXUINT32 && (gint64)size > demuxer->part->length;
}

/* AVI has no time stamps, and its demuxer passes over damage in silence. But its index
 * lists the chunks. One chunk's worth, less a margin for their differing sizes, counts as lost. */
static gboolean lost_indexed_chunks(const TwDemuxer *demuxer) {
  if (!is_avi(demuxer))
    return FALSE;
  int count = avformat_index_get_entries_count(demuxer->stream);
  gint64 listed = 0;
  for (int i = 0; i < count; i++) {
    const AVIndexEntry *entry = avformat_index_get_entry(demuxer->stream, i);
    if (entry->pos + entry->size > tw_part_get_size(demuxer->part))
      return FALSE; /* the file is cut */
    listed += entry->size;
  }
  return count > 0 && listed - demuxer->packet_bytes > listed / count / 2;
}

gboolean tw_demuxer_read(TwDemuxer *demuxer) {
  AVPacket *packet = demuxer->packet;
  gboolean *faults = demuxer->faults;
  int failures = 0;
  while (failures < MAX_FAILURES && !demuxer->input->error) {
    av_packet_unref(packet);
    int code = av_read_frame(demuxer->format, packet);
    if (code == AVERROR_EOF)
      break;
    if (code < 0) {
      note_error(demuxer);
      failures++;
    } else if (packet->stream_index == demuxer->stream->index && packet->size > 0) {
      demuxer->packet_bytes += packet->size;
      faults[TW_FAULT_DAMAGED] |= lost_bytes(demuxer) || goes_on_after_corruption(demuxer);
      return TRUE;
    }
  }

  faults[TW_FAULT_DAMAGED] |= !demuxer->was_corrupt && lost_indexed_chunks(demuxer);
  if (!faults[TW_FAULT_DAMAGED] && !faults[TW_FAULT_GAPS] && is_shorter_than_stated(demuxer))
    note_error(demuxer);
  faults[TW_FAULT_CUT] |= demuxer->was_corrupt || is_cut_avi(demuxer);
  faults[TW_FAULT_GAPS] &= !faults[TW_FAULT_DAMAGED];
  /* A demuxer that searches on past damage often runs into the end. */
  faults[TW_FAULT_CUT] &= !faults[TW_FAULT_DAMAGED];
  faults[TW_FAULT_ENDS_AT_DAMAGE] = faults[TW_FAULT_DAMAGED] && failures > 0;
  return FALSE;
}

void tw_demuxer_report(TwDemuxer *demuxer, gint64 frames, int sample_rate) {
  const AVPacket *packet = demuxer->packet;
  double tick = av_q2d(demuxer->stream->time_base);
  double time = packet->pts == AV_NOPTS_VALUE ? NAN : (double)packet->pts * tick;
  double seconds = frames > 0 ? (double)frames / sample_rate : NAN;
  /* Where either is not known, the comparison is false. */
  demuxer->faults[TW_FAULT_GAPS] |=
      time - demuxer->next_time > MAX(LEAST_GAP_SECONDS, seconds / 2) &&
      demuxer->seconds > MAX_TRIM_SECONDS;
  demuxer->next_time = time + seconds;
  demuxer->seconds += frames > 0 ? seconds : (double)packet->duration * tick;
}
