core_sources += files(
  'plumb-baseline-entries.c',
  'plumb-incident-words.c',
  'plumb-plan-sentences.c',
  'plumb-plan-words.c',
  'plumb-short-names.c',
)
