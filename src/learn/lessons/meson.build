# The course, in order. The folder NAME defines tw_NAME_lesson, and tests/learn/test-NAME.c tests it.
lessons = [
  'circles',
  'correlation',
  'bin',
  'mirror',
  'synthesis',
  'shift',
  'leakage',
  'sampling',
  'filter',
  'spectrogram',
  'split',
  'fft',
  'gpu',
  'kernel',
]

lesson_declarations = []
lesson_addresses = []
foreach name : lessons
  subdir(name)
  lesson_declarations += f'extern const TwLesson tw_@name@_lesson;'
  lesson_addresses += f'&tw_@name@_lesson'
endforeach

learn_sources += configure_file(
  input: 'tw-lessons.c.in',
  output: 'tw-lessons.c',
  configuration: {
    'DECLARATIONS': '\n'.join(lesson_declarations),
    'ADDRESSES': ', '.join(lesson_addresses),
  },
)
