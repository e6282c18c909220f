core_sources += files(
  'plumb-option-json.c',
  'plumb-option-set.c',
  'plumb-option-types.c',
  'plumb-option.c',
)
