project('plumbline', 'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.plumbline.Plumbline'

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

pkglibexecdir = get_option('libexecdir') / 'plumbline'

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', 'plumbline')
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('PKGLIBEXECDIR', get_option('prefix') / pkglibexecdir)
config.set('GLIB_VERSION_MIN_REQUIRED', 'GLIB_VERSION_2_74')
config.set('GLIB_VERSION_MAX_ALLOWED', 'GLIB_VERSION_2_74')
config.set('_GNU_SOURCE', 1)
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    # Loops marked "omp simd" are vectorised; no OpenMP runtime is involved.
    '-fopenmp-simd',
    '-fno-math-errno',
    '-fno-trapping-math',
  ),
  language: 'c',
)

includes = include_directories('.', 'src')

sanitizer_support = []
if get_option('tests')
  subdir('tests/threads')
endif

subdir('data')
subdir('src')
subdir('help')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
