core_sources += files(
  'plumb-prepare-options.c',
  'plumb-prepare-summary.c',
  'plumb-prepare.c',
  'plumb-recipe.c',
)
