# build-aux/update-translations keeps POTFILES, the template and the translations current.
catalogues = i18n.gettext('twiddle', preset: 'glib')[0]
