core_sources += files(
  'plumb-counter.c',
  'plumb-kind.c',
  'plumb-labels.c',
  'plumb-percentage.c',
  'plumb-resample.c',
  'plumb-samples-json.c',
  'plumb-samples.c',
  'plumb-spacing.c',
  'plumb-step-choice.c',
  'plumb-table.c',
  'plumb-window-choice.c',
)
