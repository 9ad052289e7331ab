#include "learn/tw-exercise.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

#define ARC_RADIUS 0.2
#define ARC_STEPS 48

typedef struct {
  double angle;
} State;

static const TwControl angle = {TW_CONTROL("angle", N_("Angle θ, in degrees"), angle),
                                .max = 360,
                                .step = 15,
                                .speed = 45,
                                .loops = TRUE,
                                .animates_steps = TRUE};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  /* Whole degrees even while it plays, so that the numbers belong to the angle that is written. */
  double theta = floor(((const State *)context->state)->angle + 1e-6);
  TwSketch *sketch = g_new0(TwSketch, 1);
  double complex tip = tw_turn(theta / 360);
  TwPanel *plane = tw_sketch_add_panel(sketch, .plane_limit = TW_PLANE_MARGIN, .names_idea = 4,
                                       .result_is_given = TRUE, .dragged = &angle);
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_LINES, .hue = TW_COSINE_HUE,
                                     .label = N_("cos θ"), .idea = 2),
                 0, creal(tip));
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_LINES, .hue = TW_SINE_HUE,
                                     .label = N_("sin θ"), .idea = 3),
                 creal(tip), tip);
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_SIGNAL_HUE), 0, tip);

  TwSeries *arc = tw_panel_add_series(plane, .is_grey = TRUE);
  for (int step = 0; step <= ARC_STEPS; step++) {
    double complex point = ARC_RADIUS * tw_turn(theta / 360 * step / ARC_STEPS);
    tw_series_add(arc, creal(point), cimag(point));
  }
  plane->result = g_strdup_printf("θ = %.0f°", theta);

  for (int is_sine = 0; is_sine <= 1; is_sine++) {
    TwHue hue = is_sine ? TW_SINE_HUE : TW_COSINE_HUE;
    TwPanel *chart = tw_sketch_add_panel(
        sketch, .x = {.max = 360, .title = _("Angle θ, in degrees")},
        .y = tw_axis_around_zero(1.2, TW_TICKS_PLAIN), .idea = 2 + is_sine, .dragged = &angle);
    TwSeries *curve =
        tw_panel_add_series(chart, .hue = hue, .label = is_sine ? N_("sin θ") : N_("cos θ"));
    for (int degrees = 0; degrees <= 360; degrees += 3)
      tw_series_add(curve, degrees,
                    is_sine ? sin(degrees * G_PI / 180) : cos(degrees * G_PI / 180));
    tw_series_add(
        tw_panel_add_series(chart, .mark = TW_MARK_STEMS, .hue = hue, .spacing = angle.step), theta,
        is_sine ? cimag(tip) : creal(tip));
  }

  g_autofree char *number = tw_complex_format(tip, 2);
  sketch->formula = _("e<sup>iθ</sup> = cos θ + i·sin θ");
  sketch->formula_idea = 4;
  sketch->summary =
      tw_text_format(_("At %.0f° the arrow is the complex number %s."), theta, number);
  sketch->reading = cimag(tip);
  return sketch;
}

static TwProblem pose_circle(int variant) {
  static const int angles[] = {30, 60, 150, 210, 270, 300};
  double radians = angles[variant] * G_PI / 180;
  return (TwProblem){.numbers = {angles[variant]},
                     .given = {{"angle", angles[variant]}},
                     .answer = sin(radians),
                     .mistake = cos(radians)};
}

static const TwExercise circle_exercise = {
    .question = N_("If the arrow turns to $1°, what is its imaginary part, to two decimals?"),
    .hint = N_("That is how far it reaches to the right. The imaginary part is its height."),
    .solution = N_("sin $1° = $0."),
    .n_variants = 6,
    .pose = pose_circle,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.01,
};

const TwScene tw_circle_scene = {
    .name = "circle",
    .title = N_("A Turning Arrow"),
    TW_SCENE_IDEAS(
        N_("Everything in this course is made of one thing: an arrow of length 1 that turns. Drag "
           "it, or press Play. Its angle θ is counted anticlockwise from the right."),
        N_("How far it reaches to the right is the cosine of the angle. As the arrow turns, that "
           "draws a wave."),
        N_("Its height is the sine: the same wave, a quarter of a turn later."),
        N_("One complex number holds both. Its real part, Re, is to the right. Its {imaginary} "
           "part, Im, is upwards, and is marked by i. Euler’s formula writes it as e<sup>iθ</sup>, "
           "with θ in radians: a whole turn is 2π.")),
    .exercise = &circle_exercise,
    TW_SCENE_STATE(.angle = 50),
    TW_SCENE_CONTROLS(&angle),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
};
