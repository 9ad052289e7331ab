#pragma once

#include "document/tw-document.h"

#include <gtk/gtk.h>

/* The base of widgets that show or change the document. Its property "document" is set once, so a
 * template hands it down with a binding:
 *
 *   <property name="document" bind-source="TwSidebar" bind-property="document"/> */
#define TW_TYPE_DOCUMENT_BOX (tw_document_box_get_type())
G_DECLARE_DERIVABLE_TYPE(TwDocumentBox, tw_document_box, TW, DOCUMENT_BOX, GtkBox)

struct _TwDocumentBoxClass {
  GtkBoxClass parent;

  /* Optional. Called when the property is set; the document lasts as long as the widget. */
  void (*connect_document)(TwDocumentBox *self, TwDocument *document);
};
