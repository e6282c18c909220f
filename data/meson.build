resources = gnome.compile_resources('plumb-resources', 'plumbline.gresource.xml', c_name: 'plumb')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

install_data(app_id + '.xml', install_dir: get_option('datadir') / 'mime/packages')

install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

icon_dir = get_option('datadir') / 'icons/hicolor'
install_data('icons/scalable/apps' / app_id + '.svg', install_dir: icon_dir / 'scalable/apps')
install_data('icons/scalable/apps' / app_id + '-symbolic.svg', install_dir: icon_dir / 'symbolic/apps')

subdir('agents')
subdir('detect')
subdir('completion')
subdir('man')

# A desktop without these tools has none of the caches that they refresh.
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
