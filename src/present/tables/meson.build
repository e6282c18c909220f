core_sources += files(
  'plumb-listing-writers.c',
  'plumb-listing.c',
  'plumb-plan-cells.c',
  'plumb-plan-export.c',
  'plumb-plan-listings.c',
)
