core_sources += files(
  'plumb-listing.c',
  'plumb-plan-export.c',
  'plumb-plan-listings.c',
)
