core_sources += files(
  'plumb-abridger.c',
  'plumb-baseline-entries.c',
  'plumb-demand-words.c',
  'plumb-fitness.c',
  'plumb-flow-words.c',
  'plumb-incident-words.c',
  'plumb-plan-sentences.c',
  'plumb-plan-words.c',
  'plumb-row-names.c',
  'plumb-search-words.c',
  'plumb-shift-words.c',
  'plumb-short-names.c',
)
