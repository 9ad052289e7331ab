#include "ui/learn/tw-scene-sound.h"

#include "document/tw-job.h"
#include "ui/tw-player.h"
#include "ui/widgets/tw-messages.h"

struct TwSceneSound {
  TwSceneView *view;
  TwPlayer *player;
  TwJobSlot *maker;
};

static gpointer make(TwJob *job, gpointer request, GError **error) {
  const TwSceneResult *result = request;
  return result->scene->make_sound(&result->context, error);
}

static void play(gpointer self, gpointer result, gboolean is_final) {
  g_autoptr(TwSource) sound = result;
  tw_player_play(((TwSceneSound *)self)->player,
                 &(TwClip){.source = sound, .span = {0, tw_source_get_info(sound)->frames}});
}

static void on_failed(gpointer self, const GError *error) {
  tw_show_error(GTK_WIDGET(((TwSceneSound *)self)->view), error);
}

static void hear(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwSceneSound *self = data;
  TwSceneResult *result = tw_scene_view_get_result(self->view);
  if (result && result->scene->make_sound)
    tw_job_slot_run(self->maker, tw_scene_result_ref(result));
}

TwSceneSound *tw_scene_sound_new(GActionMap *actions, TwSceneView *view) {
  static const TwJobClass maker = {.run = make,
                                   .free_request = (GDestroyNotify)tw_scene_result_unref,
                                   .free_result = (GDestroyNotify)tw_source_unref,
                                   .deliver = play,
                                   .fail = on_failed};
  TwSceneSound *self = g_new(TwSceneSound, 1);
  *self = (TwSceneSound){
      .view = view, .player = tw_player_new(), .maker = tw_job_slot_new(&maker, self)};
  g_signal_connect_object(self->player, "failed", G_CALLBACK(tw_show_error), view,
                          G_CONNECT_SWAPPED);
  g_action_map_add_action_entries(actions, &(GActionEntry){.name = "hear", .activate = hear}, 1,
                                  self);
  return self;
}

void tw_scene_sound_free(TwSceneSound *self) {
  tw_job_slot_free(self->maker);
  g_object_unref(self->player);
  g_free(self);
}
